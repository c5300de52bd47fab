format: 1
ruleset: tables
settings: {good: 3}
tables:
  hole:  # error table-gap: no row for 3
    rows: {2 or less: 0, 4 or more: 1}
  open_end:  # error table-gap: no row for -1 or less
    rows: {0 or more: 1}
  short:  # error table-gap: no row for 12
    dice: 2d6
    rows: {2-6: 0, 7-11: 1}
  by_setting:  # error table-gap: no row for 2
    rows: {good or more: 1, 1 or less: 0}
  crowded:
    rows:
      6-: 0
      6-9: 1  # error table-overlap: both cover 6
      10+: 2
  backwards:
    dice: d6
    rows:
      6 to 1: 0  # error table-gap: Write `1 to 6`.
  by_name:  # error table-gap: no row for wary
    takes: {stance: {one of: [bold, wary]}}
    rows: {bold: 1}
  by_fraction:  # error table-gap: between 1 and 2
    takes: {share: fraction}
    rows: {1 or less: 0, 2 or more: 1}
  mixed:
    rows:
      0 or less: 1
      1 or more: yes  # error wrong-type
  unreadable:
    rows:
      ">= 3": 1  # error bad-expression: `3 or more`
  with_holes:
    dice: d2 * 10 + d2
    rows: {11-12: 0, 21-22: 1}
