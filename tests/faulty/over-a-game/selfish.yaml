format: 1
module: selfish
for: game 2
needs: selfish  # error circular
