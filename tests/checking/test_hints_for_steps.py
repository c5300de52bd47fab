"""Hints that say what to write in place of a step that is wrong."""

from pathlib import Path

import pytest

GAME = """\
format: 2
ruleset: game
version: 1.0.0
sheets:
  hero: {fields: {gear: list of text}}
actions:
  toss:
    takes: {who: hero}
    steps:
      - roll: {far: d6}
      - say: "{who} throws it {far} yards."
  rest: {steps: {say: Time passes.}}
"""


def hints(cli, body, status=1):
    Path("game.yaml").write_text(GAME)
    Path("rule.yaml").write_text(f"format: 2\nmodule: rule\nfor: game 1\n{body}\n")
    return {one["hint"] for one in cli("check rule.yaml --json", status).json["problems"]}


@pytest.mark.parametrize(
    ("wrong", "right", "rest"),
    [
        ("remove: spear", 'remove: "spear"', "from: who.gear"),
        ("add: bag of holding", 'add: "bag of holding"', "to: who.gear"),
        ('add: [rope, "oil", torch]', 'add: ["rope", "oil", "torch"]', "to: who.gear"),
        ("move: spear", 'move: "spear"', "from: who.gear, to: who.gear"),
    ],
)
def test_a_text_without_quotes_is_shown_with_them(cli, wrong, right, rest):
    assert hints(cli, f"after: {{toss: {{{wrong}, {rest}}}}}") == {f"Text needs quotes: write `{right}`."}
    assert hints(cli, f"after: {{toss: {{{right}, {rest}}}}}", 0) == set()


def test_a_near_name_is_still_offered_first(cli):
    hint = 'Did you mean `who`? If it is text, it needs quotes: write `add: "whom"`.'
    assert hints(cli, "after: {toss: {add: whom, to: who.gear}}") == {hint}


@pytest.mark.parametrize(
    ("action", "named"), [("toss", "The steps that can be named are far."), ("rest", "None of its steps can be named.")]
)
def test_a_step_with_no_name_is_replaced_with_its_whole_action(cli, action, named):
    (hint,) = hints(cli, f"replace: {{steps: {{{action}.say: {{say: Hup.}}}}}}")
    assert hint.startswith(named) and f"`replace: {{steps: {{{action}: [...]}}}}`" in hint
    assert hints(cli, f"replace: {{steps: {{{action}: [{{say: Hup.}}]}}}}", 0) == set()


def test_a_misspelt_step_only_gets_its_spelling(cli):
    assert hints(cli, "after: {toss.farr: {say: Hup.}}") == {"Did you mean `far`?"}
