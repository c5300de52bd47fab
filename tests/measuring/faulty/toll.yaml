format: 1
module: toll
version: 1.0.0
for: pace 1
about: Losing costs a pip.

after:
  lose:
    - decrease: who.pips
      if: who is pc and who.pips > 0
