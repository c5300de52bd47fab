format: 1
ruleset: yard
version: 1.0.0
about: A sound game, for the modules beside it to break.

sheets:
  worker:
    fields:
      coins: {default: 3, min: 0}

cast:
  Ada O'Neil: {is a: worker}

actions:
  work:
    takes: {who: worker, effort: {default: 0, min: 0, max: 2}}
    outcomes: {done: Paid., botched: Unpaid.}
    steps:
      - roll: {thrown: d6}
      - outcome: done if thrown + effort >= 4 else botched
      - increase: who.coins
        if: outcome == done
  spend:
    takes: {who: worker, amount: {default: 1, min: 1, max: who.coins}}
    steps:
      - {decrease: who.coins, by: amount}

principles:
  work_pays:
    about: Work never costs coins.
    across: work
    holds: who.coins >= before(who.coins)
