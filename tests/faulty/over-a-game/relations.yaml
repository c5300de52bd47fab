format: 1
module: relations
for: game 2
excludes: [nedy]  # warning unknown-name: Did you mean `needy`?
