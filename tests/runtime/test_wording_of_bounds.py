"""What the table is told when an action would take a value past its bounds."""

from pathlib import Path

import pytest

GAME = """\
format: 2
ruleset: game
types:
  magic_wand: {fields: {charges: {default: 3, max: 3}}}
sheets:
  hero:
    fields:
      fate_points: {default: 0, min: 0}
      hp: {title: Hit points, default: 6, max: 6}
      wand: {type: magic_wand, default: magic_wand()}
actions:
  spend: {takes: {who: hero}, steps: {decrease: who.fate_points}}
  heal: {takes: {who: hero}, steps: {increase: who.hp}}
  charge: {takes: {who: hero}, steps: {increase: who.wand.charges}}
cast: {Tin: {is a: hero}}
"""


@pytest.mark.parametrize(
    ("action", "told"),
    [
        ("spend", "Tin's fate points can't go below 0: `Tin.fate_points` must be 0 or more, not -1."),
        ("heal", "Tin's Hit points can't go above 6: `Tin.hp` must be 6 or less, not 7."),
        ("charge", "The magic wand's charges can't go above 3: `"),
    ],
)
def test_it_starts_in_table_words_and_keeps_those_that_examples_quote(cli, action, told):
    Path("game.yaml").write_text(GAME)
    assert f"Refused: {told}" in cli(f"do {action} Tin --dry-run --rules game.yaml", 1).err
