format: 1
module: a
for: game 2
remove:
  actions: [rest]  # see also
