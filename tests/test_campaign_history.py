"""log, why, undo, redo, export and import."""

import json
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from campaign_fixtures import GAMES, facts, keep_fixture, sheets, start_keep  # noqa: F401
from hypothesis import given, settings
from hypothesis import strategies as st

import houserule
from houserule import Campaign, Refusal


def titles(cli, options=""):
    return [entry["title"] for entry in cli(f"log --json {options}").json["entries"]]


def test_the_log_is_filtered_and_outlives_its_rules(keep):
    for line in ("do earn Ada 2", "do gamble Mog --dice 1 --answer quit", "do wait", "remove Mog", "use raid"):
        keep(line)
    shutil.rmtree("homebrew")
    assert titles(keep, "--sheet mog") == ["gamble who=Mog", "remove Mog"]
    assert titles(keep, "--action earn") == ["earn who=Ada amount=2"]
    assert titles(keep, "--last 1") == ["use raid"]
    assert "Ada earns 2.\n\n- Ada.gold: 5 → 7" in keep("log --markdown").out
    assert "Mog: Try again? quit" in keep("log").out


def test_undo_and_redo_cross_a_switch(keep):
    states = [(facts(), Path("campaign.yaml").read_text())]
    for line in ("add hero Bo", "set Bo gold=3", "enable scars", "use raid", "do loot Bo", "remove Ada"):
        keep(line)
        states.append((facts(), Path("campaign.yaml").read_text()))
    for command, expected in [*(("undo", one) for one in states[-2::-1]), *(("redo", one) for one in states[1:])]:
        keep(command)
        assert (facts(), Path("campaign.yaml").read_text()) == expected


def test_an_undone_entry_is_kept_after_something_else_is_done(keep):
    keep("do earn Ada")
    keep("undo")
    keep("do wait")
    keep("redo", 1)
    assert titles(keep) == ["wait"]
    assert "#1 earn who=Ada (undone)" in keep("log --undone").out


def test_why_goes_down_to_dice_fields_and_adjustments(keep):
    keep("enable scars")
    keep("set Ada scars=2")
    keep("do gamble Ada --dice 6")
    keep("use raid")
    lines = keep("why 3").out.splitlines()
    at = (GAMES / "keep/modules/scars.yaml").read_text().splitlines().index("    - subtract: 1") + 1
    assert any("the dice showed 6" in line for line in lines)
    assert any("Ada.scars = 2" in line for line in lines)
    assert any("subtract 2" in line and "[scars, homebrew/keep/modules/scars.yaml:" in line for line in lines)
    assert any("not counted: subtract 1" in line and "stack" in line and f"yaml:{at}]" in line for line in lines)
    assert "ignored" in {node["kind"] for node in keep("why 3 --json").json["nodes"]}
    assert "use raid" in keep("why").out


def _random_step(campaign, random):
    name = random.choice([*campaign.sheets, "Bo"])
    steps = [
        lambda: campaign.do("gamble", {"who": name}, always=["again"]),
        lambda: campaign.do("loot", {"who": name}),
        lambda: campaign.add(random.choice(["hero", "ghost", "raider"]), f"N{random.randrange(4)}"),
        lambda: campaign.set(name, {"gold": random.randrange(200), "rival": random.choice([*campaign.sheets])}),
        lambda: campaign.set(name, {"knacks": ["scowl", "beg"], "scars": 1}),
        lambda: campaign.remove(name),
        lambda: campaign.switch(lambda rules: rules.using(random.choice(["keep", "raid"]), (), {}), {}),
        lambda: campaign.switch(lambda rules: rules.using("keep", ["scars"], {}), {}),
        lambda: campaign.switch(lambda rules: rules.disabling("scars"), {}),
        campaign.undo,
        campaign.redo,
    ]
    with suppress(Refusal, IndexError):
        random.choice(steps)()


@settings(max_examples=12)
@given(st.integers(0, 10**6))
def test_random_play_switches_and_undos_return_to_the_start(seed):
    random = Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        start_keep(folder)
        start = facts(folder), Path(folder, "campaign.yaml").read_text()
        with Campaign.open(folder) as campaign:
            for _ in range(30):
                _random_step(campaign, random)
            # A trip to other rules and back changes nothing either.
            ruleset, modules, before = campaign.rules.ruleset, campaign.rules.modules, campaign.show()
            for stop in (("raid", ()), ("keep", ()), (ruleset, modules)):
                campaign.switch(lambda rules, stop=stop: rules.using(*stop, {}), {})
            assert {name: campaign.show()[name] for name in before} == before
            for _ in campaign.log():
                campaign.undo()
        assert (facts(folder), Path(folder, "campaign.yaml").read_text()) == start


def test_an_export_carries_the_whole_campaign(keep):
    Path("homebrew/map.png").write_bytes(b"\x89PNG\xff\x00")
    for line in ("enable scars", "set Ada scars=1", "do gamble Ada --dice 6", "disable scars", "do wait", "undo"):
        keep(line)
    keep("do trade Ada", 3)
    keep("export all.json")
    keep("import all.json copy")
    assert facts("copy") == facts()
    for line in ("log --undone", "why 3", "show", "cancel", "redo", "enable scars", "do gamble Ada --always again"):
        assert keep(f"-C copy {line}") == keep(line)
    assert Path("copy/homebrew/map.png").read_bytes() == b"\x89PNG\xff\x00"


def test_rules_from_outside_the_folder_travel_too(cli):
    shutil.copytree(GAMES, "elsewhere")
    cli("init game --rules elsewhere/keep --with elsewhere/keep/modules/purse.yaml --sample")
    cli("-C game use elsewhere/raid.yaml")
    cli("-C game undo")
    assert not cli("-C game export all.json").err
    shutil.rmtree("elsewhere")
    cli("import all.json copy")
    assert "in force already" in cli("-C copy use").out
    assert cli("-C copy show --json").json["modules"] == ["scars", "purse"]


def test_neither_export_nor_import_overwrites_anything(keep):
    assert "isn't an export" in keep("export campaign.db", 1).err
    keep("export all.json")
    keep("export all.json")
    assert "isn't empty" in keep("import all.json homebrew", 1).err


@pytest.mark.parametrize(
    "name", ["../out.txt", "homebrew/../../out.txt", "homebrew/..\\out.txt", "campaign.db", "homebrew/.git/config"]
)
def test_an_import_writes_nothing_outside_homebrew(keep, name):
    keep("export all.json")
    export = json.loads(Path("all.json").read_text())
    export["files"][name] = {"text": "x"}
    Path("all.json").write_text(json.dumps(export))
    before = sorted(os.listdir())
    assert "outside homebrew" in keep("import all.json copy", 1).err
    assert sorted(os.listdir()) == before


def test_an_export_does_not_follow_a_link_out_of_homebrew(keep):
    Path("private.txt").write_text("private words")
    Path("homebrew/link.txt").symlink_to("../private.txt")
    assert "homebrew/link.txt" in keep("export all.json").out
    assert "private words" not in Path("all.json").read_text()


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


def test_a_damaged_export_is_refused_or_else_works(keep):
    for line in ("enable scars", "do gamble Ada --dice 6", "disable scars"):
        keep(line)
    keep("export all.json")
    text, random, refused = Path("all.json").read_text(), Random(1), 0
    for content, message in ((text[:-40], "isn't a whole export"), ("[]", "isn't an exported"), ("[" * 10**5, "deep")):
        Path("bad.json").write_text(content)
        assert message in keep("import bad.json copy", 1).err
    Path("bad.json").write_text(text.replace('"houserule_campaign": 1', '"houserule_campaign": 2'))
    assert "Upgrade" in keep("import bad.json copy", 1).err
    for attempt in range(60):
        export = json.loads(text)
        owner, key = random.choice(list(_places(export)))
        owner[key] = random.choice([None, -1, "x", [], {}, [[]], 10**30])
        Path("bad.json").write_text(json.dumps(export))
        if keep(f"import bad.json copy{attempt}", None).status:
            refused += 1
            assert not Path(f"copy{attempt}").exists()
            continue
        for line in ("show", "log --markdown", "why 2", "undo", "show --dormant", "use raid"):
            assert keep(f"-C copy{attempt} {line}", None).status in (0, 1)
    assert refused > 20


def test_the_python_api_plays_a_campaign(tmp_path):
    start_keep(tmp_path)
    with houserule.Campaign.open(tmp_path) as campaign:
        campaign.add("hero", "Bo", {"skills": {"luck": 1}, "friends": ["Ada"]})
        play = campaign.do("gamble", {"who": "Bo"}, dice=[1])
        assert (play.status, play.question.options) == ("waiting", ("again", "quit"))
    with houserule.Campaign.open(tmp_path) as campaign:
        assert campaign.waiting == play
        with pytest.raises(houserule.Refusal):
            campaign.answer("maybe")
        assert campaign.answer("again", dice=[5]).outcome == "won"
        assert campaign.show()["Bo"]["gold"] == 2
    assert all(getattr(houserule, name).__name__ == name for name in houserule.__all__)
