format: 2
module: lasting-condition
version: 1.0.0
for: d20 1
title: A condition that lasts three scenes
about: Poison takes 2 from every roll, and wears off at the end of the third scene.

add setting poison_lasts: {default: 3, min: 1, about: "For how many scenes, counting the one in which it is taken."}
add character.poisoned: {default: 0, min: 0, glance: yes, about: The scenes of poison that are left.}

add action poison:
  about: Poison someone. A second dose starts the count again.
  takes:
    who: {type: character, about: The victim.}
  steps:
    - set: {who.poisoned: poison_lasts}
    - say: '{who} is poisoned for {plural(poison_lasts, "scene")}.'

add action next_scene:
  about: Move on to the next scene.
  steps:
    - say: A new scene begins.
    - for each: victim in every(character)
      if: victim.poisoned > 0
      steps:
        - decrease: victim.poisoned
        - say: "{victim} shakes off the poison."
          if: victim.poisoned == 0

adjust rating:
  - about: Poisoned
    if: who.poisoned > 0
    subtract: 2

examples:
  Poison lasts through three scenes:
    play:
      - {do: poison Ada, sheets: {Ada: {poisoned: 3}}}
      - {do: next_scene, sheets: {Ada: {poisoned: 2}, Bram: {poisoned: 0}}}
      - {do: next_scene, sheets: {Ada: {poisoned: 1}}}
      - {do: check Ada target=11, odds: {success: 2/5, failure: 3/5}}
      - {do: next_scene, says: Ada shakes off the poison.}
      - {do: check Ada target=11, odds: {success: 1/2, failure: 1/2}}
  A second dose doesn't add up:
    given: {Ada: {poisoned: 2}}
    do: poison Ada
    sheets: {Ada: {poisoned: 3}}
