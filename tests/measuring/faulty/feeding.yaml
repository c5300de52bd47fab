format: 1
module: feeding
version: 1.0.0
for: yard 1
about: Two triggers that feed each other.

add:
  fields:
    worker:
      fame: 0
when changed:
  worker.coins:
    - increase: self.fame
  worker.fame:
    - increase: self.coins
