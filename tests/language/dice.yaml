format: 1
ruleset: dice

tables:
  omen:
    dice: d2
    type: text
    rows: {1: "{d4} crows", 2: "{omen} again"}

actions:
  inspect:
    results:
      kept: {is: pool.faces}
    steps:
      - roll: {pool: 4d6 keep highest 3}

examples:
  Dice come in the order written: {roll: d4 - d6 * 2, dice: [1, 6], results: {value: -11}}
  The highest are kept: {roll: 4d6kh3, dice: [1, 5, 3, 6], results: {value: 14}}
  The lowest are kept: {roll: 2d20 keep lowest 1, dice: [17, 4], results: {value: 4}}
  Dice in a range are counted: {roll: 4d10 count 7 or more, dice: [7, 6, 10, 1], results: {value: 2}}
  A die is rerolled just once: {roll: 2d6 reroll 1, dice: [1, 4, 1], results: {value: 5}}
  An explosion adds to its own die: {roll: 2d6 explode keep highest 1, dice: [6, 5, 6, 1], results: {value: 13}}
  A counted explosion is a die of its own: {roll: 1d6 explode count 5 or more, dice: [6, 5], results: {value: 2}}
  A die that always explodes is refused: {roll: d1!, refused: never stop}
  Counts and sizes can be computed: {roll: "(1 + 1)d6 + dice(1, 2 * 4)", dice: [1, 1, 8], results: {value: 10}}
  A count can itself be rolled: {roll: (d4)d6, dice: [2, 3, 4], results: {value: 7}}
  Faces can be anything: {roll: "dice(1, [0, 0, 5])", odds: {0: 2/3, 5: 1/3}}
  Dice can stand for numbers: {roll: "max(d6, d8) * d2", dice: [2, 7, 2], results: {value: 14}}
  Only the way taken is rolled: {roll: d20 if d2 == 1 else d4, dice: [2, 3], results: {value: 3}}
  Each item has its own roll: {roll: "[d6 for n in range(1, 3) if n != 2]", dice: [5, 2], results: {value: [5, 2]}}
  A random order is a sort by a roll:
    roll: "[n for n in range(1, 3) sorted by d6]"
    dice: [6, 1, 3]
    results: {value: [2, 3, 1]}
  An item is picked at random: {roll: "random([10, 20, 20])", odds: {10: 1/3, 20: 2/3}}
  A table may send the roller back to itself: {roll: omen, dice: [2, 1, 3], results: {value: 3 crows again}}
  Later steps see the kept dice, high to low: {do: inspect, dice: [2, 6, 1, 4], results: {kept: [6, 4, 2]}}
