format: 1
module: cornering
version: 1.0.0
for: yard 1
about: A question whose options can all be closed.

after:
  spend:
    - ask: tip
      to: who
      prompt: How much of a tip?
      min: 1
      max: who.coins
    - say: "{who} thinks of tipping {tip}."
