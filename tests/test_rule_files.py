"""Rule files as people save and type them, and the limits on a stranger's file."""

import codecs
import json
from pathlib import Path

import pytest
import yaml

HEADING = "format: 1\nruleset: game\n"
GAME = f"""{HEADING}about: Déjà vu.
settings:
  bonus: 2
actions:
  toss:
    results: {{total: The roll.}}
    steps:
      - roll: {{total: d6 + bonus}}
      - say: "Voilà – {{total}}"
"""


def write(text, name="game.yaml"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())


def problems(cli, text):
    write(text)
    return cli("check game.yaml --json", None).json["problems"]


def refusal(cli, text, code):
    first = problems(cli, text)[0]
    assert first["code"] == code
    return first["message"]


def play(cli, line, *modules, status=0):
    return cli(f"do {line} --dry-run --rules game.yaml {' '.join(f'--with {one}.yaml' for one in modules)}", status)


def module(name, body):
    write(f"format: 1\nmodule: {name}\nfor: game 1\n{body}", f"{name}.yaml")


SAVED = {
    "CRLF": GAME.replace("\n", "\r\n").encode(),
    "CR": GAME.replace("\n", "\r").encode(),
    "byte-order mark": GAME.encode("utf-8-sig"),
    "UTF-16": GAME.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": codecs.BOM_UTF16_BE + GAME.encode("utf-16-be"),
    "UTF-16 with no mark": GAME.encode("utf-16-le"),
    "Windows-1252": GAME.encode("cp1252"),
    "leading dashes": f"---\n{GAME}",
    "closing dots": f"%YAML 1.2\n---\n{GAME}...\n",
    "no last newline": GAME.rstrip(),
    "trailing spaces": GAME.replace("\n", "  \n"),
    "all indented": "".join(f"  {line}\n" for line in GAME.splitlines()),
    "JSON": json.dumps(yaml.safe_load(GAME)),
    "JSON with tabs": json.dumps(yaml.safe_load(GAME), indent="\t"),
}


@pytest.mark.parametrize("name", ["game.yaml", "game.yml", "game.json"])
@pytest.mark.parametrize("saved", SAVED)
def test_however_it_is_saved_it_plays_the_same(cli, saved, name):
    write(SAVED[saved], name)
    assert "game 1.0.0" in cli(f"check {name} --strict").out
    assert "Voilà – 6" in cli(f"do toss --dice 4 --dry-run --rules {name}").out


def test_json_escapes_of_rare_characters_are_read(cli):
    write(json.dumps(yaml.safe_load(GAME.replace("Voilà", "🎲"))))
    assert "🎲 – 6" in play(cli, "toss --dice 4").out


@pytest.mark.parametrize(
    "content", [GAME.encode() + "# Où\n".encode("cp1252"), f"{HEADING}about: Игра".encode("cp1251")]
)
def test_text_that_would_be_garbled_is_refused(cli, content):
    assert "UTF-8" in refusal(cli, content, "bad-encoding")


def test_columns_count_characters_whatever_the_encoding(cli):
    text = GAME.replace("{total}", "{totl}").replace("Voilà", "🎲é").replace("\n", "\r\n")
    for content in (text.encode("utf-8-sig"), text.encode("utf-16")):
        assert [(one["line"], one["column"]) for one in problems(cli, content)] == [(11, 21)]


@pytest.mark.parametrize("typed", ["  bonus", "bonus: 2", "- roll"])
def test_no_break_spaces_are_named(cli, typed):
    (problem,) = problems(cli, GAME.replace(typed, typed.replace(" ", "\xa0")))
    assert "no-break space" in problem["message"]


def test_a_fence_copied_from_a_page_is_named(cli):
    assert "Markdown" in refusal(cli, f"```yaml\n{GAME}```\n", "bad-yaml")


@pytest.mark.parametrize(
    "heading", ["# One thing, module: other\nmodule: mine", "module:\n  mine", "module: !!str mine", "module: &id mine"]
)
def test_a_modules_id_may_be_written_any_way(cli, heading):
    write(GAME)
    write(f"format: 1\n{heading}\nfor: game\nreplace: {{steps: {{toss.total: {{let: {{total: 9}}}}}}}}\n", "mine.yaml")
    assert "Voilà – 9" in play(cli, "toss", "mine").out
    assert "replaces step toss.total" in cli("check mine.yaml").out


def test_a_key_given_twice_shows_both_lines(cli):
    write(GAME.replace("  bonus: 2\n", "  bonus: 2\n  bonus: 3\n"))
    shown = cli("check game.yaml", 1).out
    assert "6 |   bonus: 3" in shown and "5 |   bonus: 2" in shown


@pytest.mark.parametrize("typed", ["on", "off", "yes", "no", "010", "1:30", "1.10", "2024-13-01", "null", "~", "1e3"])
def test_text_is_what_was_typed(cli, typed):
    write(
        f"{HEADING}settings:\n  word:\n    type: text\n    default: {typed}\n"
        f"actions: {{tell: {{steps: {{say: '<{{word}}>'}}}}}}"
    )
    assert f"<{typed}>" in play(cli, "tell").out


@pytest.mark.parametrize("typed", ["on", "off", "yes", "no"])
def test_options_are_what_was_typed(cli, typed):
    options = "".join(f"          {name}: {{then: {{say: picked {name}!}}}}\n" for name in ("on", "off", "yes", "no"))
    write(f"{HEADING}actions:\n  pick:\n    steps:\n      - ask: way\n        options:\n{options}")
    assert f"picked {typed}!" in play(cli, f"pick --answer {typed}").out


@pytest.mark.parametrize(("typed", "total"), [("010", 14), ("+1", 5), ("−1", 3)])
def test_numbers_are_decimal(cli, typed, total):
    write(GAME.replace("bonus: 2", f"bonus: {typed}"))
    assert play(cli, "toss --dice 4 --json").json["results"] == {"total": total}


def test_a_version_keeps_its_last_zero(cli):
    write(f"{HEADING}version: 1.10\n")
    assert "game 1.10:" in cli("check game.yaml").out


def test_anchors_aliases_and_merges_work(cli):
    write(
        f"{HEADING}settings:\n  low: &small {{default: 1, min: 0}}\n  high: {{<<: *small, default: 5}}\n"
        "actions:\n  one: {steps: &telling [{say: '{low} to {high}'}]}\n  two: {steps: *telling}\n"
    )
    module("louder", "replace: {steps: {one: {say: Changed.}}}")
    assert "1 to 5" in play(cli, "two", "louder").out
    assert "Changed." in play(cli, "one", "louder").out


def test_setting_and_adding_give_the_same_in_either_order(cli):
    write(GAME)
    module("sets", "adjust: {bonus: {becomes: 10}}")
    module("adds", "adjust: {bonus: {add: 1}}")
    for order in (("sets", "adds"), ("adds", "sets")):
        assert play(cli, "toss --dice 4 --json", *order).json["results"] == {"total": 15}


def test_bonuses_with_one_label_both_count(cli):
    write(GAME)
    for name in ("one", "other"):
        module(name, "adjust: {bonus: {add: 1, about: Blessed}}")
    assert play(cli, "toss --dice 4 --json", "one", "other").json["results"] == {"total": 8}


def test_triggers_that_feed_each_other_are_stopped_with_nothing_stored(cli):
    write(
        f"{HEADING}sheets: {{scene: {{only one: Scene, fields: {{heat: 0, noise: 0}}}}}}\n"
        "actions: {shout: {steps: {increase: Scene.noise}}}\n"
        "when changed: {scene.noise: {increase: self.heat}, scene.heat: {increase: self.noise}}\n"
    )
    cli("init camp --rules game.yaml")
    reason = cli("-C camp do shout --json", 1).json["reason"]
    assert "scene.noise" in reason and "scene.heat" in reason and "->" in reason
    assert cli("-C camp show --json").json["sheets"] == {"Scene": {"heat": 0, "noise": 0}}


def test_a_file_may_be_5_mb_and_no_more(cli):
    padded = GAME.encode().ljust(5_000_000, b"#")
    assert problems(cli, padded) == []
    assert "5 MB" in refusal(cli, padded + b"#", "too-big")


def test_aliases_may_not_expand_past_a_million_values(cli):
    laughs = "".join(f"  a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]\n" for n in range(1, 30))
    assert "1,000,000" in refusal(cli, f"{HEADING}formulas:\n  a0: &a0 1\n{laughs}", "too-big")


@pytest.mark.parametrize("depth", [101, 100_000])
@pytest.mark.parametrize("brackets", ["[]", ("{a: ", "}"), ("- ", "")])
def test_yaml_may_not_nest_past_100(cli, brackets, depth):
    assert "100" in refusal(cli, f"{HEADING}about:\n  {brackets[0] * depth}1{brackets[1] * depth}", "too-deep")


def chain(length, link):
    formulas = "".join(f"  f{n}: {link.replace('@', f'f{n - 1}')}\n" for n in range(1, length))
    return f"{HEADING}actions: {{tell: {{steps: {{say: '<{{f{length - 1}}}>'}}}}}}\nformulas:\n  f0: 1\n{formulas}"


def test_formulas_may_nest_up_to_the_limit(cli):
    write(chain(90, "@ + 1"))
    assert "<90>" in play(cli, "tell").out
    assert "100" in refusal(cli, chain(150, "@ + 1"), "too-deep")


def test_kinds_may_not_be_like_one_another_past_the_limit(cli):
    kinds = "".join(f"  k{n}: {{like: k{n - 1}}}\n" for n in range(1, 110))
    assert "100" in refusal(cli, f"{HEADING}sheets:\n  k0: {{}}\n{kinds}", "too-deep")


def test_deep_expressions_inside_deep_formulas_are_refused(cli):
    assert "nested too deeply" in refusal(cli, chain(90, "abs(" * 90 + "@" + ")" * 90), "too-deep")


def test_formulas_that_double_their_work_are_stopped(cli):
    write(chain(60, "max(@, @)"))
    assert "1,000,000" in cli("odds f59 --rules game.yaml", 1).err


def test_a_record_that_shows_itself_is_stopped(cli):
    write(
        f"{HEADING}types: {{note: {{fields: {{word: text}}, shown as: '{{Desk.note}}'}}}}\n"
        "sheets: {desk: {only one: Desk, fields: {note: {type: note, default: note('a')}}}}\n"
        "actions: {tell: {steps: {say: '{Desk.note}'}}}\n"
    )
    assert "100" in play(cli, "tell", status=1).err


def test_a_text_may_be_100_000_characters_and_no_more(cli):
    assert problems(cli, f"{HEADING}actions: {{tell: {{steps: {{say: {'a' * 100_000}}}}}}}") == []
    assert "100,000" in refusal(cli, f"{HEADING}actions: {{tell: {{steps: {{say: {'a' * 100_001}}}}}}}", "too-big")


def test_a_file_of_nothing_but_errors_is_given_up_on(cli):
    formulas = "".join(f"  formula_{n}: formla_{n}\n" for n in range(210))
    found = problems(cli, f"{HEADING}formulas:\n{formulas}")
    assert len(found) == 201 and "limit of 200 errors" in found[0]["message"]


@pytest.mark.parametrize("value", ["!!python/object/apply:os.getcwd []", "!include other.yaml"])
def test_tags_are_never_obeyed(cli, value):
    assert "instruction" in refusal(cli, f"{HEADING}about: {value}\n", "needs-quotes")


def test_a_module_cannot_name_a_file_to_be_read(cli):
    write(GAME)
    write("private: diary\n", "notes")
    for need in ("notes", "../notes", "./notes"):
        module("nosy", f"needs: {need}\n")
        assert "diary" not in cli("check nosy.yaml", 1).text


def test_a_source_line_cannot_steer_the_terminal(cli):
    write(f'{HEADING}settings: {{"\\e[2J[bold]": 1}}\nabout: \x1b[2J\n')
    shown = cli("check game.yaml", 1).out
    assert "\x1b" not in shown and "\\x1b[2J" in shown
