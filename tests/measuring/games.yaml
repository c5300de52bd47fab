format: 1
ruleset: games
version: 1.0.0
about: Small games whose odds can be worked out by hand.

settings:
  die: {type: dice, default: d6}

sheets:
  player:
    fields:
      coins: {default: 3, min: 0}
      skills: {type: map of number, missing: 0}
      title: {type: text, default: nobody}

cast:
  Ada: {is a: player, skills: {darts: 1}}
  Dr. Bo: {is a: player, coins: 1}

actions:
  bet:
    takes: {who: player, edge: {default: 0, min: 0, max: 3}}
    outcomes: {won: Two coins., lost: A coin gone.}
    results: {score: {is: thrown + edge}}
    steps:
      - refuse: "{who} has no coins."
        if: who.coins == 0
      - roll: {thrown: die}
      - if: thrown + edge >= 5
        then:
          - outcome: won
          - {increase: who.coins, by: 2}
          - increase: who.skills.darts
          - set: {who.title: "=champion"}
        else:
          - outcome: lost
          - decrease: who.coins

  ruin:
    about: Fair tosses until the stake is gone or reaches the goal.
    takes: {stake: number, goal: number}
    outcomes: {rich: At the goal., broke: At nothing.}
    steps:
      - repeat:
          - roll: {toss: d2}
          - increase: stake
            by: 1 if toss == 2 else -1
        until: stake == 0 or stake == goal
      - outcome: rich if stake == goal else broke

  craps:
    outcomes: {won: The point came first., lost: A seven came first.}
    steps:
      - roll: {point: 2d6}
      - if: point in [2, 3, 7, 11, 12]
        then:
          - outcome: won if point in [7, 11] else lost
          - stop
      - repeat:
          - roll: {again: 2d6}
        until: again == point or again == 7
      - outcome: won if again == point else lost

  trap:
    about: A first roll of 1 can never be beaten.
    outcomes: {free: Out again.}
    steps:
      - roll: {first: d4}
      - repeat:
          - roll: {next: d4}
        until: next < first
      - outcome: free

  stuck:
    about: The loop rolls nothing, so it never ends after a 1.
    outcomes: {free: Out again.}
    steps:
      - roll: {first: d3}
      - repeat:
          - say: Round again.
        until: first > 1
      - outcome: free

  wait:
    about: Counts the rolls up to a six, which has no bound.
    results: {tries: {is: so_far}}
    steps:
      - let: {so_far: 0}
      - repeat:
          - roll: {thrown: d6}
          - increase: so_far
        until: thrown == 6

  again:
    about: Calls itself on a six, with no bound but the limit on nesting.
    outcomes: {done: At last.}
    steps:
      - roll: {thrown: d6}
      - do: again()
        if: thrown == 6
      - outcome: done

  press:
    takes: {who: player}
    outcomes: {high: Four or more., low: Less.}
    steps:
      - roll: {thrown: d6}
      - ask: choice
        to: who
        prompt: Keep it?
        options:
          keep: Stay with it.
          reroll:
            then:
              - roll: {second: d6}
              - set: {thrown: second}
      - outcome: high if thrown >= 4 else low

  dither:
    outcomes: {done: At last.}
    steps:
      - repeat:
          - ask: choice
            prompt: Go on?
            options: {again: Once more., enough: No more.}
        until: choice == enough
      - outcome: done

  pairs:
    outcomes: {pair: Two alike., apart: All different.}
    steps:
      - roll: {hand: 3d6}
      - outcome: pair if count(unique(hand.faces)) < 3 else apart

  fussy:
    outcomes: {fine: Allowed.}
    steps:
      - roll: {thrown: d4}
      - refuse: Not on a one.
        if: thrown == 1
      - outcome: fine

  share:
    results: {part: {is: 12 / (thrown - 1)}}
    steps:
      - roll: {thrown: d4}
