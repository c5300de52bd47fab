"""The schemas say nothing that an editor would hold a file to and `check` would pass over."""

import pytest

from houserule.loading.schema_fit import LEADS, TESTS
from houserule.loading.shape import load_schema

# `then` and `else` go with `if`. A `minimum` is tested where the number is read.
OTHERS = {"$schema", "$defs", "title", "description", "then", "else", "minimum"}


def keywords_in(schema):
    for keyword, value in schema.items():
        yield keyword
        if keyword in ("properties", "patternProperties", "$defs", "allOf"):
            for inner in value if keyword == "allOf" else value.values():
                yield from keywords_in(inner)
        elif keyword in ("items", "if", "then", "else", "not") or (isinstance(value, dict) and keyword in LEADS):
            yield from keywords_in(value)


@pytest.mark.parametrize("name", ["rules", "campaign"])
def test_every_keyword_is_known(name):
    assert {one for one in keywords_in(load_schema(name)) if not one.startswith("x-")} <= TESTS | LEADS | OTHERS
