"""Finds rulesets and modules by id or by path."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from houserule import rulesets
from houserule.diagnostics.errors import HouseruleError, RulesError
from houserule.diagnostics.suggest import did_you_mean
from houserule.loading.sources import SUFFIXES, Source, head_of, read_source

SHIPPED = Path(rulesets.__file__).parent
_ID = re.compile(r"\w[\w-]*")
_DECLARED_ID = re.compile(
    r"""(?:^|[{,]\s*|^\s+(?="))["']?(?:ruleset|module)["']?\s*:\s*["']?(\w[\w-]*)""", re.MULTILINE
)


class NotFound(HouseruleError):
    """No ruleset or module has that id or path."""


def declared_id(source: Source) -> str:
    """The id in the heading, found without parsing the file, which may be broken."""
    match = _DECLARED_ID.search(next(iter(source.files.values())))
    return match[1] if match else ""


class Shelf:
    """An id is looked for in the homebrew folder, then beside whatever was named by path, then among those shipped.

    A relative path starts from `base`, which is the current folder if not given.
    """

    def __init__(self, homebrew: Path | None = None, base: Path | None = None) -> None:
        self.homebrew, self.base = homebrew, base or Path()
        self._beside: dict[Path, None] = {}

    def find(self, name: str) -> Source:
        if _ID.fullmatch(name) and (source := self._by_id(name)):
            return source
        path = self.base / name
        if not name or not os.path.lexists(path):
            if not _ID.fullmatch(name):
                raise NotFound(f"There is no file or folder `{name}`.")
            hint = did_you_mean(name, self.ids(), "`houserule rules` lists them.")
            raise NotFound(f"There is no ruleset or module `{name}`. {hint}")
        if head_of(path.parent) and path.stem in ("ruleset", "module"):
            path, name = path.parent, str(Path(name).parent)
        folder = Path(name).parent if path.is_file() or Path(name).name else Path(name, "..")
        self._beside.update(dict.fromkeys([folder, *([Path(name)] if path.is_dir() else [])]))
        if folder.name == "modules":
            self._beside[folder.parent.parent] = None
        return read_source(name, "path", path, name)

    def ids(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(declared_id, self.everything()))))

    def everything(self) -> Iterator[Source]:
        """Whatever can be read, in the order in which ids are looked for."""
        for origin, path, shown, within in self._entries():
            with suppress(RulesError):
                source = read_source("", origin, path, shown, within)
                yield source._replace(name=declared_id(source) or path.stem)

    def _by_id(self, wanted: str) -> Source | None:
        for origin, path, shown, within in self._entries():
            if path.stem == wanted:
                source = read_source(wanted, origin, path, shown, within)
                if declared_id(source) in (wanted, ""):
                    return source
            elif origin != "shipped":
                with suppress(RulesError):
                    if declared_id(source := read_source(wanted, origin, path, shown, within)) == wanted:
                        return source
        return None

    def _entries(self) -> Iterator[tuple[str, Path, str, Path | None]]:
        folders = [("homebrew", self.homebrew, Path("homebrew"))] if self.homebrew else []
        folders += [("path", self.base / folder, folder) for folder in self._beside]
        for origin, folder, shown in (*folders, ("shipped", SHIPPED, Path())):
            for path in _units_in(folder):
                yield (
                    origin,
                    path,
                    (shown / path.relative_to(folder)).as_posix(),
                    None if origin == "shipped" else folder,
                )


def _units_in(folder: Path) -> Iterator[Path]:
    try:
        is_unit = head_of(folder) is not None
        for path in sorted(folder.iterdir()):
            if path.name.startswith("."):
                continue
            if not path.is_dir():
                if path.suffix.lower() in SUFFIXES and not is_unit and path.stem != "campaign":
                    yield path
            elif head_of(path):
                yield path
                if not (path / "modules").is_symlink():
                    yield from _units_in(path / "modules")
            elif path.name == "modules" and not path.is_symlink():
                yield from _units_in(path)
    except OSError:
        return
