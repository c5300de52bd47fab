format: 1
ruleset: quotes
actions:
  try:
    takes: {who: text, ready: yes or no, a: 1, b: 2}
    results:
      least: {is: min(a, b)}  # error needs-quotes: Write `"min(a, b)"`.
    steps:
      - say: Hit: 2 damage  # error needs-quotes: Write `"Hit: 2 damage"`.
      - say: {who} hits  # error needs-quotes: Write `"{who} hits"`.
      - say: {who}  # error needs-quotes: Write `"{who}"`.
      - if: >= 3  # error needs-quotes: Write `">= 3"`.
        say: High.
      - if: ! ready  # error needs-quotes: `not ready`
        say: Wait.
      - say: *gasp* goes the crowd  # error needs-quotes: Write `"*gasp* goes the crowd"`.
      - say: "Run" he says  # error needs-quotes: Write `'"Run" he says'`.
      - say: "{redy}"  # error unknown-name: Did you mean `ready`?
