"""What a newcomer is likely to write first must get the fix that works."""

from pathlib import Path

import pytest

GUESSES = {
    "after: {test: {say: '{who}'}}": "Write `side.who`",
    "after: {test: {say: '{stats}'}}": "Write `side.who.stats`",
    "after: {test: {say: '{count(characters)}'}}": "every(character)",
    "after: {test: {say: '{every(character).stats}'}}": "one.stats for one in",
    "after: {test: {if: mine.faces == 1, say: Oh}}": "`1 in mine.faces`",
    'after: {test: {if: side.stat contains "a", say: Oh}}': "Turn it round",
    "after: {test: {roll: {best: 2d6 keep highest}}}": "2d6 keep highest 1",
    "after: {test: [{say: Oh}, {else: {say: Ah}}]}": "straight after a step that has `if`",
    "after: {test: [{if: mine > 3, ask: sure, type: yes or no}, {if: sure, say: Oh}]}": "under the same `then`",
    "after:\n  test:\n    - set: {side.who.stats[side.stat]: 0}": 'Write `"side.who.stats[side.stat]"`',
    "after:\n  test:\n    - say: Oh\n      if: '\"a\" in side.stat' and yes": "`'\"a\" in side.stat and yes'`",
    "adjust: {bonus: {add: threat}}": "Add `during: save`, and write `save.threat`",
    "add: {fields: {character: {ticks: {type: map of number, default: 0}}}}": "`missing: 0`",
    "add: {rows: {save_result: {<-5: missed}}}": "Write `-6 or less`",
}


@pytest.mark.parametrize(("guess", "fix"), list(GUESSES.items()))
def test_a_first_guess_gets_its_fix(cli, guess, fix):
    Path("guess.yaml").write_text(f"format: 1\nmodule: guess\nfor: opposed 1\n{guess}\n")
    (problem,) = cli("check guess.yaml --json", 1).json["problems"]
    assert fix in problem["hint"]


def test_one_fault_in_many_of_a_rulesets_examples_is_told_once_with_its_fix(cli):
    Path("guess.yaml").write_text(
        "format: 1\nmodule: guess\nfor: opposed 1\nadd: {fields: {character: {ticks: map of number}}}\n"
        "after: {open_challenge: {if: a.ticks.won > 0, say: Again!}}\n"
    )
    out = cli("test guess.yaml").out
    assert "16 are now refused" in out
    assert "`missing: 0`" in out
