format: 1
module: b
for: game 2
after:
  rest:  # error removed-target: `a`
    - say: Dawn comes.
