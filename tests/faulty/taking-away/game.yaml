format: 1
ruleset: game
sheets:
  scene: {only one: Scene, fields: {timer: optional number}}
actions:
  leap:
    takes: {wind: 0}
    outcomes: [lands, falls]
    steps:
      - roll: {total: d6}
      - outcome: lands
      - outcome: falls  # error removed-target: `gentle`
      - say: "{wind}"  # error removed-target: `gentle`
      - say: "{total}"  # error removed-target: `gentle`
      - if: Scene.timer is not none
        increase: Scene.timer  # error may-be-none
