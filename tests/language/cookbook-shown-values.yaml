format: 1
ruleset: cookbook-shown-values
about: In a text, words can stand in for a value of any type.

sheets:
  archer:
    fields:
      arrows: 0

actions:
  aim:
    takes: {who: archer, target: optional archer}
    steps:
      - say: '{who} has {who.arrows if who.arrows > 0 else "no"} arrows, and aims at {target otherwise "nobody"}.'

cast:
  Ada: {is a: archer, arrows: 3}
  Bram: {is a: archer}

examples:
  The values: {do: aim Ada Bram, says: "Ada has 3 arrows, and aims at Bram."}
  The words: {do: aim Bram, says: "Bram has no arrows, and aims at nobody."}
