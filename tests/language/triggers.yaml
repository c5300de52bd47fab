format: 1
ruleset: triggers

sheets:
  hero:
    fields:
      health: 9
      warded: no
      cries: 0
      ping: 0
      pong: 0

actions:
  hit:
    takes: {who: hero, amount: number}
    outcomes: [hurt, blocked]
    results: {dealt: The harm.}
    steps:
      - let: {dealt: amount}
      - {decrease: who.health, by: dealt}
      - outcome: hurt

  ambush:
    takes: {who: hero, edge: 2}
    steps:
      - do: hit(who, 1)

  echo:
    takes: {who: hero}
    steps:
      - increase: who.ping

before:
  hit:
    - if: who.warded
      then: [{outcome: blocked}, stop]
    - {during: ambush, increase: amount, by: ambush.edge}
after:
  hit:
    - say: "{outcome} for {dealt}"
  hit.dealt:
    - let: {cap: 5}
    - set: {dealt: "min(dealt, cap)"}
when changed:
  hero.health:
    - {increase: self.cries, by: old - new}
  hero.ping: [{increase: self.pong}]
  hero.pong: [{increase: self.ping}]

principles:
  hits_never_heal:
    about: A hit leaves nobody better off.
    across: hit
    holds: who.health <= before(who.health)
  nobody_is_below_zero:
    of: hero
    holds: self.health >= 0
    message: "{self.health} is too little"

cast:
  Ada: {is a: hero}

examples:
  A trigger after an action reads its values: {do: hit Ada 2, says: hurt for 2}
  A trigger before an action can skip it:
    given: {Ada: {warded: yes}}
    do: hit Ada 2
    outcome: blocked
    results: {dealt: none}
    sheets: {Ada: {health: 9}}
  A trigger can limit itself to an enclosing action:
    play:
      - {do: ambush Ada 3, sheets: {Ada: {health: 5}}}
      - {do: hit Ada 1, sheets: {Ada: {health: 4}}}
  A step's neighbour changes its value: {do: hit Ada 8, results: {dealt: 5}}
  A change sets off its watcher, and no change doesn't:
    play:
      - {do: hit Ada 3, sheets: {Ada: {cries: 3}}}
      - {do: hit Ada 0, sheets: {Ada: {cries: 3}}}
  Triggers that feed each other are stopped, with the chain:
    do: echo Ada
    refused: when hero.ping changes
    sheets: {Ada: {ping: 0, pong: 0}}
  A principle looks back across an action: {do: hit Ada -1, refused: hits_never_heal, sheets: {Ada: {health: 9}}}
  A principle of a sheet holds after play and after an edit:
    given: {Ada: {health: 1}}
    play:
      - {do: hit Ada 2, refused: -1 is too little}
      - {set: Ada health=-4, refused: -4 is too little}
