types:
  offensive_action:
    about: Something that a fighter does on offense.
    takes: {who: character, foe: character, win: number, loss: number}
  defensive_action:
    about: Something that a fighter does on defense.
    takes: {who: character, foe: character, win: number, loss: number}

actions:
  fight:
    about: Come to blows. The higher roll is on offense, and the lower on defense.
    takes:
      a: {type: side, title: First side}
      b: {type: side, title: Second side}
    outcomes:
      a_offense: The first side is on offense.
      b_offense: The second side is on offense.
      tie: Both attack, and then both defend.
    results:
      a_win: {title: First side's win, about: How far its roll is above the other., is: "lead(a_roll, b_roll)"}
      a_loss: {title: First side's loss, about: How far its roll is below the other., is: "lead(b_roll, a_roll)"}
      b_win: {title: Second side's win, about: How far its roll is above the other., is: a_loss}
      b_loss: {title: Second side's loss, about: How far its roll is below the other., is: a_win}
    steps:
      - do: open_challenge(a.who, b.who)
      - roll: {a_roll: die + bonus(a)}
        by: a
      - roll: {b_roll: die + bonus(b)}
        by: b
      - if: a_roll > b_roll
        then:
          - outcome: a_offense
          - do: exchange(a.who, b.who, a_roll - b_roll)
      - else if: b_roll > a_roll
        then:
          - outcome: b_offense
          - do: exchange(b.who, a.who, b_roll - a_roll)
      - else:
          - outcome: tie
          - say: Both attack, and then both defend.
          - do: go_on_offense(a.who, b.who)
          - do: go_on_offense(b.who, a.who)
          - do: go_on_defense(a.who, b.who)
          - do: go_on_defense(b.who, a.who)

  exchange:
    about: The winner of a fight's roll attacks, and then the loser defends.
    internal: yes
    takes: {attacker: character, defender: character, margin: number}
    steps:
      - say: "{attacker} is on offense, and {defender} on defense."
      - do: go_on_offense(attacker, defender, win = margin)
      - do: go_on_defense(defender, attacker, loss = margin)

  go_on_offense:
    about: A fighter does all of their offensive actions, in the order that they choose.
    internal: yes
    takes: {who: character, foe: character, win: 0, loss: 0}
    steps:
      - ask: order
        to: who
        prompt: In what order do you attack?
        order of: who.offense
      - for each: action in order
        steps:
          - do: action(who, foe, win, loss)

  go_on_defense:
    about: A fighter does all of their defensive actions, in the order that they choose.
    internal: yes
    takes: {who: character, foe: character, win: 0, loss: 0}
    steps:
      - ask: order
        to: who
        prompt: In what order do you defend?
        order of: who.defense
      - for each: action in order
        steps:
          - do: action(who, foe, win, loss)

  # These four only prompt the story. A module such as opposed-melee brings actions that change the sheets.
  attack:
    about: Strike at the foe.
    is a: offensive_action
    steps:
      - say: "{who} attacks {foe}, with a win of {win}."

  push_forward:
    about: Take ground from the foe.
    is a: offensive_action
    steps:
      - say: "{who} pushes {foe} back."

  defend:
    about: Ward off the foe.
    is a: defensive_action
    steps:
      - say: "{who} wards off {foe}, with a loss of {loss}."

  fall_back:
    about: Give up ground.
    is a: defensive_action
    steps:
      - say: "{who} falls back."
