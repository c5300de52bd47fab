"""Uses that cut across several parts."""

import json
from pathlib import Path

import pytest

from houserule.loading.rules import load_rules

GAME = """
format: 1
ruleset: game
sheets:
  hero:
    fields:
      pals: list of hero
      owes: {type: map of number, missing: 0}
      popular: {is: count(self.pals) > 1}
actions:
  recruit:
    takes: {name: text}
    steps: [{create: hero, named: name}]
  borrow:
    takes: {who: hero, lender: hero}
    steps:
      - increase: who.owes[lender]
  share:
    outcomes: [shared]
    steps: [{roll: {guests: d6 - 1}}, {say: "{6 / guests} each"}, {outcome: shared}]
cast:
  Ann: {is a: hero}
  St. John, the Elder: {is a: hero}
"""


@pytest.fixture
def game(cli):
    Path("game.yaml").write_text(GAME)
    cli("init . --rules game.yaml --sample")
    return lambda: cli("show --json").json["sheets"]


def test_a_sheet_with_a_derived_field_can_be_created(cli, game):
    cli("do recruit Bo")
    assert game()["Bo"]["popular"] is False


def test_a_name_with_a_comma_or_a_dot_can_be_typed_back(cli, game):
    cli("set Ann 'pals=Ann, st. john, the elder'")
    cli("do borrow Ann 'St. John, the Elder'")
    cli("set Ann 'owes.St. John, the Elder=4'")
    assert (game()["Ann"]["pals"], game()["Ann"]["owes"]) == (
        ["Ann", "St. John, the Elder"],
        {"St. John, the Elder": 4},
    )
    assert "dot" in cli("set Ann owes.Ann.more=1", 1).err


@pytest.mark.parametrize("command", ["do share --dice 1", "odds share", "simulate share --runs 100 --seed 1"])
def test_a_story_that_goes_wrong_does_so_under_every_driver(cli, game, command):
    assert "divided by 0" in cli(command, 1).err


@pytest.mark.parametrize(("ruleset", "action"), [("opposed", "race"), ("opposed", "save"), ("d20", "contest")])
def test_an_action_can_be_removed_and_its_table_left(tmp_path, ruleset, action):
    module = tmp_path / "less.yaml"
    module.write_text(json.dumps({"format": 1, "module": "less", "for": ruleset, "remove": {"actions": [action]}}))
    assert action not in load_rules(ruleset, [module]).program.actions


@pytest.mark.parametrize(
    ("ahead", "answer", "outcome"),
    [(1, "reroll", "b_flinches"), (9, "reroll --dice 1", "b_flinches"), (3, "back_down", "b_backs_down")],
)
def test_a_die_given_ahead_is_used_if_it_fits_and_never_blocks_the_answer(cli, ahead, answer, outcome):
    cli("init . --rules opposed --sample")
    cli(f"do flinch Ines strong Corvin strong --dice 4,2,{ahead}", 3)
    cli("answer --dice 9", 1)
    cli("answer back_down --dice 5", 1)
    assert cli(f"answer {answer} --json").json["outcome"] == outcome


def test_a_campaign_folder_that_is_not_there_is_never_ignored(cli):
    assert "nowhere" in cli("-C nowhere roll d6", 1).err


@pytest.mark.parametrize(
    ("always", "status", "told"),
    [
        ("buys=trade", 0, "1 passed"),
        ("buys=trdae", 1, "Did you mean `trade`?"),
        ("sells=trade", 1, "no option `sells=trade`"),
    ],
)
def test_an_example_can_pick_a_declared_option_for_one_question(cli, always, status, told):
    question = {"ask": "buys", "to": "GM", "options": {"keep": "Keep it.", "trade": "Trade it."}}
    actions = {"bargain": {"results": {"buys": "The answer."}, "steps": [question]}}
    examples = {"A trade": {"do": "bargain", "always": always, "results": {"buys": "trade"}}}
    Path("shop.json").write_text(json.dumps({"format": 1, "ruleset": "shop", "actions": actions, "examples": examples}))
    assert told in cli("test shop.json", status).text
