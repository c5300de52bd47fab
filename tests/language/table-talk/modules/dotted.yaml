format: 2
module: dotted
for: table-talk

add:
  hero.scars, monster.scars: 0
  hero.rage: {default: 1, reset by: new_day}
  charm.cracked: no
  Sky.wind: 2
  Table.trouble: 1
  Table.heat: 0
  leap.running: no
  leap.again: no
  throw.even: {is: "remainder(die, 2) == 0"}
  fields:
    hero: {gems: 5}
replace:
  hero.level: {max: 3}
after:
  leap.scored:
    - {set: {scored: throw(who)}, if: again}
    - {increase: scored, by: Sky.wind, if: running}
  leap.outcome:
    - {increase: who.scars, if: outcome == falls and not scored.even}

examples:
  Fields go to a kind, a record, or the one sheet of that name, which is made if need be:
    given: {Ada: {charms: [clover], rage: 0}}
    do: new_day
    sheets:
      Ada: {scars: 0, gems: 5, rage: 1, charms: [{is a: clover, cracked: no}]}
      Rat: {scars: 0}
      Sky: {wind: 2}
      Table: {trouble: 1, heat: 0}
  An input goes to an action:
    do: leap Ada running=yes
    dice: [2]
    outcome: lands
  A result outlasts a change to what the call gave:
    do: leap Ada running=yes
    dice: [1]
    sheets: {Ada: {scars: 1}}
  A second call brings its own results:
    do: leap Ada again=yes
    dice: [2, 1]
    sheets: {Ada: {scars: 1}}
  A field is changed in the same way:
    set: Ada level=4
    refused: 3 or less
