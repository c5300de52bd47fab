"""A playtest reaches the catalogue's entries, sheets that come and go, and actions that a setting turns on."""

from pathlib import Path

import pytest

LANGUAGE = Path(__file__).parents[2] / "language"
GAME = """
settings: {feasts: no}
types: {item: {fields: {name: text, uses: 1}}}
sheets: {hero: {fields: {pack: list of item, might: 2}}}
cast: {Ada: {is a: hero}}
formulas: {share: {takes: {who: hero}, is: who.might}}
actions:
  split: {takes: {who: hero}, steps: [say: "{share(who)} each."]}
  feast: {only if: feasts, outcomes: [fed], steps: [outcome: fed]}
"""


@pytest.mark.parametrize("name", ["things.yaml", "decks.yaml", "catalogue.yaml", "small-wants", "table-talk"])
def test_the_whole_language_can_be_played(cli, name):
    found = cli(f"playtest '{LANGUAGE / name}' --runs 300 --seed 1 --json", None).json
    assert found["runs"] == 300 and set(found["unplayed"]) <= {"steal", "stuff"}


@pytest.mark.parametrize(
    ("entry", "step"),
    [
        ("{is a: item, uses: 1, adjust: {share: {add: floor(1 / (self.uses - 1))}}}", "set: Ada pack=cursed"),
        ("{is a: hero, might: 1, adjust: {share: {add: floor(1 / (self.might - 1))}}}", "add: cursed"),
    ],
)
def test_an_entry_that_nobody_has_is_tried(cli, rules_file, entry, step):
    text = f"{GAME}catalogue: {{cursed: {entry}}}\n"
    [fault] = cli(f"playtest {rules_file(text, format=2)} --runs 400 --seed 1 --json", 1).json["faults"]
    assert "divided by 0" in fault["message"] and step in fault["example"]
    assert "divided by 0" in cli(f"test {rules_file(text + fault['example'], format=2)}", 1).text


def test_an_action_that_a_setting_turns_off(cli, rules_file):
    line = f"playtest {rules_file(GAME, format=2)} --runs 200 --seed 1"
    assert "1 of 1 outcomes seen" in cli(line).out
    out = cli(f"{line} --set feasts=no").out
    assert "0 of 0 outcomes seen" in out and "feast`" not in out
