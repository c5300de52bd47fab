format: 1
ruleset: new
sheets:
  hero: {fields: {health: 1}}
conversions:
  from_old:
    from: old 1
    of: persn  # warning unknown-name: Did you mean `person`?
    to: hero
    takes: {vigor: number}  # warning unknown-name: Did you mean `vigour`?
    steps: {set: {self.health: vigor}}
