format: 1
module: b  # see also
for: game 2
