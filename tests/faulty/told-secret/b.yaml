format: 2
module: b
for: game 2
needs: a
add:
  fields:
    hero:
      hexed: {default: no, seen by: GM}  # warning tells-a-secret: `hexed` is a secret
      jinxed: {default: no, seen by: GM}  # warning tells-a-secret: `jinxed` is a secret
      forgetful: {default: no, seen by: GM}  # warning tells-a-secret: `forgetful` is a secret
      weak: {default: no, seen by: GM}  # warning tells-a-secret: `weak` is a secret
      plan: {default: 0, seen by: self}
adjust:
  bonus: {subtract: 2, if: who.hexed}
after:
  boast.feat: {set: {feat: 0}, if: who.jinxed}
  boast: {say: "{who} had planned {who.plan}."}
  recall: {set: {best: 0}, if: who.forgetful}
  swing.force: {decrease: force, if: who.weak}
