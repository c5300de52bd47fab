format: 1
ruleset: format-1-dice
settings: {omen: {type: dice, default: d6}}
sheets:
  hero: {fields: {die: {type: dice, default: d6}}}
actions:
  throw:
    takes: {die: {type: dice, default: omen}}
    outcomes: [low, high]
    results: {total: }
    steps:
      - roll: {total: die}
      - outcome: low if total <= 11 else high
cast:
  Ada: {is a: hero, die: d66}
  Bo: {is a: hero, die: 4d6kh3kl1}
examples:
  A d66 in the cast has 66 sides: {roll: highest(Ada.die) - lowest(Ada.die), results: {value: 65}}
  Dice with a second modifier still load: {roll: highest(Bo.die), results: {value: 6}}
  So they do as an input: {do: throw 4d6kh3kl1, dice: [1, 1, 1, 1], outcome: low}
  A d66 as an input has 66 sides: {do: throw d66, dice: [7], results: {total: 7}}
  So it has in the odds: {do: throw d66, odds: {low: 1/6, high: 5/6}}
  And in a roll: {roll: d66, dice: [7], results: {value: 7}}
  And in a setting: {settings: {omen: d66}, roll: lowest(omen), results: {value: 1}}
