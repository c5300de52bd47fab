"""Finds the parts of a tree that don't fit a JSON Schema.

It isn't a general validator. Scalars are all still text, and are read later by the type expected of them; a blank is an
empty list or map; and a broken part fits, since it was reported already.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

from houserule.syntax.tree import BROKEN, LIST, MAP, SCALAR, Node

Schema: TypeAlias = dict[str, Any]

# The keywords that test a node, and those that lead to further schemas. Any other is taken for a note.
TESTS = {"type", "enum", "required", "additionalProperties", "uniqueItems", "x-since", "not"}
LEADS = {"properties", "patternProperties", "additionalProperties", "items", "$ref", "allOf", "if"}
_FORMS = {"object": MAP, "array": LIST}


class Misfit(NamedTuple):
    node: Node
    keyword: str  # Or `step`, for a map that is no known step.
    schema: Schema


def forms_of(types: str | list[str]) -> list[str]:
    """The kinds of node that a schema's `type` allows."""
    return [_FORMS.get(name, SCALAR) for name in ([types] if isinstance(types, str) else types) if name != "null"]


class Fitter:
    def __init__(self, whole: Schema, format: int) -> None:
        self._format, self._defined = format, whole.get("$defs", {})
        self._step = self._defined.get("step", {"allOf": []})
        self._steps = {case["if"]["required"][0]: case["then"] for case in self._step["allOf"]}

    def misfits(self, node: Node, schema: Schema) -> Iterator[Misfit]:
        if node.kind == BROKEN:
            return
        if schema is self._step and node.kind == MAP:
            # A step meets only its own schema, where the published `if`s would try them all.
            word = next((word for word in self._steps if word in node.entries), None)
            # An `else` with a strange key beside it is more likely to be part of a misspelt `then`.
            if word is None or (word == "else" and node.entries.keys() - schema["properties"].keys()):
                yield Misfit(node, "step", schema)
                return
            schema = self._steps[word]
        for keyword in schema:
            if keyword in TESTS and self._breaks(node, keyword, schema):
                yield Misfit(node, keyword, schema)
            if keyword in LEADS:
                for part, inner in self._further(node, keyword, schema):
                    yield from self.misfits(part, inner)

    def _fits(self, node: Node, schema: Schema) -> bool:
        return not any(self.misfits(node, schema))

    def _breaks(self, node: Node, keyword: str, schema: Schema) -> bool:
        value = schema[keyword]
        match keyword:
            case "type" if node.text and node.kind == SCALAR and "string" in value:
                return False  # By far the most usual.
            case "type" if node.is_blank:
                return "null" not in value and (SCALAR in forms_of(value) or "required" in schema)
            case "type":
                return node.kind not in forms_of(value)
            case "enum" if node.kind == SCALAR and not node.is_blank:
                return node.text.lower() not in (str(member).lower() for member in value)
            case "required" if node.kind == MAP:
                return any(key not in node.entries for key in value)
            case "additionalProperties" if node.kind == MAP and value is False:
                return bool(_others(node, schema))
            case "uniqueItems" if node.kind == LIST:
                names = [item.text for item in node.items if item.kind == SCALAR and not item.is_blank]
                return len(set(names)) < len(names)
            case "x-since":
                return bool(self._format < value)
            case "not":
                return self._fits(node, value)
        return False

    def _further(self, node: Node, keyword: str, schema: Schema) -> list[tuple[Node, Schema]]:
        """The parts of the node, or the node itself, each with another schema that it must fit."""
        value = schema[keyword]
        match keyword:
            case "properties" if node.kind == MAP:
                return [(node.entries[key], inner) for key, inner in value.items() if key in node.entries]
            case "patternProperties" if node.kind == MAP:
                return [(node[key], value[one]) for one in value for key in node.entries if re.search(one, key)]
            case "additionalProperties" if node.kind == MAP and isinstance(value, dict):
                return [(other, value) for other in _others(node, schema)]
            case "items" if node.kind == LIST:
                return [(item, value) for item in node.items]
            case "$ref":
                return [(node, self._defined[value.rpartition("/")[2]])]
            case "allOf":
                return [(node, inner) for inner in value]
            case "if":
                return [(node, schema.get("then" if self._fits(node, value) else "else", {}))]
        return []


def _others(node: Node, schema: Schema) -> list[Node]:
    """The entries that the schema doesn't name."""
    others = node.entries.keys() - schema.get("properties", {}).keys()
    for pattern in schema.get("patternProperties", ()):
        others = {key for key in others if not re.search(pattern, key)}
    return [entry for key, entry in node.entries.items() if key in others] if others else []
