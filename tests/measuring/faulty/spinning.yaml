format: 1
module: spinning
version: 1.0.0
for: yard 1
about: A loop that can't end after a botched job.

after:
  work:
    - repeat:
        - roll: {again: d6}
      until: outcome == done or again > 6
