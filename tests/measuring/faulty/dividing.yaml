format: 1
module: dividing
version: 1.0.0
for: yard 1
about: Divides by a field that can reach 0.

after:
  work:
    - say: "Each coin is worth {12 / who.coins}."
