format: 1
ruleset: game
settings: {level: 1}
sheets:
  hero: {fields: {luck: {default: level}}}
