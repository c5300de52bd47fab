format: 1
ruleset: samples
sheets:
  hero: {fields: {luck: {default: 1, max: 3}, level: 1}}
cast:
  Ada:
    is a: hero
    luck: 5  # error bad-cast: 3
  Bo:
    is a: hero
    level: high  # error bad-cast: `high`
