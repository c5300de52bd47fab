format: 1
ruleset: folder
settings: {level: 1}
