format: 1
ruleset: colon
settings:
  luck: 1
  level:1  # error bad-yaml: space after the colon
  wit: 1
