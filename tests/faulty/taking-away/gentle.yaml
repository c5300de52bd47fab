format: 1
module: gentle
for: game 1
remove:
  outcomes: [leap.falls]  # see also
  inputs: [leap.wind]  # see also
replace:
  steps:
    leap.total: {say: No roll is needed.}  # see also
adjust:
  scene.timer: {becomes: 1}
