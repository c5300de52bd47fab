format: 1
ruleset: cookbook-dice-range
about: The least and the most that dice can show.

actions:
  measure:
    takes: {thrown: dice}
    results:
      least: {is: lowest(thrown)}
      most: {is: highest(thrown)}
    steps:
      - say: "{thrown} shows {lowest(thrown)} to {highest(thrown)}."
  crit:
    results:
      damage: {}
    steps:
      - roll: {damage: highest(2d6) + d6}

examples:
  A sum: {do: measure 2d6+1, results: {least: 3, most: 13}}
  A difference: {do: measure d6-d4, results: {least: -3, most: 5}}
  Faces below zero: {do: measure 4dF, results: {least: -4, most: 4}}
  Only kept dice count: {do: measure 4d6kh3, results: {least: 3, most: 18}}
  Explosions are left aside: {do: measure d6!, results: {least: 1, most: 6}}
  Counted dice: {do: measure "5d6 count 4 or more", results: {least: 0, most: 5}}
  Every face counts: {do: measure "5d6 count 6 or less", results: {least: 5, most: 5}}
  No face counts: {do: measure "5d6 count 7", results: {least: 0, most: 0}}
  A plain number: {do: measure 3, results: {least: 3, most: 3}}
  Inside a roll, the dice that are measured aren't rolled: {do: crit, dice: [2], results: {damage: 14}}
