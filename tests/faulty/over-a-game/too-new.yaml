format: 1
module: too-new
for: game 2
add:
  hero.scars: 0  # error needs-upgrade
after leap: {say: Oof.}  # error needs-upgrade
