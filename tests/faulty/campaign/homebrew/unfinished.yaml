format: 1
module: unfinished
for: game 1
adjust:
  levle: {add: 1}  # error unknown-name: Did you mean `level`?
