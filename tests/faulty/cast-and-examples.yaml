format: 1
ruleset: samples
settings: {target: 4}
sheets:
  hero: {fields: {luck: 1}}
actions:
  leap:
    takes: {who: hero, run_up: 0}
    outcomes: [lands, falls]
    results: {total: The roll.}
    steps:
      - roll: {total: d6 + run_up + who.luk}  # error unknown-name: Did you mean `luck`?
      - outcome: lands if total >= target else falls
  rest:
    steps:
      - ask: plan
        options:
          sleep: {then: {say: Good night.}}
cast:
  Ada: {is a: hero, lukc: 2}  # error unknown-name at lukc: Did you mean `luck`?
  Bo: {is a: heor}  # error unknown-name at heor: Did you mean `hero`?
examples:
  Action:
    do: laep Ada  # error unknown-name: Did you mean `leap`?
    outcome: lands
  Everything else:
    settings: {traget: 3}  # error unknown-name: Did you mean `target`?
    do: leap who=Ada runup=1  # error unknown-name at runup: Did you mean `run_up`?
    outcome: land  # error unknown-name: Did you mean `lands`?
    results: {totl: 3}  # error unknown-name: Did you mean `total`?
    sheets: {Aad: {luck: 1}}  # error unknown-name: Did you mean `Ada`?
  Refused for the wrong reason:
    do: leap Aad  # error unknown-name: Did you mean `Ada`?
    refused: yes
  Refused for the right reason:
    do: leap Nobody
    refused: no sheet `Nobody`
  Answer:
    do: rest
    answers: [slep]  # warning unknown-name: Did you mean `sleep`?
    says: Good night
  No command:  # error missing-key: exactly one of `do`
    outcome: lands
  No expectation:  # warning expects-nothing
    do: leap Ada
  Misspelt key:
    do: leap Ada
    outcom: lands  # error unknown-key: Did you mean `outcome`?
