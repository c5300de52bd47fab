format: 1
module: old
for: game 1  # error wrong-version: `game 2`
