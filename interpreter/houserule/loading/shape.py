"""Holds a tree to a JSON Schema, and words what doesn't fit.

A misspelt key is put right, and any other bad part is marked as broken, so that checking can go on without noise.
"""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from houserule.diagnostics.problem import Problems
from houserule.diagnostics.suggest import did_you_mean, listed
from houserule.loading.keys import not_a_step, unknown_keys
from houserule.loading.schema_fit import Fitter, Misfit, forms_of
from houserule.syntax.tree import BROKEN, LIST, MAP, SCALAR, Node

_PASSES = 4
_WORDS = {MAP: "lines of `key: value`", LIST: "a list", SCALAR: "one value"}


@cache
def load_schema(name: str) -> dict[str, Any]:
    text = files("houserule.schemas").joinpath(f"{name}.schema.json").read_text(encoding="utf-8")
    schema: dict[str, Any] = json.loads(text)
    return schema


def check_shape(root: Node, schema_name: str, problems: Problems) -> None:
    whole = load_schema(schema_name)
    fitter = Fitter(whole, root.place.format)
    for _ in range(_PASSES):
        # Keys are put right first, since a misspelt key is also a missing one.
        found = sorted(
            fitter.misfits(root, whole), key=lambda one: (one.keyword == "required", one.keyword != "x-since")
        )
        for error in found:
            if error.node.kind != BROKEN:
                _report(error.node, error, whole, problems)
        if all(error.keyword == "uniqueItems" for error in found):
            return
    for error in found:
        error.node.kind = BROKEN


def _report(node: Node, error: Misfit, whole: dict[str, Any], problems: Problems) -> None:
    subject = f"`{node.key.text}`" if node.key else "This"
    match error.keyword:
        case "additionalProperties":
            return unknown_keys(node, error.schema, whole, problems)
        case "x-since":
            hint = "Run `houserule upgrade` on this file. That keeps what the rest of it means."
            problems.error("needs-upgrade", node.name_place, f"{subject} needs `format: 2`.", hint)
        case "uniqueItems":
            return _repeated_names(node, problems)
        case "step":
            return not_a_step(node, whole, problems)
        case "required":
            if not (missing := [key for key in error.schema["required"] if key not in node]):
                return None
            about = error.schema.get("properties", {}).get(missing[0], {}).get("description", "")
            problems.error(
                "missing-key",
                node.name_place,
                f"{subject} needs `{missing[0]}`.",
                f"Add `{missing[0]}: ...`. {about}".strip(),
            )
        case "enum":
            known = [member for member in error.schema["enum"] if isinstance(member, str)]
            hint = did_you_mean(node.text, known, error.schema.get("x-hint", ""))
            problems.error("wrong-shape", node.place, f"`{node.text}` can't stand here.", hint)
        case _:
            forms = dict.fromkeys(_WORDS[form] for form in forms_of(error.schema.get("type", "")))
            given = "empty" if node.is_blank else _WORDS[node.kind]
            hint = error.schema.get("x-hint") or _how_to_write(node, list(forms))
            problems.error(
                "wrong-shape", node.name_place, f"{subject} is {given}, but should be {listed(forms, 'or')}.", hint
            )
    node.set_aside()
    return None


def _repeated_names(node: Node, problems: Problems) -> None:
    firsts: dict[str, Node] = {}
    for item in node.items:
        if item.kind == SCALAR and (first := firsts.setdefault(item.text, item)) is not item:
            problems.error("duplicate-key", item.place, f"`{item.text}` is given twice.", "Keep one.", first.place)


def _how_to_write(node: Node, forms: list[str]) -> str:
    if node.is_blank:
        return "Give it a value, or remove the line."
    if node.kind != SCALAR and _WORDS[SCALAR] in forms:
        return "Write it on the same line as its key, and put text in quotes."
    if _WORDS[MAP] in forms:
        return "Under it, indent a line `name: value` for each, with no dashes or square brackets."
    return "Under it, start each item with a dash."
