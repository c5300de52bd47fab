format: 2
ruleset: dungeon-crawl
version: 1.0.0
title: The Sunken Stair
about: Go down room by room, with gear that wears out and omens that only you have seen.

settings:
  hand_size: {default: 2, min: 0, title: Hand size, about: The most omens that a hero can hold.}
  pack_size: {default: 4, min: 1, title: Pack size, about: The most things that a hero can carry.}

types:
  stat:
    one of: [might, wits]
  item:
    about: A piece of gear. It is gone once its uses are.
    shown as: "{name} ({uses})"
    fields:
      name: text
      uses: {default: 3, min: 0}
  omen:
    about: A card that a hero keeps hidden until it is played.
    shown as: "{name}"
    fields:
      name: text
      heals: 0
      harms: 0

sheets:
  creature:
    shared: yes
    fields:
      health: {default: 8, min: 0, clamp: yes, glance: yes, about: At 0 a monster dies and a hero is down.}
  hero:
    like: creature
    about: Someone who goes down the stair.
    fields:
      stats: {type: map of stat to number, missing: 0, glance: yes, about: Might to fight and wits to search.}
      pack: {type: list of item, glance: yes, about: What the hero carries.}
      hand: {type: list of omen, seen by: self, about: The omens that the hero holds.}
  monster:
    like: creature
    about: Something that lives down there.
    fields:
      guard: {default: 4, about: The least attack that hits it.}
      bite: {type: dice, default: d4, about: The harm that it deals.}
      full_health: {default: self.health, hidden: yes, about: The health that it started with.}
  dungeon:
    only one: Dungeon
    fields:
      depth: {default: 0, min: 0, glance: yes, about: How many rooms down the heroes are.}
      trapped: {default: no, seen by: GM, about: Whether the way out of this room is trapped.}
      deck:
        type: list of omen
        default: [sunrise, spring_water, thunder, falling_stone, moth, raven]
        seen by: GM
        about: The omens that are yet to be drawn.

catalogue:
  # Gear. Each piece brings its own rule, which holds for whoever carries it.
  sword:
    is a: item
    about: Adds 2 to the harm of a hit, and wears with each.
    after attack.harm: {increase: harm by 2, if: who == holder}
    after attack.hurt: {do: "wear(holder, self)", if: who == holder}
  shield:
    is a: item
    uses: 2
    about: Takes 2 off each bite, and wears with each.
    before maul.hurt: {decrease: "harm by min(2, harm)", if: victim == holder}
    after maul.hurt: {do: "wear(holder, self)", if: victim == holder}
  torch:
    is a: item
    about: Adds 2 to a search, and burns down with each room.
    adjust keenness: {add: 2, if: who == holder}
    after descend: {do: "wear(holder, self)"}

  # Omens.
  sunrise: {is a: omen, heals: 4}
  spring_water: {is a: omen, heals: 2}
  moth: {is a: omen, heals: 1, harms: 1}
  raven: {is a: omen, harms: 1}
  falling_stone: {is a: omen, harms: 2}
  thunder: {is a: omen, harms: 3}

  # The bestiary.
  rat: {is a: monster, health: 2, guard: 3, bite: d2}
  goblin: {is a: monster, health: 4}
  troll:
    is a: monster
    health: 2d6 + 4
    guard: 5
    bite: d8
    about: While hurt, it heals 1 whenever it bites.
    after maul: {increase: self.health, if: beast == self and self.health < self.full_health}

formulas:
  keenness:
    about: What a hero adds to a search.
    takes: {who: hero}
    is: who.stats.wits

tables:
  lair:
    about: What lives in a room. Worse things live deeper.
    takes: {depth: number}
    dice: d6 + depth
    rows:
      4 or less: rat
      5 to 7: goblin
      8 or more: troll
  salvage:
    about: What can be found lying about.
    dice: d6
    rows:
      1-3: torch
      4-5: shield
      6: sword

principles:
  packs_are_small:
    about: A hero can carry only so much.
    of: hero
    holds: count(self.pack) <= pack_size
    refuse: "{self} can carry no more than {pack_size} things."

actions:
  descend:
    title: Go down a room
    about: Spring any trap that was missed, and meet what lives below.
    takes:
      leader: {type: hero, about: Who goes first.}
    steps:
      - if: Dungeon.trapped
        say: "A dart springs from the wall at {leader}."
        do: hurt(leader, 2)
      - increase: Dungeon.depth
      - roll: {met: lair(Dungeon.depth)}
      - create: met
        as: dweller
      - say: "{dweller} lurks in room {Dungeon.depth}."
      - roll: {trap: d6}
        seen by: GM
      - set: {Dungeon.trapped: trap <= 2}

  search:
    title: Search for traps
    about: The GM rolls where you can't see, so finding nothing proves nothing.
    open: yes
    takes:
      who: {type: hero, about: Who searches.}
    steps:
      - roll: {notice: d6 + keenness(who)}
        seen by: GM
      - if: Dungeon.trapped and notice >= 5
        then:
          - set: {Dungeon.trapped: no}
          - say: "{who} finds a tripwire, and cuts it."
        else:
          - say: "{who} finds nothing."

  attack:
    title: Attack
    about: Roll a d6 plus might against a monster's guard. A hit deals a d4 of harm.
    open: yes
    takes:
      who: {type: hero, about: Who attacks.}
      foe: {type: monster, about: The target.}
    outcomes:
      hit: The blow lands.
      miss: It doesn't.
    steps:
      - refuse: "{who} is down."
        if: who.health == 0
      - roll: {swing: d6 + who.stats.might}
        by: who
      - outcome: hit if swing >= foe.guard else miss
      - if: outcome == hit
        then:
          - roll: {harm: d4}
            by: who
          - do: hurt(foe, harm)

  maul:
    title: Maul a hero
    about: A monster bites.
    takes:
      beast: {type: monster, about: The monster.}
      victim: {type: hero, about: Whom it bites.}
    steps:
      - roll: {harm: beast.bite}
        by: beast
      - do: hurt(victim, harm)

  draw_omen:
    title: Draw an omen
    about: Take a card from the deck. Only you and the GM see which.
    open: yes
    takes:
      who: {type: hero, about: Who draws.}
    steps:
      - refuse: "{who} can hold no more omens."
        if: count(who.hand) >= hand_size
      - draw: 1 from Dungeon.deck to who.hand
        by: who
        seen by: who
      - say: "{who} draws an omen."

  play_omen:
    title: Play an omen
    about: Show a card. It heals you or harms every monster, and goes back into the deck.
    open: yes
    takes:
      who: {type: hero, about: Who plays it.}
      card: {from: who.hand, about: The omen.}
    steps:
      - say: "{who} plays {card}."
      - move: card from who.hand to Dungeon.deck
      - increase: who.health by card.heals
      - for each: foe in every(monster)
        steps: {do: "hurt(foe, card.harms)", if: card.harms > 0}

  make_camp:
    title: Make camp
    about: With no monster about, there is time for two things.
    open: yes
    takes:
      who: {type: hero, about: Who rests.}
    steps:
      - refuse: There are monsters about.
        if: every(monster) is not empty
      - ask: pastimes
        to: who
        prompt: How do you spend the time?
        min: 2
        max: 2
        options:
          sleep:
            about: Get 3 health back.
            then: {increase: who.health by 3}
          mend:
            about: Add a use to everything that you carry.
            then:
              - for each: thing in who.pack
                steps: {increase: thing.uses}
          scavenge:
            about: Find a piece of gear.
            if: count(who.pack) < pack_size
            then:
              - roll: {found: salvage}
              - add: found to who.pack
              - say: "{who} finds a {found}."

  give:
    title: Hand something over
    about: Its rule goes with it.
    open: yes
    takes:
      who: {type: hero, about: Who gives.}
      thing: {from: who.pack, about: What is given.}
      friend: {type: hero, about: Who takes it.}
    steps:
      - move: thing from who.pack to friend.pack
      - say: "{who} hands {friend} the {thing.name}."

  hurt:
    about: Take harm off health. A monster with none left dies.
    internal: yes
    takes: {who: creature, harm: number}
    steps:
      - decrease: who.health by harm
      - say: "{who} takes {harm} harm."
      - if: who is monster and who.health == 0
        say: "{who} dies."
        destroy: who

  wear:
    about: Take a use off a piece of gear.
    internal: yes
    takes: {who: hero, thing: item}
    steps:
      - decrease: thing.uses
      - if: thing.uses == 0
        say: "{who}'s {thing.name} is worn out."
        remove: thing from who.pack

cast:
  Ada: {is a: hero, stats: {might: 2}, pack: [sword, shield]}
  Bo: {is a: hero, stats: {wits: 1}, pack: [torch]}

examples:
  Going down meets a monster, sets a trap in secret and burns the torch:
    do: descend Ada
    dice: [4, 1]
    says: Goblin 1 lurks in room 1.
    sheets: {Goblin 1: {health: 4}, Dungeon: {depth: 1, trapped: yes}, Bo: {pack: [{is a: torch, uses: 2}]}}
  A trap that was missed springs on the leader:
    given: {Dungeon: {trapped: yes}}
    do: descend Bo
    dice: [1, 6]
    sheets: {Bo: {health: 6}, Dungeon: {trapped: no}}
  A poor search sounds just like a safe room:
    play:
      - {do: search Ada, dice: [6], says: Ada finds nothing.}
      - {set: Dungeon trapped=yes}
      - {do: search Ada, dice: [2], sees: {Ada: Ada finds nothing.}, never sees: {Ada: d6}}
      - {do: search Bo, dice: [2], says: Bo finds a tripwire}
  A sword adds to the harm, and wears:
    given: {Grub: {is a: goblin}}
    do: attack Ada Grub
    odds: {hit: 5/6, miss: 1/6}
    dice: [2, 2]
    says: Grub takes 4 harm.
    gone: [Grub]
    sheets: {Ada: {pack: [{is a: sword, uses: 2}, shield]}}
  A miss wears nothing, and a hero who is down can't attack:
    given: {Grub: {is a: goblin}, Bo: {health: 0}}
    play:
      - {do: attack Ada Grub, dice: [1], outcome: miss, sheets: {Ada: {pack: [sword, shield]}}}
      - {do: attack Bo Grub, refused: Bo is down.}
  A shield takes two bites, and is gone:
    given: {Grub: {is a: goblin}}
    play:
      - {do: maul Grub Ada, dice: [3], sheets: {Ada: {health: 7}}}
      - {do: maul Grub Ada, dice: [1], says: Ada's Shield is worn out., sheets: {Ada: {health: 7, pack: [sword]}}}
      - {do: maul Grub Ada, dice: [3], sheets: {Ada: {health: 4}}}
  A troll heals as it bites, up to the health that it started with:
    given: {Old Tom: {is a: troll, health: 5, full_health: 6}}
    play:
      - {do: maul "Old Tom" Bo, dice: [2], sheets: {Old Tom: {health: 6}, Bo: {health: 6}}}
      - {do: maul "Old Tom" Bo, dice: [2], sheets: {Old Tom: {health: 6}, Bo: {health: 4}}}
  A rule goes with the gear:
    play:
      - {do: give Bo torch Ada}
      - {roll: "[keenness(Ada), keenness(Bo)]", results: {value: [2, 1]}}
  An omen is drawn, held and played:
    given: {Squeak: {is a: rat}}
    play:
      - {do: draw_omen Bo, dice: [3], sees: {Bo: Thunder}, never sees: {Ada: Thunder}, sheets: {Bo: {hand: [thunder]}}}
      - {do: play_omen Bo thunder, gone: [Squeak], sheets: {Bo: {hand: []}}}
  A hand holds two:
    given: {Bo: {hand: [moth, raven]}}
    do: draw_omen Bo
    refused: no more omens
  Camp has time for two things:
    play:
      - do: make_camp Bo
        answers: [[mend, scavenge]]
        dice: [6]
        sheets: {Bo: {pack: [{is a: torch, uses: 4}, sword]}}
      - {do: make_camp Ada, answers: [[sleep, mend]], sheets: {Ada: {health: 11}}}
      - {do: make_camp Ada, answers: [[sleep]], refused: Pick 2}
  There is no camping beside a monster:
    given: {Squeak: {is a: rat}}
    do: make_camp Bo
    refused: monsters about
  A pack holds four:
    given: {Ada: {pack: [sword, shield, torch, torch]}}
    do: give Bo torch Ada
    refused: no more than 4 things
