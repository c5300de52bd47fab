format: 1
ruleset: keep
version: 1.0.0
about: A small game for the tests of campaigns.

settings:
  die: {type: dice, default: d6, about: What everyone rolls.}
  prize: {default: 2, min: 0}

types:
  knack:
    takes: {who: person}
  item:
    fields:
      name: text
      weight: 1
    shown as: "{name}"

sheets:
  person:
    shared: yes
    fields:
      gold: {default: 0, min: 0, max: 100, glance: yes}
      skills: {type: map of number, missing: 0}
      notes: {type: text, default: ""}
      pack: list of item
      knacks: list of knack
      friends: list of person
      rival: optional person
      secret: {default: 0, hidden: yes}
      rich: {is: self.gold >= 10}
  hero:
    like: person
  villain:
    like: person
  pet:
    fields:
      owner: hero
  realm:
    only one: Realm
    fields:
      day: 1

formulas:
  edge:
    takes: {who: person}
    is: who.skills.luck

actions:
  earn:
    takes:
      who: person
      amount: {default: 1, min: 0}
    steps:
      - increase: who.gold
        by: amount
      - say: "{who} earns {amount}."
  wait:
    steps:
      - increase: Realm.day
  gamble:
    about: Roll for a prize.
    takes: {who: person}
    outcomes: {won: Rich., lost: Poor.}
    results: {total: {about: The roll.}}
    steps:
      - brief: You may ask what the prize is.
      - roll: {total: die + edge(who)}
      - if: total < 4
        then:
          - ask: choice
            to: who
            prompt: Try again?
            options:
              again:
                about: Roll once more.
                then:
                  - roll: {second: die + edge(who)}
                  - set: {total: second}
              quit: Walk away.
      - outcome: won if total >= 4 else lost
      - increase: who.gold
        by: prize
        if: outcome == won
  trade:
    takes: {who: person}
    steps:
      - ask: amount
        to: who
        prompt: How much?
        min: -3
        max: 3
      - increase: who.gold
        by: amount
  beg:
    is a: knack
    steps:
      - increase: who.gold

cast:
  Ada: {is a: hero, gold: 5, skills: {luck: 1}, knacks: [beg], pack: [{name: Rope}]}
  Mog: {is a: villain, rival: Ada, friends: [Ada]}
