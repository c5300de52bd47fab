format: 1
ruleset: steps

types:
  gear:
    fields: {name: text, wear: 0}

sheets:
  hero:
    fields:
      most: 5
      health: {default: self.most, min: 0, max: self.most, clamp: yes}
      gold: {default: 2, min: 0}
      gear: list of gear

actions:
  pay:
    takes: {who: hero, price: number}
    steps:
      - {decrease: who.health, by: price}
      - {decrease: who.gold, by: price}

  wither:
    takes: {who: hero}
    steps:
      - {decrease: who.most, by: 2}

  wear:
    takes: {who: hero}
    steps:
      - increase: who.gear[2].wear

  first_square_over:
    takes: {limit: number}
    results: {found: {type: optional number}}
    steps:
      - for each: n
        in: range(1, 9)
        if: remainder(n, 2) == 1
        steps:
          - if: n * n > limit
            then: [{set: {found: n * n}}, leave]

  factorial:
    takes: {n: {min: 0}}
    results: {product: {type: number}}
    gives: product
    steps:
      - set: {product: 1}
      - {if: n == 0, then: stop}
      - let: {rest: factorial(n - 1)}
      - set: {product: n * rest}

  spin:
    steps:
      - let: {n: 0}
      - repeat: [{increase: n}]
        until: n < 0

  count_to:
    takes: {top: number}
    results: {n: The count.}
    steps:
      - let: {n: 0}
      - repeat: [{increase: n}]
        until: n == top

  recruit:
    takes: {name: text}
    steps:
      - {create: hero, named: name, as: novice}
      - set: {novice.gold: count(every(hero))}

  pack:
    results: {taken: The items., sure: The answer.}
    steps:
      - {ask: taken, some of: '["rope", "lamp", "axe"]', min: 1, max: 2}
      - {ask: sure, type: yes or no}

cast:
  Ada: {is a: hero, gear: [Sword, Shield]}

examples:
  A field past its bound undoes the whole action:
    do: pay Ada 3
    refused: "`Ada.gold` must be 0 or more, not -1"
    sheets: {Ada: {health: 5, gold: 2}}
  A clamped field stops at its bound: {do: pay Ada -3, sheets: {Ada: {health: 5, gold: 5}}}
  A bound that moves takes its field along: {do: wither Ada, sheets: {Ada: {health: 3}}}
  A part of a part can be changed: {do: wear Ada, sheets: {Ada: {gear: ["Sword:0", "Shield:1"]}}}
  A loop picks among its items, and can be left:
    play:
      - {do: first_square_over 10, results: {found: 25}}
      - {do: first_square_over 99, results: {found: none}}
  An action may call itself: {do: factorial 5, results: {product: 120}}
  Calls nest only so deep: {do: factorial 200, refused: limit of 100}
  Numbers grow only so large: {do: factorial 25, refused: limit of 10^18}
  A loop that never ends is stopped: {do: spin, refused: "limit of 1,000,000"}
  A long loop that does end is played: {do: count_to 20000, results: {n: 20000}}
  A new sheet is there at once, with its defaults:
    play:
      - {do: recruit "Bo O'Dell", sheets: {Bo O'Dell: {health: 5, gold: 2}}}
      - {do: recruit ada, refused: already a sheet named Ada}
  A subset has bounds:
    play:
      - {do: pack, answers: [[axe, ROPE], "yes"], results: {taken: [axe, rope], sure: yes}}
      - {do: pack, answers: [all], refused: Pick 1 to 2}
      - {do: pack, answers: [[axe, axe]], refused: can't be `axe`}
