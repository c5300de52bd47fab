format: 1
ruleset: cookbook-whose-dice
about: A roll can say whose dice they are.

sheets:
  runner:
    fields:
      laps: 0

actions:
  race:
    takes: {a: runner, b: runner}
    steps:
      - roll: {start: d6, finish: "max(d4, d8)"}
        by: a
      - roll: {chase: d6}
        by: b
      - roll: {wind: d6}
      - say: "{start + finish} against {chase + wind}."

after:
  race.start:
    - say: "{a} is off."

cast:
  Ada: {is a: runner}
  Bram: {is a: runner}

examples:
  Every roll of the step is theirs: {do: race Ada Bram, dice: [1, 2], asks: {to: Ada, prompt: d8}}
  The next step has its own: {do: race Ada Bram, dice: [1, 2, 3], asks: {to: Bram}}
  Other dice are the table's: {do: race Ada Bram, dice: [1, 2, 3, 4], asks: {to: the table}}
  The story names them: {do: race Ada Bram, dice: [1, 2, 3, 4, 5], says: ["Ada rolls d6", "Bram rolls d6"]}
