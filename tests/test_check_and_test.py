"""What `check` and `test` take, and what they say."""

import signal
import subprocess
from itertools import takewhile
from pathlib import Path

import pytest

GAME = """\
format: 1
ruleset: game
settings: {target: 4}
sheets:
  hero: {fields: {luck: 1}}
actions:
  leap:
    takes: {who: hero}
    outcomes: [lands, falls]
    steps:
      - refuse: Too unlucky.
        if: who.luck < 0
      - roll: {total: d6 + who.luck}
      - outcome: lands if total >= target else falls
  rest:
    steps: {say: Time passes.}
cast:
  Ada: {is a: hero}
examples:
  A 3 is just enough:
    do: leap Ada
    dice: [3]
    outcome: lands
  A 6 is plenty:
    do: leap Ada
    dice: [6]
    outcome: lands
"""
HARDER = "adjust: {target: {add: 1}}\n"


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def module(path, body):
    write(f"{path}.yaml", f"format: 1\nmodule: {Path(path).name}\nfor: game 1\n{body}")


def found(ran):
    return [(problem["file"], problem["code"]) for problem in ran.json["problems"]]


@pytest.fixture(autouse=True)
def game(cli):
    write("game.yaml", GAME)


def test_a_problem_shows_its_place_line_marker_and_fix(cli):
    write("game.yaml", GAME.replace("d6 + who.luck", "d6 + who.lukc"))
    assert cli("check game.yaml", 1).out == (
        "game.yaml:13:32: error[unknown-name]: A hero has no `lukc`.\n"
        "   13 |       - roll: {total: d6 + who.lukc}\n"
        "      |                                ^^^^\n"
        "  hint: Did you mean `luck`?\n\n"
        "1 error. For an example, run `houserule explain unknown-name`.\n"
    )


def test_warnings_fail_only_when_strict(cli):
    write("game.yaml", GAME.replace("{target: 4}", "{target: 4, spare: 1}"))
    assert "1 warning." in cli("check game.yaml").out
    assert found(cli("check game.yaml --strict --json", 1)) == [("game.yaml", "unused")]


def test_a_valid_module_says_what_it_changes(cli):
    module("grim", "add: {fields: {hero: {scars: 0, fear: 0}}}\nremove: {actions: [rest]}\n" + HARDER)
    assert cli("check grim.yaml").out.splitlines() == [
        "grim 1.0.0: a module for game that",
        "  adds fields hero.scars and hero.fear",
        "  removes action rest",
        "  adjusts target",
        "No problems.",
    ]
    assert {"module": "grim", "change": "adjusts target"} in cli("check grim --json").json["changes"]


def test_one_bad_name_or_file_hides_nothing_in_the_others(cli):
    write("torn.yaml", "format: 1\nmodule: [torn\n")
    module("typo", "adjust: {targte: {add: 1}}\n")
    for name in ("one", "other"):
        module(name, "replace: {settings: {target: 5}}\n")
    assert found(cli("check torn.yaml lost.yaml typo.yaml one.yaml other.yaml --json", 1)) == [
        ("lost.yaml", "unreadable-file"),
        ("other.yaml", "conflicting-replacements"),
        ("torn.yaml", "bad-yaml"),
        ("typo.yaml", "unknown-name"),
    ]


def test_a_folder_of_modules_is_checked_one_by_one(cli):
    for name in ("one", "other"):
        module(f"ideas/{name}", "replace: {settings: {target: 5}}\n")
    module("ideas/typo", "adjust: {targte: {add: 1}}\n")
    assert found(cli("check ideas --json", 1)) == [("ideas/typo.yaml", "unknown-name")]


def test_a_rulesets_folder_includes_its_modules_and_any_file_stands_for_it(cli, monkeypatch):
    rules, _, examples = GAME.partition("examples:")
    Path("game.yaml").unlink()
    write("big/ruleset.yaml", rules)
    write("big/examples.yaml", f"examples:{examples}")
    module("big/modules/typo", "adjust: {targte: {add: 1}}\n")
    assert found(cli("check big --json", 1)) == [("big/modules/typo.yaml", "unknown-name")]
    assert "game 1.0.0" in cli("check big/examples.yaml").out
    monkeypatch.chdir("big/modules")
    assert found(cli("check typo.yaml --json", 1)) == [("typo.yaml", "unknown-name")]


def test_with_no_names_it_is_the_whole_campaign(cli, monkeypatch):
    cli("init camp --rules game.yaml")
    for name in ("one", "other"):
        module(f"camp/homebrew/{name}", "replace: {settings: {target: 5}}\n")
    assert "one 1.0.0" in cli("-C camp check").out
    module("camp/homebrew/typo", "adjust: {targte: {add: 1}}\n")
    write("camp/campaign.yaml", "format: 1\nrules: ../game.yaml\nmodules: [one, other]\n")
    monkeypatch.chdir("camp")
    assert found(cli("check --json", 1)) == [
        ("homebrew/other.yaml", "conflicting-replacements"),
        ("homebrew/typo.yaml", "unknown-name"),
    ]
    assert "one 1.0.0" in cli("check one").out
    Path("campaign.yaml").unlink()
    assert found(cli("check --json", 1))[0] == ("campaign.yaml", "unreadable-file")


@pytest.mark.parametrize("command", ["check", "test"])
def test_with_no_campaign_it_is_the_current_folder(cli, command):
    assert cli(command).out.startswith("game")
    Path("game.yaml").unlink()
    assert "no rule file" in cli(command, 2).err


def test_a_test_of_a_sheet_called_by_name_shows_that_a_field_is_there(cli):
    scene = "add: {sheets: {scene: {only one: Scene, fields: {timer: optional number}}}}"
    module("timed", f"{scene}\nafter: {{rest: {{if: Scene.timer is not none, decrease: Scene.timer}}}}\n")
    cli("check timed.yaml --strict")


def test_a_module_may_give_a_choice_another_type(cli):
    write("game.yaml", GAME.replace("{luck: 1}", "{luck: 1, rank: {one of: [low, high], default: low}}"))
    module("ranked", "replace: {fields: {hero: {rank: {type: number, default: 3}}}}\n")
    cli("init camp --rules game.yaml --with ranked.yaml --sample")
    assert cli("-C camp show --json").json["sheets"]["Ada"]["rank"] == 3


def test_a_modules_examples_do_not_bind_other_modules(cli):
    module("alone", "remove: {cast: [Ada]}\n")
    module("harder", f"{HARDER}examples: {{Hard: {{do: leap Ada, dice: [3], outcome: falls}}}}\n")
    assert "fit together" in cli("check alone.yaml harder.yaml").out
    cli("init camp --rules game.yaml --with alone.yaml --with harder.yaml")


def test_watch_checks_again_on_saving(program):
    def until_watching():
        return "".join(takewhile(lambda line: not line.startswith("Watching"), watching.stdout))

    with subprocess.Popen([program, "check", "game.yaml", "--watch"], stdout=subprocess.PIPE, text=True) as watching:
        try:
            assert "No problems." in until_watching()
            write("saving.tmp", GAME.replace("who.luck <", "who.lukc <"))
            Path("game.yaml").unlink()
            assert "There is no file" in until_watching()
            Path("saving.tmp").rename("game.yaml")
            assert "Did you mean `luck`?" in until_watching()
        finally:
            watching.send_signal(signal.SIGINT)
    assert watching.returncode == 1


def test_a_failed_example_shows_expected_beside_actual(cli):
    write("game.yaml", GAME.replace("[3]", "[2]"))
    shown = cli("test game.yaml", 1).out
    assert "Failed: A 3 is just enough (game.yaml:21)\n    the outcome: expected lands, actual falls\n" in shown
    report = cli("test game.yaml --json", 1).json
    assert (report["passed"], report["failed"]) == (1, 1)
    assert report["failures"][0]["mismatches"] == [{"what": "the outcome", "expected": "lands", "actual": "falls"}]


def test_it_lists_what_no_example_reaches(cli):
    assert cli("test game.yaml").out.splitlines() == [
        "game: 2 passed, 0 failed.",
        "  No example reaches:",
        "    game.yaml:9: the outcome falls of leap",
        "    game.yaml:11: the step `refuse: Too unlucky.`",
        "    game.yaml:15: the action rest",
    ]
    assert [one["kind"] for one in cli("test game.yaml --json").json["unreached"]] == ["outcome", "step", "action"]


def test_examples_that_a_module_changes_are_no_failure(cli):
    module("harder", HARDER)
    assert cli("test harder.yaml").out.splitlines() == [
        "harder on game: no examples to run. Write some under `examples`.",
        "  It changes 1 of the 2 examples of game. See that you meant to:",
        "    A 3 is just enough (game.yaml:21)",
        "      the outcome: without it lands, with it falls",
    ]
    assert [one["example"] for one in cli("test harder.yaml --json").json["changed"]] == ["A 3 is just enough"]


def test_an_example_that_fails_anyway_is_not_the_modules_doing(cli):
    write("game.yaml", GAME.replace("[3]", "[1]"))
    module("harder", HARDER)
    assert cli("test harder.yaml --json").json["changed"] == []


def test_rules_with_errors_fail_without_hiding_the_others(cli):
    module("typo", "adjust: {targte: {add: 1}}\n")
    report = cli("test game.yaml typo.yaml --json", 1)
    assert report.json["passed"] == 2 and found(report) == [("typo.yaml", "unknown-name")]
