"""Expands `~` and `*` in paths, which the shells of Windows leave to the program.

Only paths are expanded: in `roll 2*3` or `notes=~5` the signs mean themselves.
"""

import os
from collections.abc import Callable

import click

# A parameter is a path if it has that type, or if the help calls it one of these.
_PATH_WORDS = {word + ending for word in ("RULES", "MODULE", "RULES_OR_MODULE", "FILE", "DIR") for ending in ("", "S")}


def expand_paths_of(command: click.Command) -> click.Command:
    for parameter in command.params:
        called = parameter.metavar or parameter.human_readable_name
        is_path = isinstance(parameter.type, click.Path | click.File) or not _PATH_WORDS.isdisjoint(_words_of(called))
        if is_path and "type_cast_value" not in vars(parameter):
            # Click has no hook that runs before a value is held to its type, and may turn one value into several.
            vars(parameter)["type_cast_value"] = _expanding(parameter.type_cast_value)
    return command


def _words_of(called: str) -> list[str]:
    return [word.strip("[].") for word in called.replace("|", " ").split()]


def _expanding(cast: Callable[[click.Context, object], object]) -> Callable[[click.Context, object], object]:
    def expanded(ctx: click.Context, typed: object) -> object:
        if isinstance(typed, list | tuple):
            return cast(ctx, [path for one in typed for path in _matches(_from_home(str(one)))])
        return cast(ctx, _from_home(typed) if isinstance(typed, str) else typed)

    return expanded


def _from_home(typed: str) -> str:
    is_home = typed == "~" or typed.startswith(("~/", f"~{os.sep}"))
    return os.path.expanduser(typed) if is_home and not os.path.lexists(typed) else typed


def _matches(typed: str) -> list[str]:
    """A pattern that nothing matches is kept, to be reported as missing. Brackets are common in names, and plain."""
    if ("*" in typed or "?" in typed) and not os.path.lexists(typed):
        from glob import glob

        return sorted(glob(typed.replace("[", "[[]"))) or [typed]
    return [typed]
