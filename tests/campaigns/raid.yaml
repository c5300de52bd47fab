format: 1
ruleset: raid
version: 1.0.0
about: Another game, which shares some fields with keep and can take in its heroes.

sheets:
  raider:
    fields:
      gold: 0
      skills: list of text
      might: 0
  beast:
    fields:
      notes: {type: text, default: ""}
      legs: number

actions:
  loot:
    takes: {who: raider}
    steps:
      - roll: {found: d4}
      - increase: who.gold
        by: found

conversions:
  heroes:
    from: keep 1
    of: hero
    to: raider
    takes: {skills: map of number}
    steps:
      - set: {self.might: sum(values(skills))}
      - set: {self.skills: keys(skills)}
