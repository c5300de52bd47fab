format: 1
module: other-game
for: gmae 2  # error wrong-ruleset: Did you mean `game`?
abuot: Its shape is still checked.  # error unknown-key: Did you mean `about`?
