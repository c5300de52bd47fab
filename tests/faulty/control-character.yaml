format: 1
ruleset: bell
about: A game.  # error bad-encoding: U+0007
