"""What the examples of the dice games can't show: sheets that come from Pace, and how play reads."""

from pathlib import Path

import pytest

GAMES = ["dice-pool", "fudge", "d20", "roll-under"]


@pytest.fixture
def pace(cli):
    cli("init . --rules pace --set scene_escrow=yes")
    cli("add pc Ines descriptors.Dashing=3 descriptors.Duelist=4 pips=1 notes=Rapier")
    cli("add npc Corvin descriptors.Vicious=3")
    cli("do contest a=Ines a_descriptor=Duelist a_spend=3 b=Corvin b_descriptor=Vicious")
    return cli


def test_descriptors_become_pools(pace):
    pace("use dice-pool")
    sheets = pace("show --json").json["sheets"]
    assert sheets["Ines"] == {"pools": {"Dashing": 3, "Duelist": 4}, "notes": "Rapier"}
    assert sheets["Corvin"]["pools"] == {"Vicious": 3}
    assert pace("odds check Ines Duelist --json").json["outcomes"]["success"] == "15/16"


def test_blots_and_escrow_carry_over_from_pace(pace):
    pace("use dice-pool --with dice-pool-pips")
    pace("do end_scene")
    sheets = pace("show --json").json["sheets"]
    assert (sheets["GM"]["pips"], sheets["Ines"]["pips"], sheets["Ines"]["blots"]) == (2, 0, 1)


def test_going_back_to_pace_loses_nothing(pace):
    before = pace("show --json").json["sheets"]
    pace("use dice-pool --with dice-pool-pips")
    pace("use pace")
    assert pace("show --json").json["sheets"] == before


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_with_dice_know_nothing_of_pips(cli, game):
    assert "pip" not in cli(f"book --format md --rules {game}").out.lower()


def test_real_dice_are_asked_of_their_owner(cli):
    cli("init . --rules d20 --sample")
    assert "Warden: Roll d20" in cli("do contest a=Ada b=Warden --dice 7", 3).out


def test_why_credits_a_replaced_formula_to_its_module(cli):
    cli("init . --rules d20 --with d20-pips --sample")
    cli("do check Ada")
    assert "d20-pips" in next(line for line in cli("why").out.splitlines() if "par = 10" in line)


def test_odds_keep_answers_that_are_lists_from_running_together(cli):
    recipe = Path(__file__).parents[1] / "docs/cookbook/reroll-chosen-dice.yaml"
    assert "`unwanted` is answered in several ways" in cli(["odds", "try", "Ada", "--rules", str(recipe)]).out
