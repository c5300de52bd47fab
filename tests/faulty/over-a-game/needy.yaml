format: 1
module: needy
for: game 2
needs: tragets  # error missing-module: Did you mean `targets`?
