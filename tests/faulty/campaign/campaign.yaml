format: 1
rules: game
settings:
  level: high  # error bad-value
