format: 1
module: dreaming
version: 1.0.0
for: yard 1
about: An outcome that can't happen, and an action that is never allowed.

add:
  outcomes:
    work: {perfect: Beyond any die.}
  actions:
    retire:
      takes: {who: worker}
      steps:
        - refuse: "Nobody has that many coins."
          if: who.coins < 1000000
after:
  work:
    - outcome: perfect
      if: thrown > 6
