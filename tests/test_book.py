"""The rulebook, in both formats."""

import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
RULESETS = sorted(path.parent for path in ROOT.glob("rulesets/*/ruleset.yaml"))
RECIPES = [path for path in sorted(ROOT.glob("docs/cookbook/*.yaml")) if "\nruleset:" in path.read_text("utf-8")]
HEADING = "format: 1\nversion: 1.0.0\n"
GAME = """
ruleset: duel
title: Duel
credit: By a friend.
settings:
  good_hit: {default: 3, about: The least margin of a good hit.}
sheets:
  fighter:
    fields:
      skills: {type: map of number, missing: 0}
      hit_points: {default: 6, min: 0, clamp: yes}
      is_ready: yes
cast:
  Ada: {is a: fighter, skills: {swords: 1}}
  Ogre: {is a: fighter}
formulas:
  attack_bonus: {takes: {who: fighter}, is: who.skills.swords}
tables:
  blow: {rows: {good_hit or more: good, 0 to good_hit - 1: glancing, -1 or less: miss}}
  loot: {dice: 2d6, type: text, rows: {2-6: nothing, otherwise: "{d4} coins"}}
actions:
  strike:
    takes: {who: fighter, foe: fighter, edge: {default: 0, min: -2, max: 2}}
    outcomes: {good: A telling blow., glancing: A scratch., miss: Nothing.}
    steps:
      - {refuse: Not yet., if: not who.is_ready or foe.hit_points <= 0}
      - roll: {attack: d6 + attack_bonus(who), defence: d6}
      - outcome: blow(attack - defence)
      - {decrease: foe.hit_points, if: outcome != miss}
  rummage:
    steps:
      - roll:
          best: max(d6, d8) if good_hit > 1 else 0
          found: loot
          victim: random(every(fighter))
          each_roll: "[d4 for one in every(fighter) if one.is_ready]"
      - say: "{best} {found} {victim} {each_roll}"
  burst:
    results: {total: The roll.}
    steps: [roll: {total: d6 explode}]
  avalanche:
    results: {total: The roll.}
    steps: [roll: {total: 900d900 keep highest 450}]
principles:
  stays_up: {about: Nobody starts down., of: fighter, at creation: yes, holds: self.hit_points > 0}
"""
MODULE = """
module: grit
title: True Grit
for: duel 1
add:
  fields: {fighter: {scars: 0}}
adjust:
  attack_bonus: [subtract: who.scars]
replace:
  steps: {strike.defence: [roll: {defence: d6 - foe.scars}]}
remove:
  inputs: [strike.edge]
  principles: [stays_up]
after:
  strike:
    - roll: {extra: d4}
    - {increase: foe.scars, if: extra == 4}
"""


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.ids, self.links, self.text = set(), [], set(), ""
        self.feed(re.sub(r"<style>.*?</style>", "", html, count=1, flags=re.DOTALL))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.ids += [value for name, value in attrs if name == "id"]
        self.links |= {value for name, value in attrs if name in ("href", "src")}

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def read(cli):
    """The Markdown book of the test game, as a reader sees it."""
    Path("duel.yaml").write_text(HEADING + GAME)
    Path("grit.yaml").write_text(HEADING + MODULE)

    def book(options="--rules duel.yaml"):
        text = cli(f"book --format md {options}").out
        return re.sub(r"\]\(#[^)]*\)|(?<!\\)[*\[]|\\", "", text)

    return book


def entry(book, title):
    return re.search(rf"### {title}\n(.*?)(<a id|\n## |$)", book, re.DOTALL)[1]


def test_steps_read_as_english(read):
    assert (
        "1. If the fighter is not ready or foe’s hit points is at most 0, it can’t be done: “Not yet.”\n"
        "2. For attack, roll d6 + the fighter’s attack bonus.\n"
        "3. For defence, roll d6.\n"
        "4. The outcome is what the blow table gives for attack − defence.\n"
        "5. If outcome is not miss, reduce foe’s hit points by 1.\n"
    ) in entry(read(), "Strike")


def test_steps_that_the_checker_made_up_are_folded_away(read):
    assert (
        "1. For best, roll the greater of d6 and d8 if good hit (3) is more than 1; otherwise 0.\n"
        "2. For found, take a roll on the loot table.\n"
        "3. For victim, take a random one of all fighter sheets.\n"
        "4. For each roll, take d4, for each one among all fighter sheets for which one is ready.\n"
        "5. Announce"
    ) in entry(read(), "Rummage")


def test_tables_and_settings_have_the_campaigns_values_and_its_sheets_stay_out(cli, read):
    cli("init . --rules duel.yaml --set good_hit=5")
    cli("add fighter Secret-Villain")
    book = read("")
    assert "In this game: 5. By default it is 3." in entry(book, "Good hit")
    assert "| 5 or more | Good |\n| 0 to 4 | Glancing |" in entry(book, "Blow")
    assert "| 2 to 6 | nothing | 41.7% |\n| anything else | [d4] coins | 58.3% |" in entry(book, "Loot")
    assert "Nobody starts down." in entry(book, "Stays up")
    assert "By a friend." in book
    assert "Secret" not in book


def test_charts_name_their_inputs_and_say_how_sure_they_are(read):
    book = read()
    assert "Exact odds. From the sample cast, for Ada, with Ogre as foe." in entry(book, "Strike")
    assert re.findall(r"\| (\w+) \| ([\d.]+%)", entry(book, "Strike")) == [
        ("Good", "27.8%"),
        ("Glancing", "44.4%"),
        ("Miss", "27.8%"),
    ]
    assert "Approximate odds of total" in entry(book, "Burst")
    assert "too many ways" in entry(book, "Avalanche")
    assert "Exact" not in entry(book, "Burst") + entry(book, "Avalanche")


def test_a_house_rule_is_marked_wherever_it_changes_something_and_nowhere_else(read):
    assert "House rule" not in read()
    book = read("--rules duel.yaml --with grit.yaml")
    assert re.findall(r"^(?:\d\. |- )?(.*) House rule: True Grit$", book, re.MULTILINE) == [
        "Scars: A number; 0 at first.",
        "Replaces the step defence.",
        "Removes the input edge.",
        "For defence, roll d6 − foe’s scars.",
        "For extra, roll d4.",
        "If extra is 4, increase foe’s scars by 1.",
        "Subtract the fighter’s scars.",
    ]
    assert "Removes the principle stays up." in entry(book, "True Grit")


def test_text_stays_text(cli):
    nasty = "<script>x</script> [a](b) *c* | # &amp; http://d.example"
    Path("odd.yaml").write_text(
        f"""{HEADING}ruleset: odd\ntitle: '{nasty}'\nabout: "- \\e[2J{nasty}"\ncredit: '1. {nasty}'
sheets: {{thing: {{fields: {{note: {{type: text, default: '{nasty}'}}}}}}}}
cast: {{'"><img src>': {{is a: thing}}}}
tables: {{omen: {{dice: d2, type: text, rows: {{1-2: '{nasty}'}}}}}}
actions: {{shout: {{about: '{nasty}', steps: [roll: {{seen: omen}}, say: '{nasty} {{seen}}']}}}}"""
    )
    html, markdown = (cli(f"book --rules odd.yaml --format {form}").out for form in ("html", "md"))
    page = Page(html)
    assert page.tags.isdisjoint({"script", "img"})
    assert page.text.count(nasty) >= 8
    assert "\x1b" not in html + markdown
    unescaped = re.sub(r'\\.|<a id="[\w.-]+"></a>', "", markdown)
    for markup in ("<", ">", "](b)", "*c*", "&", "://", "\n- \ufffd"):
        assert markup not in unescaped


@pytest.mark.parametrize("rules", [*RULESETS, *RECIPES], ids=lambda path: path.stem)
def test_every_shipped_book_is_whole_and_free_of_code(cli, rules):
    for module in ["", *(["--with", path] for path in map(str, sorted(rules.glob("modules/*.yaml"))))]:
        page = Page(cli(["book", "--rules", str(rules), *module]).out)
        assert len(page.ids) == len(set(page.ids))
        assert page.links <= {f"#{anchor}" for anchor in page.ids}
        assert not re.findall(r".*(?:\w#\d|==|!=|<=|>=|\w\.\w+\[).*", page.text)


def test_the_format_follows_the_files_name(cli, read):
    assert cli("book --rules duel.yaml -o duel.md --json").json == {"status": "done", "format": "md", "file": "duel.md"}
    assert Path("duel.md").read_text("utf-8").startswith("# Duel\n")
    assert cli("book --rules duel.yaml --json").json["text"].startswith("<!DOCTYPE html>")


def test_a_bad_place_to_write_is_refused(cli, read):
    assert "No such file or directory" in cli("book --rules duel.yaml -o nowhere/duel.html", 1).err
    assert "would overwrite" in cli("book --rules duel.yaml -o duel.yaml", 2).err
    assert Path("duel.yaml").read_text() == HEADING + GAME
