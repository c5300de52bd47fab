format: 1
module: refusing
version: 1.0.0
for: yard 1
about: A question whose answers can all be refused.

after:
  spend:
    - ask: tip
      to: who
      prompt: How much of a tip?
      min: 1
      max: 3
      valid if: tip <= who.coins
