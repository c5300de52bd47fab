types:
  debt:
    about: Deficit pips that the bowl owes to the other side.
    shown as: "{pips} for {creditors}"
    fields:
      pips: number
      creditors: {type: list of pool, about: The poorest of these are paid.}
      marked: {default: no, about: Whether the pips will only work against players.}

formulas:
  pool_of:
    about: Whose pips a character spends. The GM pays for every NPC and every mob.
    takes: {who: optional character}
    is: who if who is pc else GM

  players_among:
    about: The players who are involved, in the order in which they joined. If none are, then all are.
    takes: {characters: list of character}
    is: "[player for player in every(pc) if player in characters or not any(one is pc for one in characters)]"

  creditors_of:
    about: Who is owed a deficit. The GM's goes to the players involved; a player's goes to whoever they face.
    takes: {payer: pool, facing: list of character}
    is: players_among(facing) if payer is gm else [pool_of(first(facing) otherwise none)]

actions:
  award:
    about: The GM gives a player pips from the bowl. Players can't hand pips to one another.
    takes:
      who: {type: pc, about: Who has earned them.}
      pips: {default: 1, min: 1, about: How many.}
    steps:
      - do: gain_pips(who, pips)

  gain_pips:
    about: Pips come from the bowl, which never runs out.
    internal: yes
    takes: {who: pool, pips: number}
    steps:
      - increase: who.pips
        by: pips
      - say: '{who} gains {plural(pips, "pip")}.'
        if: pips > 0

  spend_pips:
    about: A character spends pips. Going into deficit earns a blot, once the action is over.
    internal: yes
    takes: {who: character, pips: number, facing: list of character}
    steps:
      - let:
          deficit: pay(pool_of(who), pips, facing)
      - if: deficit > 0 and (who is pc or npc_blots)
        set: {who.in_deficit: yes}

  pay:
    about: A pool is emptied first, and the rest is deficit, which the bowl pays to the other side.
    internal: yes
    takes: {payer: pool, pips: number, facing: list of character}
    results:
      deficit: The pips that the pool couldn't cover.
    gives: deficit
    steps:
      - let:
          creditors: creditors_of(payer, facing)
          between_players: payer is pc and GM not in creditors
          held_back: payer.marked_pips if payer is pc and rival_pips and not between_players else 0
          paid: min(pips, payer.pips - held_back)
          deficit: pips - paid
      - if: payer is pc and between_players
        decrease: payer.marked_pips
        by: paid
      - decrease: payer.pips
        by: paid
      - say: '{payer} spends {plural(pips, "pip")}.'
        if: deficit == 0
      - if: deficit > 0
        then:
          - say: '{payer} spends {plural(pips, "pip")}, {deficit} in deficit.'
          - let:
              owed: debt(deficit, creditors, marked = rival_pips and between_players)
          - during: contest
            then:
              - add: owed
                to: GM.escrow
            else:
              - do: pay_debt(owed)

  pay_debt:
    about: A deficit goes to the poorest creditor. Those tied for poorest split it, odd pips to who joined first.
    internal: yes
    takes: {owed: debt}
    steps:
      - let:
          fewest: min(creditor.pips for creditor in owed.creditors) otherwise 0
          poorest: [creditor for creditor in owed.creditors if creditor.pips == fewest]
      - for each: creditor
        in: poorest
        steps:
          - let:
              gets_odd_pip: position(creditor, poorest) <= remainder(owed.pips, count(poorest))
              share: floor(owed.pips / count(poorest)) + (1 if gets_odd_pip else 0)
          - do: gain_pips(creditor, share)
          - if: owed.marked and creditor is pc
            increase: creditor.marked_pips
            by: share

  release_escrow:
    about: Deficit from a contest is paid only afterwards, so that neither side funds the other's bid.
    internal: yes
    steps:
      - for each: owed
        in: GM.escrow
        steps:
          - do: pay_debt(owed)
      - set: {GM.escrow: []}

  give_blots:
    about: Each character who went into deficit takes one blot, however large the deficit was.
    internal: yes
    takes: {characters: list of character}
    steps:
      - for each: who
        in: characters
        if: who.in_deficit
        steps:
          - set: {who.in_deficit: no}
          - increase: who.blots
          - say: "{who} takes a blot."

  remove_blots:
    about: The opposition may remove a side's blots, to make it fail by that many. Each owner takes a card for theirs.
    internal: yes
    takes: {side: side, facing: list of character}
    results:
      forced: {about: The failure that this forces., is: none if removed == 0 else -removed}
    gives: forced
    steps:
      - let: {removed: 0}
      - for each: owner
        in: members(side)
        steps:
          - ask: blots
            to: pool_of(first(facing) otherwise none)
            prompt: "How many of {owner}'s blots do you remove, to make {side} fail?"
            min: 0
            max: min(owner.blots, -worst_result - removed)
          - if: blots > 0
            then:
              - decrease: owner.blots
                by: blots
              - increase: removed
                by: blots
              - do: take_card(owner, -blots, side.card)
