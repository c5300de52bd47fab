format: 1
module: sometimes
for: game 2
replace:
  steps:
    leap.total:
      onyl if: who.luck > 1  # error unknown-key: Did you mean `only if`?
      steps: {let: {total: 6}}
