"""Holds a tree to a JSON Schema, and words what doesn't fit.

A misspelt key is put right, and any other bad part is marked as broken, so that checking can go on without noise.
"""

import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

from houserule.diagnostics.problem import Problems
from houserule.diagnostics.suggest import did_you_mean, listed, nearest
from houserule.syntax.tree import BROKEN, LIST, MAP, SCALAR, Node

_PASSES = 4
_FORMS = {"object": MAP, "array": LIST}
_KINDS: dict[type, str] = {dict: MAP, list: LIST}
_WORDS = {MAP: "lines of `key: value`", LIST: "a list", SCALAR: "one value"}


class _Broken:
    """Fits any schema, since it was reported already."""


def _plain(node: Node) -> Any:
    if node.kind == MAP:
        return {key: _plain(value) for key, value in node.entries.items()}
    if node.kind == LIST:
        return [_plain(item) for item in node.items]
    return _Broken if node.kind == BROKEN else None if node.is_blank else node.text


def _as_list(types: str | list[str]) -> list[str]:
    return [types] if isinstance(types, str) else types


def _type(validator: Any, types: Any, instance: Any, schema: Any) -> Iterator[ValidationError]:
    """Scalars are all still text, and are read later by the type expected of them. A blank is an empty list or map."""
    forms = {_FORMS.get(name, SCALAR) for name in _as_list(types) if name != "null"}
    if instance is None:
        is_fitting = "null" in types or (SCALAR not in forms and "required" not in schema)
    else:
        is_fitting = instance is _Broken or _KINDS.get(type(instance), SCALAR) in forms
    if not is_fitting:
        yield ValidationError("")


def _enum(validator: Any, members: Any, instance: Any, schema: Any) -> Iterator[ValidationError]:
    if isinstance(instance, str) and instance.lower() not in (str(member).lower() for member in members):
        yield ValidationError("")


@cache
def load_schema(name: str) -> dict[str, Any]:
    text = files("houserule.schemas").joinpath(f"{name}.schema.json").read_text(encoding="utf-8")
    schema: dict[str, Any] = json.loads(text)
    return schema


@cache
def _validator(name: str) -> Any:
    """Two shortcuts make this many times quicker: references are looked up directly, and a step meets only its own
    schema, where the published `if`s would try them all."""
    schema = load_schema(name)
    step = schema.get("$defs", {}).get("step", {"allOf": []})
    by_word = {case["if"]["required"][0]: case["then"] for case in step["allOf"]}

    def follow(validator: Any, reference: str, instance: Any, _: Any) -> Iterator[ValidationError]:
        target = schema["$defs"][reference.rpartition("/")[2]]
        if target is step and isinstance(instance, dict):
            word = next((word for word in by_word if word in instance), None)
            if word is None:
                yield ValidationError("", validator="step")
                return
            target = by_word[word]
        yield from validator.descend(instance, target)

    extended = validators.extend(Draft202012Validator, {"$ref": follow, "type": _type, "enum": _enum})  # type: ignore[no-untyped-call]
    return extended({key: value for key, value in schema.items() if key not in ("$schema", "$id", "$defs")})


def check_shape(root: Node, schema_name: str, problems: Problems) -> None:
    for _ in range(_PASSES):
        errors = _validator(schema_name).iter_errors(_plain(root))
        found = [(_node_at(root, error), error) for error in errors]
        # Keys are put right first, since a misspelt key is also a missing one.
        found.sort(key=lambda pair: pair[1].validator == "required")
        for node, error in found:
            if node.kind != BROKEN:
                _report(node, error, load_schema(schema_name), problems)
        if not found:
            return
    for node, _ in found:
        node.kind = BROKEN


def _node_at(root: Node, error: ValidationError) -> Node:
    node = root
    for step in error.absolute_path:
        node = node.items[step] if isinstance(step, int) else node.entries[step]
    return node


def _report(node: Node, error: Any, whole: dict[str, Any], problems: Problems) -> None:
    subject = f"`{node.key.text}`" if node.key else "This"
    match error.validator:
        case "additionalProperties":
            return _unknown_keys(node, list(error.schema.get("properties", ())), whole, problems)
        case "step":
            return _not_a_step(node, whole, problems)
        case "required":
            if not (missing := [key for key in error.validator_value if key not in node]):
                return None
            about = error.schema.get("properties", {}).get(missing[0], {}).get("description", "")
            problems.error(
                "missing-key",
                node.name_place,
                f"{subject} needs `{missing[0]}`.",
                f"Add `{missing[0]}: ...`. {about}".strip(),
            )
        case "enum":
            known = [member for member in error.validator_value if isinstance(member, str)]
            hint = did_you_mean(node.text, known, error.schema.get("errorMessage", ""))
            problems.error("wrong-shape", node.place, f"`{node.text}` can't stand here.", hint)
        case _:
            forms = dict.fromkeys(
                _WORDS[_FORMS.get(name, SCALAR)] for name in _as_list(error.schema.get("type", "")) if name != "null"
            )
            given = "empty" if node.is_blank else _WORDS[node.kind]
            hint = error.schema.get("errorMessage") or (
                "Put text in quotes."
                if node.kind != SCALAR and _WORDS[SCALAR] in forms
                else "Look at the dashes and the indentation."
            )
            problems.error(
                "wrong-shape", node.name_place, f"{subject} is {given}, but should be {listed(forms, 'or')}.", hint
            )
    return _break(node)


def _break(node: Node) -> None:
    node.kind, node.entries, node.items, node.text = BROKEN, {}, [], ""


def _step_words(whole: dict[str, Any]) -> list[str]:
    return [case["if"]["required"][0] for case in whole.get("$defs", {}).get("step", {}).get("allOf", ())]


def _unknown_keys(node: Node, known: list[str], whole: dict[str, Any], problems: Problems) -> None:
    is_lost = False
    for key, entry in list(node.entries.items()):
        if key in known:
            continue
        free = [name for name in known if name not in node]
        if (
            key in _step_words(whole)
            and "during" in known
            and "if" in known
            and "becomes" not in known
            and "about" not in known
        ):
            meant, hint = None, f"A step does one thing. Start a new one: `- {key}: ...`."
        else:
            meant = nearest(key, free) or next((name for name in free if name == key.replace("_", " ").lower()), None)
            hint = f"Did you mean `{meant}`?" if meant else f"The keys here are {listed(known)}."
        problems.error("unknown-key", entry.name_place, f"`{key}` isn't a key that can stand here.", hint)
        if meant:
            node.entries = {meant if name == key else name: value for name, value in node.entries.items()}
        is_lost = is_lost or not meant
    if is_lost:
        _break(node)


def _not_a_step(node: Node, whole: dict[str, Any], problems: Problems) -> None:
    words, every_key = _step_words(whole), whole["$defs"]["step"]["properties"]
    if strange := [key for key in node.entries if key not in every_key]:
        strange.sort(key=lambda key: nearest(key, words) is None)
        meant = nearest(strange[0], words)
        hint = (
            f"Did you mean `{meant}`?"
            if meant
            else f"A step starts with one of {', '.join(words).replace('then', 'if')}."
        )
        problems.error("unknown-key", node[strange[0]].name_place, f"`{strange[0]}` isn't a kind of step.", hint)
        if meant:
            node.entries = {meant if name == strange[0] else name: value for name, value in node.entries.items()}
            return
    else:
        hint = "Add `then` and its steps. Keys of one step line up under its first key, with no dash of their own."
        problems.error("missing-key", node.place, "This step doesn't do anything.", hint)
    _break(node)
