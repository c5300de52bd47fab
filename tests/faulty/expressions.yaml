format: 1
ruleset: expressions
settings: {level: 1}
formulas:
  both: level > 1 && level < 5  # error bad-expression at &&: Write `and`.
  either: level > 1 || level < 5  # error bad-expression at ||: Write `or`.
  shouted: level > 1 AND level < 5  # error bad-expression at AND: Write `and`
  backwards: level => 3  # error bad-expression: Write `>=`.
  chained: 1 < level < 5  # error bad-expression: two things at a time
  unclosed: floor(level / 2  # error bad-expression: closing `)`
  dangling: level +  # error bad-expression: stops too soon
  spaced: hit points + 1  # error bad-expression at points: `hit_points`
  implied: 2level  # error bad-expression: `2 * level`
  left_over: level % 2  # error bad-expression at %: remainder
  no_else: 2 if level > 1  # error bad-expression: Add `else`
  spreadsheet: =level + 1  # error bad-expression at =: Leave out the `=`
  spreadsheet_if: IF(level > 1, 2, 0)  # error unknown-name: `2 if ready else 0`
  spreadsheet_max: MAX(level, 2)  # error unknown-name: Did you mean `max`?
  braced: level + {level}  # error bad-expression: without them
  huge: 10000000000000000000  # error too-big: 10^18
actions:
  talk:
    steps:
      - say: "{level is high"  # error bad-expression: has no partner
      - say: "Level {}"  # error bad-expression: missing
