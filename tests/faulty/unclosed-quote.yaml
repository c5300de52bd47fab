format: 1
ruleset: quote
about: "A game.  # error bad-yaml: never closed
version: 1.0.0
