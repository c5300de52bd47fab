format: 2
ruleset: game
types:
  charm: {fields: {glow: 0}}
sheets:
  hero: {fields: {luck: 1, charms: list of charm}}
  monster: {fields: {fury: 1}}
catalogue:
  troll: {is a: monster, fury: 3}  # error misplaced: `self.most_fury`
actions:
  new_session: {steps: []}
  roar:
    takes: {who: monster}
    steps: {say: "{who} roars."}
  leap:
    takes: {who: hero}
    steps:
      - let: {scored: throw(who)}
      - say: "{who} leaps {scored}."
  throw:
    internal: yes
    takes: {who: hero}
    results: {total: {is: die + who.luck}}
    gives: total
    steps: {roll: {die: d6}}
cast:
  Ada: {is a: hero}
