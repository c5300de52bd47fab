format: 1
ruleset: silent
settings:
  scaled: {default: Scene.round}  # error misplaced: Make it a formula.
types:
  muddle:
    one of: [this, that]
    fields: {size: 1}  # error misplaced: two types
sheets:
  scene: {only one: Scene, fields: {round: 1, gift: optional number}}
  stage: {only one: scene}  # error defined-twice
  hero:
    fields:
      rank: {type: number, one of: [1, 2]}  # error misplaced: `from`
tables:
  band:
    takes: {level: optional number}  # error may-be-none
    rows: {0 or less: 0, 1 or more: 1}
actions:
  try:
    takes: {outcome: 1}  # error defined-twice
    outcomes: [done]
    steps: {set: {Scene.gift: 1}}
  guess:
    outcomes: [done, done]  # error duplicate-key
    steps:
      - let: {nobody: none}
      - say: "{nobody.rank}"  # error may-be-none: always none
      - {ask: outcome, type: number}  # error defined-twice: a step of its own
principles:
  growing:
    across: try
    at creation: yes  # error misplaced: `of`
    holds: Scene.gift is none or before(Scene.gift) < Scene.gift  # error may-be-none at before
examples:
  Setting has no outcome:
    set: Scene round=2
    outcome: done  # error misplaced
  A roll has one result:
    roll: d6
    results: {total: 1}  # error unknown-name: value
