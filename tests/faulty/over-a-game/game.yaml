format: 1
ruleset: game
version: 2.1.0
settings: {die: d6, target: 4}
sheets:
  hero: {fields: {luck: 1, level: 1}}
formulas:
  bonus: {takes: {who: hero}, is: who.luck + who.level}
actions:
  leap:
    takes: {who: hero}
    outcomes: [lands, falls]
    steps:
      - roll: {total: die + bonus(who)}
      - outcome: lands if total >= target else falls
  rest:
    steps: {say: Time passes.}
