format: 1
ruleset: measured
version: 1.0.0
about: The rules that the benchmarks measure, besides those shipped.

formulas:
  affordable_success:
    takes: {base: number, spend: number, cap: number, penalty: number, threat: number, pips: number}
    is: min(base + spend, cap) - penalty >= threat + 3 and spend <= pips

actions:
  duel:
    about: Both roll, and the lower takes the difference, until one is at 0.
    takes: {a_points: 20, b_points: 19}
    outcomes:
      a_wins: The second is at 0.
      b_wins: The first is at 0.
    steps:
      - repeat:
          - roll: {a: d6, b: d6}
          - set:
              a_points: max(0, a_points - max(0, b - a))
              b_points: max(0, b_points - max(0, a - b))
        until: a_points == 0 or b_points == 0
      - outcome: a_wins if b_points == 0 else b_wins
