format: 1
module: targets
for: game 2
add:
  fields:
    heor: {scars: 0}  # error unknown-name: Did you mean `hero`?
    hero: {luck: 2}  # error defined-twice: `replace`
  inputs:
    laep: {wind: 0}  # error unknown-name: Did you mean `leap`?
adjust:
  bonsu: {add: 1}  # error unknown-name: Did you mean `bonus`?
  hero.lukc: {add: 1}  # error unknown-name at lukc: Did you mean `luck`?
  leap: {add: 1}  # error unknown-name: `before` or `after`
  bonus:
    - multiply: 1/2  # error needs-rounding: `round: down`
    - {multiply: 1/3, round: down}  # see also
    - {multiply: 1/4, round: up}  # error conflicting-replacements: rounded in two
    - subtract: who.levl  # error unknown-name: Did you mean `level`?
replace:
  settings:
    traget: 5  # error unknown-name: Did you mean `target`?
  steps:
    leap.totl: {roll: {total: d8}}  # error unknown-name: Did you mean `total`?
remove:
  actions: [rset]  # error unknown-name: Did you mean `rest`?
