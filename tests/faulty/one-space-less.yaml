format: 1
ruleset: spaces
sheets:
  hero:
    fields:
      luck: 1
     level: 1  # error bad-indentation: 5 spaces
      wit: 1
