format: 2
ruleset: table-talk

types:
  try:
    fields: {who: creature}
    shown as: "{who}"
  charm:
    fields: {name: text, glow: 0}

sheets:
  creature:
    shared: yes
    fields:
      health: 6
  hero:
    like: creature
    fields:
      level: 1
      lucky: {default: self.level + 1, reset by: new_day}
      mood: {type: text, default: calm, reset by: new_day}
      marks: {type: list of text, reset by: new_day}
      foe: {type: optional monster, reset by: new_day}
      breath: {default: 2, reset by: rest}
      nerve: {default: 3, reset by: pray}
      charms: list of charm
  monster:
    like: creature
  weather:
    only one: Sky
    fields: {clouds: 0}

tables:
  finds:
    dice: d2
    type: text
    rows: {1: a coin, 2: a key}

catalogue:
  clover:
    is a: charm
    after:
      leap.scored: {increase: self.glow, if: scored.natural == 6}

actions:
  rest:
    takes: {who: creature}
    steps: {increase: who.health, by: roll(d4)}
  pray:
    takes: {try: try}
    steps: {say: "{try} prays."}
  flee:
    takes: {who: creature}
    outcomes: [flees, stays]
    steps:
      - outcome: flees if who.health <= 3 and roll(d6) <= 2 else stays
  search:
    steps:
      - say: "You find {roll(finds)} and {roll(random(['dust', 'bones']))}."
  listen:
    steps:
      - say: "The noise is {roll(d20)} paces off."
        seen by: GM
  block:
    takes: {who: hero}
    steps:
      - if: who.breath > 0
        ask: parry
        to: who
        name: defence
        if yes:
          - decrease: who.breath
          - stop
        if no: {say: "{who} stands still."}
      - else:
          - say: "{who} is winded."
      - decrease: who.health
  wait:
    steps:
      - ask: patient
        if no: {increase: Sky.clouds}
  leap:
    takes: {who: hero}
    outcomes: [lands, falls]
    steps:
      - let: {scored: throw(who)}
      - outcome: lands if scored >= 6 and scored.natural > 1 else falls
  throw:
    internal: yes
    takes: {who: hero}
    results:
      total: {is: die + who.level}
      natural: {is: die}
    gives: total
    steps:
      - roll: {die: d6}

cast:
  Ada: {is a: hero, level: 2, lucky: 0, mood: cross, marks: [ink], foe: Rat, breath: 1, nerve: 0}
  Bo: {is a: hero, lucky: 0, breath: 0, nerve: 0}
  Rat: {is a: monster, health: 2}

examples:
  An action that only resets is made, and resets every sheet:
    do: new_day
    sheets:
      Ada: {lucky: 3, mood: calm, marks: [], foe: none, breath: 1}
      Bo: {lucky: 2}
  An action that is for one sheet resets only that one:
    do: rest Ada
    dice: [3]
    sheets: {Ada: {breath: 2, health: 9}, Bo: {breath: 0}}
  A sheet without the field has nothing to reset:
    do: rest Rat
    dice: [1]
    sheets: {Rat: {health: 3}, Ada: {breath: 1}}
  The sheet may be the first field of a record:
    do: pray Bo
    sheets: {Ada: {nerve: 0}, Bo: {nerve: 3}}
  A roll in a test has its odds:
    do: flee Rat
    odds: {flees: 1/3, stays: 2/3}
  It isn't rolled if the test is settled before it:
    do: flee Ada
    dice: []
    outcome: stays
  Tables and picks are rolled in the order written:
    do: search
    dice: [2, 1]
    says: You find a key and dust.
  A roll inside a secret is secret:
    do: listen
    dice: [17]
    never sees: {Ada: "17"}
  A yes takes its own steps:
    do: block Ada
    answers: [yes]
    sheets: {Ada: {breath: 0, health: 6}}
  A no takes the others:
    do: block Ada
    answers: [no]
    says: Ada stands still.
    sheets: {Ada: {breath: 1, health: 5}}
  The question's own test has its own else:
    do: block Bo
    says: Bo is winded.
  A no can stand alone:
    play:
      - {do: wait, answers: [yes], sheets: {Sky: {clouds: 0}}}
      - {do: wait, answers: [no], sheets: {Sky: {clouds: 1}}}
  What a call gives still has its other results:
    given: {Ada: {level: 5}}
    do: leap Ada
    odds: {lands: 5/6, falls: 1/6}
  An entry's rule reads them too:
    given: {Ada: {charms: [clover]}}
    do: leap Ada
    dice: [6]
    outcome: lands
    sheets: {Ada: {charms: [{is a: clover, glow: 1}]}}
