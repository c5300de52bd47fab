settings:
  level: 2  # error defined-twice
formulas:
  next: levle + 1  # error unknown-name: Did you mean `level`?
