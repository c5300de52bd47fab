format: 1
ruleset: old
sheets:
  person: {fields: {vigour: 1}}
