format: 1
ruleset: paths
actions:
  one_way:  # error missing-outcome
    takes: {ready: yes or no}
    outcomes: [done]
    steps:
      - if: ready
        outcome: done
  stopping:  # error missing-outcome
    takes: {ready: yes or no}
    outcomes: [done]
    steps:
      - if: ready
        then: stop
      - outcome: done
  refusing:
    takes: {ready: yes or no}
    outcomes: [done]
    steps:
      - if: ready
        then: {outcome: done}
        else: {refuse: Not yet.}
  unset:
    takes: {ready: yes or no}
    steps:
      - let: {gain: 1}
        if: ready
      - say: "{gain}"  # error may-be-unset
      - for each: n
        in: range(1, 3)
        steps: {let: {latest: n}}
      - say: "{latest}"  # error may-be-unset
      - let: {ready: no}  # error defined-twice: `set`
      - leave  # error misplaced: `stop`
  nesting:
    steps:
      - let: {box: []}
      - for each: n  # error wrong-type: another type each time
        in: range(1, 3)
        steps: {set: {box: [box]}}
  endless:
    steps:
      - repeat: {say: Again.}  # error endless-loop
