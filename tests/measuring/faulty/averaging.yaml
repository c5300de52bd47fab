format: 1
module: averaging
version: 1.0.0
for: yard 1
about: A worked-out field, which no action reads, divides by a field that can reach 0.

add:
  fields:
    worker:
      worth: {is: 12 / self.coins}
