format: 1
ruleset: bracket
settings: {level: 1  # error bad-yaml: Close the bracket
about: A game.
