format: 1
ruleset: cookbook-exploding-odds
about: An example can state the true odds of exploding dice, though their longest runs aren't followed.

actions:
  try:
    outcomes: [success, failure]
    steps:
      - roll: {shown: d6 explode}
      - outcome: success if shown >= 9 else failure

examples:
  A 6 and then 3 or more: {do: try, odds: {success: 1/9, failure: 8/9}}
  The dice explode: {do: try, dice: [6, 3], outcome: success}
  The dice stand: {do: try, dice: [5], outcome: failure}
