format: 1
ruleset: spaces
sheets:
  hero:
    fields:
      luck: 1
       level: 1  # error bad-indentation: 7 spaces
      wit: 1
