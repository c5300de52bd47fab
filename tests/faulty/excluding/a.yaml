format: 1
module: a
for: game 2
excludes: b  # error excluded-module
