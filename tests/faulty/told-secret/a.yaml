format: 2
module: a
for: game 2
add:
  actions:
    boast:
      takes: {who: hero}
      steps:
        - roll: {feat: d6 + bonus(who)}
        - say: "{who} gets {feat}."  # see also
    brag:
      takes: {who: hero}
      steps:
        - let: {deed: recall(who)}
        - say: "{who} once got {deed}."  # see also
    recall:
      internal: yes
      takes: {who: hero}
      results: {best: {type: number}}
      gives: best
      steps:
        - roll: {best: d6}
    swing:
      takes: {who: hero}
      steps:
        - let: {force: 3 + who.luck}
        - do: thud(force)
    thud:
      internal: yes
      takes: {force: number}
      steps: {say: "It lands with {force}."}  # see also
