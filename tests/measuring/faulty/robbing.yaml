format: 1
module: robbing
version: 1.0.0
for: yard 1
about: Breaks the principle that work pays.

after:
  work:
    - set: {who.coins: 0}
      if: outcome == botched
