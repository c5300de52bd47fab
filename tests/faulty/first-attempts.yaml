format: 1
ruleset: attempts
players: 4  # error unknown-key
sheets:
  hero:
    health: 5  # error unknown-key: Add a line `fields:`
    luck: 1
tables:
  band:
    0 or less: 1  # error unknown-key: Add a line `rows:`
    1 or more: 2
  weather:  # error missing-key: Add `type: text`
    dice: d6
    rows:
      1-3: light rain
      4-6: sun
actions:
  strike:
    takes: [who, foe]  # error wrong-shape: no dashes or square brackets
    steps: {say: Clang.}
  heal:
    cost: 1  # error unknown-key
    takes: {who: hero}
    steps:
      - set: {health: 3}  # error unknown-name: Write `who.health`.
      - increase: who.health by 2  # error bad-expression at by: a line of its own
      - then: {say: Better.}  # error missing-key: has no `if`
      - set: who.health = 3  # error wrong-shape: `set: {who.health: 3}`
      - if: who.luck > 3
        say: Lucky.
        else: {say: Unlucky.}  # error unknown-key: `- else: ...`
      - if: who.luck > 3
        increase: who.health
      - by: 2  # error missing-key: Remove the dash
