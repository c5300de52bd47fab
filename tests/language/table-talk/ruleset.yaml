format: 2
ruleset: table-talk

types:
  try:
    fields: {who: creature, effort: {default: 0, max: who.health}}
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
      naps: {default: 1, reset by: sleep(who)}
      charms: list of charm
      coins: {default: 2, min: 0}
      stores: {type: map of number, missing: 0}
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
    after leap.scored: {increase: self.glow, if: scored.natural == 6}

actions:
  rest:
    takes: {who: creature}
    steps: {increase: who.health, by: roll(d4)}
  pray:
    takes: {try: try}
    steps: {say: "{try} prays."}
  pray_together:
    steps:
      - for each: who in every(creature)
        steps: {do: "pray(try(who, 3))"}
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
  buy:
    takes: {who: hero, price: 1}
    steps:
      - spend: who.coins by price
      - add: clover to who.charms
        say: "{who} now has {count(who.charms)}."
  eat:
    takes: {who: hero}
    steps: {spend: "who.stores['bread']"}
  hand_over:
    takes: {who: hero, friend: hero}
    steps:
      - for each: thing in who.charms
        if: thing.glow == 0
        steps:
          - say: "{who} holds {count(who.charms)}."
            move: thing from who.charms to friend.charms
      - increase: friend.coins by first([n for n in [3, 1] sorted by n])
  tip:
    takes: {who: hero}
    steps:
      - ask: amount
        spend: who.coins
        max: 5
  bribe:
    takes: {who: hero}
    steps:
      - ask: pays
        spend: who.coins
        by: 2
        if yes: {say: "{who} passes."}
        if no: {decrease: who.health}
  auction:
    takes: {a: hero, b: hero}
    steps:
      - {ask: a_bid, spend: a.coins, seen by: a}
      - {ask: b_bid, spend: b.coins, seen by: b}
      - say: "{a} bids {a_bid}, and {b} bids {b_bid}."
  hex:
    takes: {who: hero}
    steps:
      - whisper to: GM
      - say: "{who} is marked."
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
  Ada: {is a: hero, level: 2, lucky: 0, stores: {bread: 1}, mood: cross, marks: [ink], foe: Rat, breath: 1, nerve: 0}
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
  An action can be made for one sheet:
    given: {Ada: {naps: 0}, Bo: {naps: 0}}
    do: sleep Bo
    sheets: {Ada: {naps: 0}, Bo: {naps: 1}}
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
  Spending pays, and a say follows the step that it is written after:
    do: buy Ada price=2
    says: Ada now has 1.
    sheets: {Ada: {coins: 0, charms: [clover]}}
  Too little to spend is a plain refusal:
    play:
      - {do: buy Ada price=3, refused: yes}
      - {do: buy Ada price=3, refused: "Ada has too little to spend: coins is 2, and this takes 3."}
      - {do: eat Bo, refused: Bo has no bread left.}
  Keys on the step's own line, and a say before its step:
    given: {Ada: {charms: [clover, {is a: clover, glow: 1}]}}
    do: hand_over Ada Bo
    says: Ada holds 2.
    sheets: {Ada: {charms: [{is a: clover, glow: 1}]}, Bo: {charms: [clover], coins: 3}}
  A number is asked of whoever pays, up to what they have:
    play:
      - {do: tip Ada, answers: [1], sheets: {Ada: {coins: 1}}}
      - {do: tip Ada, asks: {to: Ada, min: 0, max: 1, prompt: coins}}
  Its own max still holds:
    given: {Ada: {coins: 9}}
    do: tip Ada
    asks: {max: 5}
  A yes pays, and one that can't be paid for is a no:
    play:
      - {do: bribe Ada, answers: [yes], says: Ada passes., sheets: {Ada: {coins: 0, health: 6}}}
      - {do: bribe Ada, sheets: {Ada: {coins: 0, health: 5}}}
  A no is free:
    do: bribe Ada
    answers: [no]
    sheets: {Ada: {coins: 2, health: 5}}
  Both pay their sealed bids:
    do: auction Ada Bo
    answers: [2, 1]
    sheets: {Ada: {coins: 0}, Bo: {coins: 1}}
  Not even the name of the GM's whispered action is told:
    do: hex Ada
    never sees: {Ada: [hex, marked]}
  A bound on a record says whose it is:
    do: pray_together
    refused: "For Rat: `effort` must be 2 or less"
