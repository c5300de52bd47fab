format: 1
module: stray
for: game 2
settings: {wind: 1}  # error misplaced: under `add`
