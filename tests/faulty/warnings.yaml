format: 1
ruleset: warnings
about: The #1 game  # warning dropped-text: Write `"The #1 game"`.
settings:
  spare: 3  # warning unused
formulas:
  idle: 1 + 2  # warning unused
tables:
  weather:
    dice: d6
    type: text
    rows:
      1-6: dry
      7: snow  # warning unreachable
actions:
  hidden:  # warning unused
    internal: yes
    steps: {say: Hello.}
  leap:
    takes:
      bonus: 0  # warning unused
    outcomes:
      lands: Safe.
      falls: Never set.  # warning unreachable
    steps:
      - roll: {total: d6}  # warning unused
      - brief: It is far.  # warning late-brief
      - outcome: lands
      - stop
      - say: Never.  # warning unreachable
