format: 1
ruleset: spaces
sheets:
  hero:
    fields:
     luck: 1  # error bad-indentation: 5 spaces
      level: 1
      wit: 1
