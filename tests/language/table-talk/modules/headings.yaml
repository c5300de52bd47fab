format: 2
module: headings
for: table-talk

add hero.tricks: 0
add setting prize: 2
add formula winnings: prize + 1
add action juggle:
  takes: {who: hero}
  steps:
    - increase: who.tricks by winnings
add entry horseshoe:
  is a: charm
  adjust winnings: {add: 10}
  after juggle: {increase: self.glow}
add:
  actions:
    bow: {steps: {say: A bow.}}
replace entry clover: {glow: 4}
replace hero.level: {default: 3}
replace step throw.die:
  - roll: {die: d2}
adjust winnings: {multiply: 2}
before juggle, pray: {say: Hush.}
when changed hero.tricks: {increase: Sky.clouds}
after:
  juggle: {set: {who.mood: "proud"}}
after juggle: {say: "{who} is {who.mood}."}

examples:
  Each heading means what its nested form does, and joins it:
    given: {Bo: {charms: [horseshoe, clover]}}
    play:
      - do: juggle Bo
        says: [Hush., Bo is proud.]
        sheets: {Bo: {tricks: 26, level: 3, charms: [{is a: horseshoe, glow: 1}, {is a: clover, glow: 4}]}, Sky: {clouds: 1}}
      - {do: leap Bo, odds: {lands: 0, falls: 1}}
      - {do: bow, says: A bow.}
