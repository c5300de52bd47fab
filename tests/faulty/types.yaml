format: 1
ruleset: types
settings: {limit: 3}
sheets:
  hero:
    fields:
      luck: 1
      tags: list of text
      ally: optional hero
      doubled: {is: self.luck * 2}
  beast: {}
formulas:
  half: {takes: {amount: number}, is: floor(amount / 2)}
actions:
  try:
    takes: {who: hero, other: hero or beast, bonus: optional number}
    steps:
      - if: who.luck  # error wrong-type: `who.luck > 0`
        say: Lucky.
      - if: who.tags  # error wrong-type: `who.tags is not empty`
        say: Tagged.
      - say: "{who.tags + 1}"  # error wrong-type at 1: list of text
      - say: "{other.luck}"  # error wrong-type at luck: Test `other is hero` first.
      - if: other is hero
        say: "{other.luck}"
      - if: who.luck == "high"  # error wrong-type: never equals
        say: High.
      - set: {who.luck: who.luck / 2}  # error needs-rounding: `floor(who.luck / 2)`
      - increase: who.luck
        by: d6  # error unrolled-dice: Roll it first
      - say: "{bonus + 1}"  # error may-be-none at bonus: `bonus otherwise ...`
      - say: "{who.ally.luck}"  # error may-be-none: `who.ally is not none`
      - if: bonus is not none and bonus > 0
        say: "{bonus + 1}"
      - say: "{half()}"  # error wrong-inputs: needs `amount`
      - say: "{half(1, 2)}"  # error wrong-inputs at 2: one input too many
      - say: "{half(who)}"  # error wrong-type at who: a whole number is needed
      - say: "{floor(1, 2)}"  # error wrong-inputs: `floor(number)`
      - increase: limit  # error not-changeable: `adjust`
      - set: {who.doubled: 2}  # error not-changeable: never stored
      - say: "{try.bonus}"
      - say: "{wait.hours}"  # error needs-during: `during: wait`
      - say: "{1 + wait(2)}"  # error misplaced: is an action
  wait:
    takes: {hours: 1}
    steps: {say: "{hours}"}
