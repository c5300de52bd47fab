format: 2
ruleset: turn-order
version: 1.0.0
title: Turn order
about: Everyone rolls initiative, and turns go from highest to lowest, round after round.

sheets:
  fighter:
    about: Someone in the fight.
    fields:
      speed: {default: 0, about: Added to initiative.}
      initiative: {default: 0, glance: yes, about: The last roll for turn order.}
      down: {default: no, glance: yes, about: A fighter who is down gets no turns.}
  fight:
    only one: Fight
    about: Where the fight has got to.
    fields:
      round: {default: 0, min: 0, glance: yes, about: It is 0 before the fight starts.}
      acted: {type: list of fighter, about: Who has had a turn in this round.}

formulas:
  order:
    about: Those still standing, from the highest initiative down. On a tie, whoever joined first goes first.
    is: "[one for one in every(fighter) if not one.down sorted by -one.initiative]"
  waiting:
    about: Those who have yet to act in this round.
    is: without(order, Fight.acted)

actions:
  start_fight:
    about: Roll a d6 plus speed for everyone.
    steps:
      - for each: one in every(fighter)
        steps:
          - roll: {initiative: d6 + one.speed}
            by: one
          - set: {one.initiative: initiative}
      - set: {Fight.round: 1, Fight.acted: []}
      - say: "The order is {order}."

  next_turn:
    about: Find out who acts next.
    results:
      who: {about: Whose turn it is.}
    steps:
      - refuse: The fight hasn't started.
        if: Fight.round == 0
      - refuse: Nobody is left standing.
        if: order is empty
      - if: waiting is empty
        then:
          - increase: Fight.round
          - set: {Fight.acted: []}
          - say: "Round {Fight.round} begins."
      - let: {who: first(waiting)}
      - add: who to Fight.acted
      - say: "It is {who}'s turn."

cast:
  Ada: {is a: fighter, speed: 2}
  Bram: {is a: fighter}
  Ogre: {is a: fighter, speed: -1}

examples:
  Turns go from high to low, and then round again:
    play:
      - {do: start_fight, dice: [1, 6, 5], sheets: {Ada: {initiative: 3}, Ogre: {initiative: 4}}}
      - {do: next_turn, results: {who: Bram}}
      - {do: next_turn, results: {who: Ogre}}
      - {do: next_turn, results: {who: Ada}}
      - {do: next_turn, results: {who: Bram}, says: Round 2 begins.}
  A tie goes to whoever joined first:
    play:
      - {do: start_fight, dice: [1, 3, 4]}
      - {do: next_turn, results: {who: Ada}}
      - {do: next_turn, results: {who: Bram}}
  Fighters can drop out and join in the middle of a round:
    play:
      - {do: start_fight, dice: [6, 4, 2]}
      - {do: next_turn, results: {who: Ada}}
      - {set: Bram down=yes}
      - {add: fighter Wolf initiative=2}
      - {do: next_turn, results: {who: Wolf}}
      - {do: next_turn, results: {who: Ogre}}
  There are no turns before the fight:
    do: next_turn
    refused: hasn't started
  There are no turns when everyone is down:
    given: {Fight: {round: 1}, Ada: {down: yes}, Bram: {down: yes}, Ogre: {down: yes}}
    do: next_turn
    refused: Nobody is left standing.
