format: 1
module: reopening
for: game 2
add:
  sheets:
    hero:  # error defined-twice: under `add`, `fields`
      fields: {scars: 0}
