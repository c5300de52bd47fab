"""The shipped rules: a folder for each game, with its modules."""
