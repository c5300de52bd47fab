format: 1
ruleset: link
