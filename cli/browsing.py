"""actions and rules."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import click

from houserule.cli import completion, output
from houserule.cli.options import campaign_folder, json_option, open_campaign, rules_and_sheets, rules_options, shelf
from houserule.cli.output import say, styled
from houserule.cli.telling import words
from houserule.diagnostics.errors import RulesError
from houserule.diagnostics.suggest import listed
from houserule.loading.rules import Rules
from houserule.model import steps as s
from houserule.model.program import Action, Field, Program
from houserule.model.values import to_json
from houserule.runtime.form import Blank, blanks_of, find_action


@click.command("actions")
@click.argument("action", required=False, shell_complete=completion.actions)
@rules_options
@json_option
def actions_command(
    action: str | None, ruleset: str | None, modules: tuple[str, ...], settings: tuple[str, ...], as_json: bool
) -> None:
    """List what can be done, or one action's inputs and outcomes."""
    program = rules_and_sheets(ruleset, modules, settings)[0].program
    playable = [one for one in program.actions.values() if one.kind == "playable"]
    actions = [find_action(program, action)] if action else playable
    if as_json:
        output.print_json({"actions": [_described(program, one) for one in actions]})
    elif action:
        print_action(program, actions[0])
    else:
        for one in actions:
            say(styled(one.name, bold=True), styled(_usage(program, one, short=True), dim=True))
            if one.about:
                say("    ", _one_line(one.about))
        say("\n`houserule actions ACTION` tells more." if actions else "These rules have no actions.")


def _usage(program: Program, action: Action, short: bool = False) -> str:
    blanks = blanks_of(program, action)
    in_order = [blank for blank in blanks if "by name" not in blank.field.flags]
    names = [blank.name if blank.is_required else f"[{blank.name}]" for blank in in_order]
    return "".join(f" {name}" for name in names) + (" ..." if short and len(in_order) < len(blanks) else "")


def print_action(program: Program, action: Action) -> None:
    say(styled(action.name, bold=True), _usage(program, action))
    if action.about:
        say("  ", _one_line(action.about))
    _print_section("Inputs", {blank.name: _input_words(blank) for blank in blanks_of(program, action)})
    _print_section("Outcomes", {name: outcome.about for name, outcome in action.outcomes.items()})
    _print_section("Results", {name: field.about for name, field in action.results.items()})
    if briefs := _briefs(program, action):
        say(styled("Before the roll:", bold=True))
        for brief in briefs:
            say("  ", brief["text"], styled(f" (if {brief['if']})" if brief["if"] else "", dim=True))


def _print_section(heading: str, rows: dict[str, str]) -> None:
    if rows:
        say(styled(f"{heading}:", bold=True))
    width = max(map(len, rows), default=0)
    for name, text in rows.items():
        say("  ", styled(name, fg="cyan"), f"{' ' * (width - len(name))}  {_one_line(text)}" if text else "")


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _limits(field: Field) -> dict[str, str]:
    """As the rules write them, since they may rest on other inputs."""
    parts = {"default": field.default, "min": field.low, "max": field.high, "from": field.choices}
    return {key: expr.text for key, expr in {**parts, "needed if": field.needed_if}.items() if expr and expr.text}


def _input_words(blank: Blank) -> str:
    field = blank.field
    kind = listed(field.type.members, "or") if field.type.kind == "choice" else str(field.type.required)
    notes = [kind, *(f"{key} {text}" for key, text in _limits(field).items())]
    notes += ["by name only"] * ("by name" in field.flags)
    return f"{field.about} ({'; '.join(notes)})".lstrip()


def _described(program: Program, action: Action) -> dict[str, Any]:
    inputs = [
        {"name": blank.name, "type": str(blank.field.type), "about": blank.field.about, "required": blank.is_required}
        | {key.replace(" ", "_"): text for key, text in _limits(blank.field).items()}
        for blank in blanks_of(program, action)
    ]
    return {
        "name": action.name,
        "about": action.about,
        "inputs": inputs,
        "outcomes": {name: outcome.about for name, outcome in action.outcomes.items()},
        "results": {name: field.about for name, field in action.results.items()},
        "briefs": _briefs(program, action),
    }


def _briefs(program: Program, action: Action) -> list[dict[str, str]]:
    """Those of the action, of its triggers and of the actions that it calls, with the conditions on the way."""
    visited = {action.name}

    def within(steps: s.Steps, conditions: tuple[str, ...]) -> Iterator[tuple[str, str]]:
        for step in steps:
            match step:
                case s.Tell(kind="brief"):
                    yield _one_line(step.text.text), " and ".join(filter(None, conditions))
                case s.Call() if step.action.op == "constant" and step.action.value not in visited:
                    visited.add(step.action.value)
                    yield from within(program.actions[step.action.value].all_steps, conditions)
                case s.Branch():
                    yield from within(step.then, (*conditions, step.condition.text))
                    yield from within(step.otherwise, (*conditions, f"not ({step.condition.text})"))
                case s.ForEach() | s.Repeat() | s.Trigger():
                    yield from within(step.steps, conditions)
                case s.Replaced():
                    yield from within(step.original, conditions)
                    for other in step.alternatives:
                        yield from within(other.steps, (*conditions, other.condition.text))
                case s.Ask():
                    for option in step.options:
                        yield from within(option.steps, (*conditions, f"{option.name} is picked"))

    return [{"text": text, "if": condition} for text, condition in dict.fromkeys(within(action.all_steps, ()))]


@click.command("rules")
@click.argument("name", required=False, metavar="[RULES]", shell_complete=completion.rules)
@click.option("--with", "modules", multiple=True, metavar="MODULE", help="Show this module's settings too.")
@json_option
def rules_command(name: str | None, modules: tuple[str, ...], as_json: bool) -> None:
    """List the rulesets and modules to be had, or one ruleset's settings and sheets."""
    in_force = open_campaign().rules if campaign_folder() else None
    if name or modules:
        is_own = in_force and name in (None, in_force.ruleset) and not modules
        _describe_rules(in_force if in_force and is_own else rules_and_sheets(name, modules, ())[0])
        return
    units = _units([in_force.ruleset, *in_force.modules] if in_force else [])
    rulesets, others = ([unit for unit in units if unit["kind"] == kind] for kind in ("ruleset", "module"))
    if as_json:
        output.print_json({"rulesets": rulesets, "modules": others})
        return
    width = max((len(unit["id"]) for unit in units), default=0) + 2
    for ruleset in rulesets:
        _print_unit(ruleset, "", width)
        for module in others:
            if ruleset["id"] in module["for"]:
                _print_unit(module, "  ", width)
    if loose := [module for module in others if not any(unit["id"] in module["for"] for unit in rulesets)]:
        say("Other modules:")
        for module in loose:
            _print_unit(module, "  ", width)


def _units(ids_in_force: list[str]) -> list[dict[str, Any]]:
    from houserule.loading.pipeline import read_heading

    units: dict[str, dict[str, Any]] = {}
    for source in shelf().everything():
        about: dict[str, Any] = {"kind": "module", "version": "", "title": "", "for": []}
        about["about"] = f"This has mistakes: run `houserule check {next(iter(source.files))}`."
        with suppress(RulesError):
            heading = read_heading(source)
            about = {key: getattr(heading, key) for key in ("kind", "version", "title", "about")}
            about["for"] = [suited[0] for suited in heading.suits]
        in_force = source.name in ids_in_force
        units.setdefault(source.name, {"id": source.name, **about, "origin": source.origin, "in_force": in_force})
    return list(units.values())


def _print_unit(unit: dict[str, Any], indent: str, width: int) -> None:
    marks = "(in force) " * unit["in_force"] + "(homebrew) " * (unit["origin"] != "shipped")
    name = styled(f"{indent}{unit['id']}".ljust(width), bold=not indent)
    say(name, "  ", styled(marks, fg="green"), _one_line(unit["about"]).split(". ")[0].rstrip(".") + ".")


def _describe_rules(rules: Rules) -> None:
    program, ruleset = rules.program, rules.program.units[0]
    settings = {
        name: {"value": to_json(rules.engine.setting(name)), "type": str(field.type), "about": field.about}
        for name, field in program.settings.items()
    }
    kinds = {
        kind.name: {name: str(field.type) for name, field in kind.fields.items() if "derived" not in field.flags}
        for kind in program.kinds.values()
        if not kind.shared
    }
    if output.wants_json:
        heading = {key: getattr(ruleset, key) for key in ("id", "version", "title", "about", "credit")}
        output.print_json({**heading, "modules": rules.modules, "settings": settings, "kinds": kinds})
        return
    say(styled(ruleset.title or ruleset.id, bold=True), f" ({ruleset.id} {ruleset.version})")
    for text in filter(
        None, (ruleset.about, ruleset.credit, f"With {listed(rules.modules)}." if rules.modules else "")
    ):
        say("  ", _one_line(text))
    _print_section("Settings", {f"{name}={words(one['value'])}": one["about"] for name, one in settings.items()})
    _print_section("Kinds of sheet", {kind: ", ".join(fields) for kind, fields in kinds.items()})
