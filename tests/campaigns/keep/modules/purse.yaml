format: 1
module: purse
version: 1.0.0
for: keep 1
needs: [scars]
about: Everyone counts as a little richer.

adjust:
  person.gold:
    - add: 10
