format: 1
module: tired
version: 1.0.0
for: games 1
about: Tiredness lowers a bet, unless the player has rested.

add:
  fields:
    player:
      tiredness: {default: 1, min: 0}
  inputs:
    bet:
      rested: {type: yes or no, default: no}
before:
  bet:
    - decrease: edge
      by: who.tiredness
      if: not rested
