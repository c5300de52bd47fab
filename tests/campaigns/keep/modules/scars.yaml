format: 1
module: scars
version: 1.0.0
for: keep 1
about: Adds one of everything that a sheet can hold.

add:
  settings:
    scar_cost: 1
  fields:
    person:
      scars: {default: 0, min: 0}
    item:
      worn: no
  sheets:
    ghost:
      like: person
  actions:
    scowl:
      is a: knack
      steps:
        - increase: who.scars
replace:
  fields:
    person:
      gold: {max: 1000}
adjust:
  edge:
    - subtract: who.scars * scar_cost
      group: harm
    - subtract: 1
      if: who.scars > 0
      group: harm
