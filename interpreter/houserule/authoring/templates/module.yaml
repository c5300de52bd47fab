# After each change, run `houserule check $file` and `houserule test $file`.
format: 2
module: $id
version: 1.0.0
for: $suits
about: Say in a sentence what this house rule does.

# New things go under `add`: settings, formulas, tables, actions, and fields such as this one.
add:
  # $kind.stress: 0
  actions:
    $new_action:
      about: A sample to change or delete.
      outcomes: [high, low]
      steps:
        - roll: {total: d6}
        - outcome: high if total >= 4 else low

# To change a number of the rules, take the `# ` off these lines:
# adjust:
#   $formula:
#     - add: 1

# To do something whenever an action ends:
# after:
#   $action:
#     - say: And so it goes.

# The house rule's tests. Each starts from the ruleset's sample cast.
examples:
  A 4 is high:
    do: $new_action
    dice: [4]
    outcome: high
  A 3 is low:
    do: $new_action
    dice: [3]
    outcome: low
