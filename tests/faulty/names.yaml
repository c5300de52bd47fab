format: 1
ruleset: names
settings:
  target: 4
types:
  stance: {one of: [bold, wary]}
  tool: {fields: {name: text, weight: 1}}
sheets:
  hero:
    fields:
      strength: 1
      stance: {type: stance, default: blod}  # error unknown-name at blod: Did you mean `bold`?
      kit: list of tol  # error unknown-name at tol: Did you mean `tool`?
      tool: optional tool
      flag: boolean  # error unknown-name: Write `yes or no`.
      spare: lsit of text  # error unknown-name at lsit: Did you mean `list`?
  villain:
    like: heor  # error unknown-name: Did you mean `hero`?
formulas:
  load:
    takes: {who: hero}
    is: who.strenght * 5  # error unknown-name at strenght: Did you mean `strength`?
  helped:
    takes: {who: hero, helper: {default: hwo}}  # error unknown-name at hwo: Did you mean `who`?
    is: helper.strength
actions:
  lift:
    takes: {who: hero}
    outcomes: [lifted, dropped]
    steps:
      - roll: {total: d6 + laod(who)}  # error unknown-name at laod: Did you mean `load`?
      - outcome: lifted if total >= targte else dropped  # error unknown-name at targte: Did you mean `target`?
      - outcome: droped  # error unknown-name: Did you mean `dropped`?
      - say: "{who} rolls {totl}."  # error unknown-name at totl: Did you mean `total`?
      - say: 'It''s {flor(total / 2)}'  # error unknown-name at flor: Did you mean `floor`?
      - say: "\"Été\"\t{woh}"  # error unknown-name at woh: Did you mean `who`?
      - say: >
          A long line,
          folded: {who.stanse} # error unknown-name at stanse: Did you mean `stance`?
      - do: rset(who)  # error unknown-name: Did you mean `rest`?
      - do: rest(who, huors = 2)  # error unknown-name at huors: Did you mean `hours`?
      - say: "{load(whom = who)}"  # error unknown-name at whom: Did you mean `who`?
      - if: who.tool is not none
        say: "{who.tool.wieght}"  # error unknown-name at wieght: Did you mean `weight`?
      - if: who is villian  # error unknown-name at villian: Did you mean `villain`?
        say: Boo.
      - create: heros  # error unknown-name: Did you mean `hero`?
        named: '"Twin"'
  rest:
    takes: {who: hero, hours: 1}
    steps:
      - increase: who.strength
        by: hours
after:
  lfit:  # error unknown-name: Did you mean `lift`?
    - say: Done.
  lift.totl:  # error unknown-name at totl: Did you mean `total`?
    - say: Rolled.
when changed:
  hero.strenth:  # error unknown-name at strenth: Did you mean `strength`?
    - say: Stronger.
