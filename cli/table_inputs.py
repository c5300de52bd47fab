"""Prompts for the inputs of an action that a line left out or got wrong."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from houserule.cli import output
from houserule.cli.output import say, styled
from houserule.cli.table_words import spelt_out
from houserule.diagnostics.errors import Fault, Refusal
from houserule.diagnostics.suggest import did_you_mean, listed
from houserule.model.dice import Span
from houserule.model.values import Record, Value
from houserule.runtime.form import Blank, Form, split_pairs
from houserule.runtime.reading import find_declared, split_list
from houserule.runtime.sheets import nest

# Takes a prompt and what Tab may offer, and gives what was typed.
Read = Callable[[str, Sequence[str]], str]


def gather_inputs(form: Form, given: Mapping[str, str], read: Read) -> dict[str, Any]:
    """With nothing given, it asks for every input that isn't `by name`, and otherwise only for those it must have."""
    inputs, names = {}, [blank.name for blank in form.blanks]
    for typed, raw in nest(given).items():
        if (name := find_declared(typed, names)) is None:
            hint = did_you_mean(typed, names, "" if names else "It takes none.")
            raise Refusal(f"`{form.action.name}` has no input `{typed}`. {hint}")
        if name in inputs:
            raise Refusal(f"`{name}` is given twice. Give it once.")
        inputs[name] = raw
    for blank in form.blanks:
        if blank.name in inputs:
            if _takes(form, blank, inputs[blank.name]):
                continue
            del inputs[blank.name]
        elif not form.is_needed(blank) and (given or not _is_worth_asking(form, blank)):
            form.skip(blank)
            continue
        elif form.is_needed(blank) and (only := _only_value(form, blank)) is not None:
            say(styled(f"{blank.name}: {only}", dim=True))
            form.fill(blank, inputs.setdefault(blank.name, only))
            continue
        if (raw := _ask(form, blank, read)) is not None:
            inputs[blank.name] = raw
    return inputs


def _takes(form: Form, blank: Blank, raw: Any) -> bool:
    try:
        form.skip(blank) if raw is None else form.fill(blank, raw)
    except Fault:
        raise
    except Refusal as refusal:
        output.refuse(str(refusal))
        return False
    return True


def _is_worth_asking(form: Form, blank: Blank) -> bool:
    if "by name" in blank.field.flags:
        return False
    low, high, choices = form.bounds(blank)
    return choices != () and (low is None or not low == high == form.default(blank))


def _only_value(form: Form, blank: Blank) -> str | None:
    choices = _choices(form, blank)
    return choices[0] if len(choices) == 1 and blank.field.type.kind not in ("list", "map") else None


def _choices(form: Form, blank: Blank) -> list[str]:
    def name_of(choice: Value) -> str:
        return form.machine.show(next(iter(choice.values())) if isinstance(choice, Record) else choice)

    choices = form.bounds(blank).choices
    if choices is None and blank.field.type.kind == "yes or no":
        return ["yes", "no"]
    return list(dict.fromkeys(map(name_of, choices or ())))


def _ask(form: Form, blank: Blank, read: Read) -> Any:
    """Gives none if the input is left to its default."""
    field, choices, is_needed = blank.field, _choices(form, blank), form.is_needed(blank)
    if is_needed and form.bounds(blank).choices == ():
        fix = f"`add` a sheet of the kind {field.type.required}" if field.type.kind == "sheet" else "`set` a sheet"
        raise Refusal(f"`{form.action.name}` needs `{blank.name}`, and there is none to choose. First {fix}.")
    if field.about:
        say(styled(" ".join(field.about.split()), dim=True))
    default = "" if is_needed else f" [{form.machine.show(form.default(blank)) or 'none'}]"
    while True:
        typed = read(f"{blank.name} ({_wanted(form, blank, choices)}){default}: ", choices)
        raw: Any = spelt_out(typed, choices) or None
        if raw and field.type.kind == "list" and "," in typed:
            raw = ",".join(spelt_out(item, choices) for item in split_list(typed, choices))
        elif raw and field.type.kind == "map" and "=" in typed:
            try:
                raw = nest(split_pairs(split_list(typed)))
            except Refusal as refusal:
                output.refuse(str(refusal))
                continue
        if _takes(form, blank, raw):
            return raw


def _wanted(form: Form, blank: Blank, choices: list[str]) -> str:
    wanted, (low, high, _) = blank.field.type.required, form.bounds(blank)
    allowed = listed(choices, "or") or ("" if low is None and high is None else str(Span(low, high)))
    if wanted.kind == "map":
        return "NAME=VALUE, with commas between" + (f"; {allowed}" if allowed else "")
    if wanted.kind == "list":
        return f"any of {listed(choices)}" if choices else f"{allowed or wanted.element}, with commas between"
    if wanted.kind == "record" and not choices:
        return ":".join(form.machine.engine.program.records[wanted.name].fields)
    return allowed or str(wanted)
