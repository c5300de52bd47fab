"""Keeping sheets and playing actions, through the command line."""

import os
from pathlib import Path

import pexpect
import pytest
from campaign_fixtures import edit, facts, keep_fixture, sheets  # noqa: F401


def test_an_action_tells_its_dice_outcome_and_changes(keep):
    assert keep("do gamble ada --dice 4").out == "total: d6 (4) + 1 = 5\nOutcome: won (total 5)\n  Ada.gold: 5 -> 7\n"
    played = keep("do gamble who=Ada --dice 6 --json").json
    assert (played["status"], played["outcome"], played["results"]) == ("done", "won", {"total": 7})
    assert [(one["sheet"], one["field"], one["before"], one["after"]) for one in played["changes"]] == [
        ("Ada", "gold", 7, 9)
    ]


def test_a_question_waits_and_blocks_other_changes(keep):
    question = keep("do gamble Ada --dice 1 --json", 3).json["question"]
    assert (question["to"], question["kind"], question["options"]) == ("Ada", "option", ["again", "quit"])
    for line in ("do wait", "set Ada gold=1", "add hero Bo", "remove Mog", "enable scars", "use", "undo", "redo"):
        assert "Try again? (again or quit)" in keep(line, 1).err
    assert "Did you mean `again`?" in keep("answer agian", 1).err
    assert keep("answer again --json", 3).json["question"]["kind"] == "dice"
    assert "can't show 7" in keep("answer 7", 1).err
    assert sheets(keep)["Ada"]["gold"] == 5
    assert keep("answer --dice 5 --json").json["outcome"] == "won"
    assert keep("log --json").json["entries"][0]["dice"] == [1, 5]


def test_a_question_shows_the_odds_of_its_options_on_a_terminal(keep, program):
    child = pexpect.spawn(program, ["do", "gamble", "Ada", "--dice", "1"], encoding="utf-8", timeout=60)
    child.expect(r"again.*67% won")
    child.expect(r"\[again\]: ")
    child.sendline("nonsense")
    child.expect("can't be `nonsense`")
    child.sendline("again")
    child.expect("Roll d6")
    child.sendline("6")
    child.expect("Ada.gold: 5 -> 7")
    child.expect(pexpect.EOF)
    assert child.wait() == 0


def test_ctrl_c_at_a_question_drops_the_action(keep, program):
    before = facts()
    child = pexpect.spawn(program, ["do", "trade", "Ada"], encoding="utf-8", timeout=60)
    child.expect("-3 to 3")
    child.sendintr()
    child.expect("Dropped trade")
    child.expect(pexpect.EOF)
    assert facts() == before


def test_a_negative_answer_is_not_an_option(keep):
    keep("do trade Ada", 3)
    assert "Ada.gold: 5 -> 4" in keep("answer -1").out


def test_cancel_drops_the_action(keep):
    before = facts()
    keep("do trade Ada", 3)
    assert "How much?" in keep("answer", 3).out
    keep("cancel")
    assert facts() == before
    assert "nothing to cancel" in keep("cancel", 1).err
    assert "No action is waiting" in keep("answer 1", 1).err


def test_real_dice_can_follow_rolled_ones(keep):
    seed = next(n for n in range(50) if keep(f"do gamble Mog --seed {n} --dry-run", None).status == 3)
    first = keep(f"do gamble Mog --seed {seed} --json", 3).json["dice"]
    assert keep("answer again --dice 6 --json").json["dice"] == [*first, 6]


def test_undo_rewinds_the_generator_and_a_dry_run_does_not_use_it(keep):
    keep("use --set die=d1000000")

    def roll(extra=""):
        return keep(f"do gamble Ada --always quit --json {extra}").json["dice"]

    peeked, first, second = roll("--dry-run"), roll(), roll()
    assert len({*peeked, *first, *second}) == 3
    keep("undo")
    keep("undo")
    assert [roll(), roll()] == [first, second]


def test_briefs_come_before_the_roll_but_never_make_a_script_wait(keep):
    assert "what the prize is" in keep("actions gamble").out
    assert "what the prize is" in keep("do gamble Ada --dry-run --dice 6").out
    assert "what the prize is" not in keep("do gamble Ada --dice 6").out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("do gambel Ada", "Did you mean `gamble`?"),
        ("do gamble Adda", "Did you mean `Ada`?"),
        ("do earn Ada amont=1", "Did you mean `amount`?"),
        ("do earn Ada -1", "0 or more"),
        ("do earn Ada 500", "0 to 100"),
        ("do gamble Ada --dice 7", "1 to 6"),
        ("do gamble Ada --dice 6,6", "Too many dice"),
        ("do gamble Ada --always agian", "Did you mean `again`?"),
        ("do beg Ada", "can't be played by itself"),
        ("add heor Bo", "Did you mean `hero`?"),
        ("add hero ADA", "already a sheet named Ada"),
        ("add pet Rex", "needs `owner`"),
        ("set Ada glod=1", "Did you mean `gold`?"),
        ("set Ada rich=yes", "worked out"),
        ("remove Realm", "can't be removed"),
        ("show Nobody", "no sheet `Nobody`"),
        ("enable scras", "Did you mean `scars`?"),
        ("disable scars", "isn't on"),
        ("use --set prise=1", "Did you mean `prize`?"),
        ("use --set prize=-1", "0 or more"),
        ("init . --rules keep", "already a campaign"),
        ("log --sheet Adda", "Did you mean `Ada`?"),
        ("log --action gambel", "Did you mean `gamble`?"),
        ("why 99999999999999999999999", "no entry"),
        ("undo", "nothing to undo"),
        ("redo", "nothing to redo"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(keep, line, message):
    before = Path("campaign.db").read_bytes(), Path("campaign.yaml").read_bytes()
    assert message in keep(line, 1).err
    refusal = keep(f"{line} --json", 1).json
    assert refusal["status"] == "refused" and message in refusal["reason"]
    assert (Path("campaign.db").read_bytes(), Path("campaign.yaml").read_bytes()) == before


def test_show_works_fields_out_and_honours_glance_and_hidden(keep):
    keep("enable purse")
    ada = sheets(keep)["Ada"]
    assert (ada["gold"], ada["rich"]) == (15, True) and "secret" not in ada
    assert "15  (base: 5)" in keep("show ada").out
    assert "gold: 15" in keep("show").out and "Rope" not in keep("show").out
    assert "secret" not in keep("set Ada secret=3").out


def test_removing_a_sheet_leaves_no_reference_to_it(keep):
    keep("add pet Rex owner=Ada")
    before = sheets(keep)
    assert "Rex.owner needs Ada" in keep("remove Ada", 1).err
    keep("remove Rex")
    keep("remove Ada")
    assert (sheets(keep)["Mog"]["rival"], sheets(keep)["Mog"]["friends"]) == (None, [])
    keep("undo")
    keep("undo")
    assert list(sheets(keep).items()) == list(before.items())


def test_names_stay_text(keep):
    name = "<b>*Zoë*</b> [x](y) {who} O'Hara\x1b[31m; DROP TABLE facts"
    keep(["add", "hero", name, "notes=none"])
    assert "{who}" in keep(["do", "earn", name.upper()]).out
    assert sheets(keep)[name]["notes"] == "none"
    assert "\x1b" not in keep("log").out + keep("show").out
    assert r"\<b\>\*Zoë\*\</b\> \[x\](y)" in keep("log --markdown").out
    assert len(keep(["log", "--sheet", name, "--json"]).json["entries"]) == 2


def test_roll_works_with_or_without_a_campaign(keep, tmp_path_factory, monkeypatch):
    before = facts()
    assert keep("roll 'die + edge(Ada)' --dice 3 --json").json["value"] == 4
    assert facts() == before
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    assert keep("roll -1 + 2d6 --dice 4,6 --json").json["value"] == 9
    assert keep("roll 4dF --dice -1,0,1,1").out.endswith("\n1\n")
    assert keep("roll 9d100 --seed 1").out == keep("roll 9d100 --seed 1").out
    assert "Too few dice" in keep("roll 2d6 --dice 4", 1).err
    assert "no campaign" in keep("show", 1).err


def test_a_campaign_is_found_from_below_or_by_name(keep, tmp_path, monkeypatch):
    monkeypatch.chdir("homebrew/keep")
    keep("do wait")
    monkeypatch.chdir(tmp_path.parent)
    assert keep(["-C", tmp_path.name, "show", "--json"]).json["sheets"]["Realm"]["day"] == 2


def test_a_failed_init_leaves_nothing_behind(cli):
    assert "Did you mean `pace`?" in cli("init deep/down --rules pase", 1).err
    assert os.listdir() == []


def test_rules_lists_what_is_to_be_had(keep):
    listing = keep("rules --json").json
    assert {unit["id"]: unit["in_force"] for unit in listing["rulesets"]}.items() >= {("keep", True), ("pace", False)}
    assert next(unit for unit in listing["modules"] if unit["id"] == "scars")["for"] == ["keep"]
    assert "die=d6" in keep("rules keep").out
    edit("homebrew/raid.yaml", "version: 1.0.0", "version: [")
    assert "raid" in keep("rules").out


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("do g", ["gamble"]),
        ("do earn ", ["Ada", "Mog", "who=", "amount="]),
        ("do earn who=m", ["who=Mog"]),
        ("do earn Ada ", ["amount="]),
        ("do nothing ", []),
        ("set Ada sk", ["skills.", "skills.luck="]),
        ("add p", ["pet"]),
        ("enable sc", ["scars"]),
    ],
)
def test_the_shell_completes_from_the_rules_in_force(keep, typed, offers, monkeypatch, capsys):
    monkeypatch.setenv("_HOUSERULE_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"houserule {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split(" "))))
    with pytest.raises(SystemExit):
        keep("")
    assert [line.partition(",")[2] for line in capsys.readouterr().out.split()] == offers
