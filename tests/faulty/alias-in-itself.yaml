format: 1
ruleset: alias
actions:
  try:
    steps: &again
      - if: yes
        then: *again  # error circular
