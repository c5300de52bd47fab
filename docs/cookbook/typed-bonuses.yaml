format: 2
module: typed-bonuses
version: 1.0.0
for: d20 1
title: Typed bonuses that don't stack
about: Of each type of bonus only the best counts, and of each type of penalty only the worst.

add type effect:
  about: Something that can help or hinder a character.
  shown as: "{name}"
  fields: {name: text}

add character.effects: {type: list of effect, glance: yes, about: What the character is under.}

# Adjustments in one group don't stack, even when they come from different modules.
add entry blessed:
  is a: effect
  adjust: {rating: {add: 1, group: status, if: who == holder}}

add entry inspired:
  is a: effect
  adjust: {rating: {add: 3, group: status, if: who == holder}}

add entry frightened:
  is a: effect
  adjust: {rating: {subtract: 1, group: status, if: who == holder}}

add entry sickened:
  is a: effect
  adjust: {rating: {subtract: 2, group: status, if: who == holder}}

add entry aided:
  is a: effect
  adjust: {rating: {add: 2, group: circumstance, if: who == holder}}

examples:
  Of two status bonuses, the better counts:
    given: {Ada: {effects: [blessed, inspired]}}
    do: check Ada target=14
    odds: {success: 1/2, failure: 1/2}
  Bonuses of different types add up:
    given: {Ada: {effects: [blessed, aided]}}
    do: check Ada
    dice: [10]
    results: {margin: 3}
  The best bonus and the worst penalty both apply:
    given: {Ada: {effects: [blessed, inspired, frightened, sickened]}}
    do: check Ada
    dice: [10]
    results: {margin: 1}
