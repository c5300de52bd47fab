"""Changing a campaign's rules, and files that drift from them."""

import shutil
from pathlib import Path

import pexpect
import pytest
from campaign_fixtures import edit, facts, keep_fixture, sheets  # noqa: F401

from houserule.loading import shelf


def test_pace_then_opposed_then_pace_gives_the_same_sheets(cli):
    cli("init . --rules pace --with wounds-baseline --sample")
    cli("add pc Zed descriptors.Bold=3 descriptors.Sly=4 pips=5 wounds=2")
    cli("set GM pips=3")
    before = cli("show --json").json
    assert "GM\n    the whole sheet lies dormant" in cli("use opposed").out
    cli("set Zed stats.strong=1")
    cli("do save Zed strong")
    cli("use pace --with wounds-baseline")
    assert cli("show --json").json == before
    cli("disable wounds-baseline")
    assert "wounds" not in sheets(cli)["Zed"]
    cli("enable wounds-baseline")
    assert cli("show --json").json == before
    cli("use opposed")
    assert sheets(cli)["Zed"]["stats"] == {"strong": 1}


def test_all_that_a_module_brought_lies_dormant_and_returns(keep):
    keep("use --with scars --set scar_cost=2")
    keep("add ghost Boo gold=3")
    keep("set Ada scars=2 gold=500 knacks=scowl,beg friends=Boo,Mog rival=Boo pack=Rope:1:yes")
    before = keep("show --json").json
    keep("disable scars")
    ada = sheets(keep)["Ada"]
    assert (ada["gold"], ada["knacks"], ada["friends"], ada["rival"]) == (100, ["beg"], ["Mog"], None)
    assert ada["pack"] == [{"name": "Rope", "weight": 1}]
    assert "Boo" not in sheets(keep) and "scars: 2" in keep("show --dormant").out
    assert "dormant" in keep("add hero boo", 1).err
    keep("use raid")
    keep("use keep")
    keep("enable scars")
    assert keep("show --json").json == before


def test_what_changes_meanwhile_is_kept_beside_what_returns(keep):
    keep("enable scars")
    keep("set Ada gold=500 knacks=scowl,beg pack=Rope:1:yes,Lamp:1:yes")
    keep("disable scars")
    keep("set Ada gold=7 knacks=none pack=Rope:3,Map")
    keep("enable scars")
    ada = sheets(keep)["Ada"]
    assert (ada["gold"], ada["knacks"]) == (7, ["scowl"])
    assert [tuple(item.values()) for item in ada["pack"]] == [("Rope", 3, True), ("Map", 1, False)]


def test_a_ruleset_takes_in_anothers_sheets(keep):
    fates = {fate["sheet"]: fate for fate in keep("use raid --kind Mog=beast --json").json["sheets"]}
    assert sheets(keep) == {"Ada": {"gold": 5, "skills": ["luck"], "might": 1}, "Mog": {"notes": "", "legs": None}}
    assert fates["Mog"]["unfilled"] == ["legs"] and fates["Realm"]["kind"] is None
    keep("set Ada gold=9 might=4")
    keep("use keep")
    assert (sheets(keep)["Ada"]["gold"], sheets(keep)["Ada"]["skills"]) == (9, {"luck": 1})
    keep("use raid")
    assert sheets(keep)["Ada"]["might"] == 4


def test_a_kind_that_nobody_picked_is_told_and_can_be_changed(keep):
    assert "Mog could be beast instead: houserule use --kind Mog=beast" in keep("use raid").out
    assert "To fill in: houserule set Mog legs=..." in keep("use --kind Mog=beast").out
    assert keep("show --json").json["kinds"]["Mog"] == "beast"


def test_on_a_terminal_the_gm_is_asked_for_each_kind(keep, program):
    child = pexpect.spawn(program, ["use", "raid"], encoding="utf-8", timeout=60)
    child.expect("Is Mog of the kind raider or beast")
    child.sendline("baest")
    child.expect("Did you mean `beast`")
    child.sendline("beast")
    child.expect(pexpect.EOF)
    assert keep("show --json").json["kinds"] == {"Ada": "raider", "Mog": "beast"}


def test_a_conversion_that_fails_is_told_and_loses_nothing(keep):
    edit("homebrew/raid.yaml", "might: 0", "might: {default: 0, max: 0}")
    assert "failed, and was left out" in keep("use raid").out
    keep("use keep")
    assert sheets(keep)["Ada"]["skills"] == {"luck": 1}


@pytest.mark.parametrize("is_off_meanwhile", [False, True])
def test_a_new_version_says_how_its_fields_carry_over(keep, is_off_meanwhile):
    module = Path("homebrew/luck.yaml")
    heading = "format: 1\nmodule: luck\nfor: keep 1\n"
    module.write_text(heading + "version: 1.0.0\nadd: {fields: {hero: {charms: 0}}}\n")
    keep("enable luck")
    keep("set Ada charms=3")
    if is_off_meanwhile:
        keep("disable luck")
    module.write_text(
        heading + "version: 2.0.0\nadd: {fields: {hero: {fate: 0}}}\nconversions:\n"
        "  fate: {from: luck 1, of: hero, to: hero, takes: {charms: number}, steps: {set: {self.fate: charms * 2}}}\n"
    )
    assert "converted: fate" in keep("enable luck" if is_off_meanwhile else "use").out
    assert sheets(keep)["Ada"]["fate"] == 6
    keep("set Ada fate=1")
    keep("enable scars")
    assert sheets(keep)["Ada"]["fate"] == 1


def test_a_dry_run_shows_the_switch_and_stores_nothing(keep):
    before = facts(), Path("campaign.yaml").read_text()
    assert "Ada\n    hero -> raider" in keep("use raid --dry-run").out
    assert (facts(), Path("campaign.yaml").read_text()) == before


def test_a_needed_module_comes_and_goes_with_the_one_that_needs_it(keep):
    keep("enable purse")
    assert keep("show --json").json["modules"] == ["scars", "purse"]
    assert "needed by purse" in keep("disable scars", 1).err
    keep("disable purse")
    assert keep("show --json").json["modules"] == []


def test_changing_a_number_in_a_copy_of_a_ruleset_changes_play(cli):
    shutil.copytree(shelf.SHIPPED / "opposed", "mine")
    cli("init game --rules ./mine")
    cli("-C game add character Ines stats.strong=0")
    save = "-C game do save Ines strong --dice 8,1 --json"
    assert "can't show 8" in cli(save, 1).json["reason"]
    edit(next(file for file in Path("mine").glob("*.yaml") if "default: d6" in file.read_text()), "d6", "d8")
    cli(save, 1)
    cli("-C game use")
    assert cli(save).json["results"]["win"] == 7


@pytest.mark.parametrize(
    ("spoil", "note", "adoptable"),
    [
        (lambda: edit("homebrew/keep/ruleset.yaml", "default: 2", "default: 3"), "ruleset.yaml has changed", True),
        (lambda: edit("homebrew/keep/ruleset.yaml", "who.gold", "who.glod"), "ruleset.yaml has changed", False),
        (lambda: shutil.rmtree("homebrew"), "ruleset.yaml is gone", False),
        (lambda: Path("campaign.yaml").unlink(), "campaign.yaml is gone", True),
        (lambda: Path("campaign.yaml").write_text("rules: ["), "campaign.yaml has a mistake on line", False),
        (lambda: edit("campaign.yaml", "format: 1", "format: 2"), "format 2", False),
        (lambda: edit("campaign.yaml", "[]", "[scars]"), "changes the modules from none to scars", True),
        (lambda: edit("campaign.yaml", "{}", "{prize: 3}"), "changes the setting of prize", True),
        (lambda: edit("campaign.yaml", "{}", "{prise: 3}"), "Did you mean `prize`?", False),
    ],
)
def test_play_goes_on_whatever_happens_to_the_files(keep, spoil, note, adoptable):
    spoil()
    played = keep("do gamble Ada --dice 6")
    assert "Ada.gold: 5 -> 7" in played.out and note in played.err
    before = facts()
    keep("use", 0 if adoptable else 1)
    assert bool(keep("show --json").json["drift"]) != adoptable
    assert adoptable or facts() == before


def test_an_upgrade_of_a_shipped_ruleset_waits_to_be_adopted(cli, tmp_path, monkeypatch):
    cli("init game --rules opposed")
    shutil.copytree(shelf.SHIPPED / "opposed", "shipped/opposed")
    edit("shipped/opposed/ruleset.yaml", "version: 1.0.0", "version: 1.1.0")
    monkeypatch.setattr(shelf, "SHIPPED", tmp_path / "shipped")
    assert "ships a different opposed" in cli("-C game show").err
    assert "from version 1.0.0 to 1.1.0" in cli("-C game use").out
    assert not cli("-C game show").err


def test_a_module_can_be_turned_off_when_its_file_is_gone(keep):
    keep("enable scars")
    shutil.rmtree("homebrew")
    keep("disable scars")
    keep("undo")
    assert "scars" in sheets(keep)["Ada"]


def test_a_mistake_in_campaign_yaml_is_shown_at_its_line(keep):
    Path("campaign.yaml").write_text("format: 1\nrules: keep\nmodules:\n  - scras\n")
    [problem] = keep("use --json", 1).json["problems"]
    assert (problem["file"], problem["line"]) == ("campaign.yaml", 4) and "`scars`" in problem["hint"]


COMMENTED = """\
# Our Tuesday game
format: 1
rules: keep   # for now
modules:      # voted on
    # the first we tried
    - scars  # Bo's idea

# numbers
settings:
    prize: 3 # was too mean
# the end
"""


def test_commands_keep_the_comments_in_campaign_yaml(keep):
    Path("campaign.yaml").write_text(COMMENTED)
    keep("use")
    assert Path("campaign.yaml").read_text() == COMMENTED
    keep("use --set prize=4 --set die=2d6+1 --with purse")
    assert Path("campaign.yaml").read_text() == COMMENTED.replace("idea\n", "idea\n    - purse\n").replace(
        "3 # was too mean", "4 # was too mean\n    die: 2d6 + 1"
    )
    keep("undo")
    assert Path("campaign.yaml").read_text() == COMMENTED
    assert not keep("use raid").err
    text = Path("campaign.yaml").read_text()
    assert all(line.partition("#")[2] in text for line in COMMENTED.splitlines())


@pytest.mark.parametrize(
    "content",
    [
        b'{"format": 1, "rules": "keep"} # note',
        "---\r\nformat: 1\r\nrules: 'keep' # note\r\nmodules:\r\n...".encode("utf-16"),
        b"format: 1\nmodules: [\n  # note\n]\nrules:\n  keep",
    ],
)
def test_any_layout_of_campaign_yaml_can_be_rewritten(keep, content):
    Path("campaign.yaml").write_bytes(content)
    assert not keep("show").err
    assert not keep("enable scars").err
    assert "# note" in Path("campaign.yaml").read_text()


def test_enable_neither_adopts_nor_overwrites_other_edits(keep):
    edit("campaign.yaml", "{}", "{prize: 9}")
    assert "changes the setting of prize" in keep("enable scars").err
    assert keep("show --json").json["settings"] == {}
    keep("use")
    assert (keep("show --json").json["settings"], keep("show --json").json["modules"]) == ({"prize": 9}, ["scars"])


def test_a_folder_with_only_its_files_can_start_afresh(keep):
    keep("enable scars")
    Path("campaign.db").unlink()
    assert "is missing" in keep("show", 1).err
    assert keep("init . --json").json["modules"] == ["scars"]
