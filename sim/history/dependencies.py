"""Who depends on whom among a folder's configs: at any depth, through links, and whatever mistakes they have."""

import os
import re
import unicodedata
from collections.abc import Iterator, KeysView
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from sim.config import ConfigError
from sim.config.errors import Invalid, Problems
from sim.config.reading.files import SUFFIXES, file_text, locate
from sim.config.reading.interpreting import read_tree
from sim.config.reading.parsing import parse_file
from sim.config.spelling import nearest
from sim.disk import is_inside
from sim.run_file import is_run

NAMING_KEYS = ("extends", "modules")  # the keys whose values name other configs
_MOST_ENTRIES = 20_000  # the nearest ones, so that a start in the wrong place does not hang
_KEY_AND_REST = re.compile(r"^[ \t\"'{]*(\w+)(.*(?:\n[ \t]*(?:-|[ \t][^:\n]*$).*)*)", re.MULTILINE)
_BETWEEN_NAMES = re.compile(r"#.*|^\s*-|[\n:=,\"'\[\]{}]", re.MULTILINE)


class Dependency(NamedTuple):
    key: str | None  # one of NAMING_KEYS; None if the file is a link to the other
    typed: str
    ref: str | None  # None if nothing is found by that name
    is_builtin: bool = False


class Dependencies:
    """One look at a folder, which is given resolved. A ref here has no link among its folders."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def direct(self) -> dict[str, list[Dependency]]:
        """Every config in the folder, with those that it names itself."""
        return {ref: self._of_file(self._folder / ref) for ref in self.refs}

    def dependents(self, ref: str) -> list[str]:
        """All whose rules rest on this one, the nearest first."""
        found = [self.canonical(self._folder / ref)]
        for each in found:
            found += [other for other in self.children(each) if other not in found]
        return found[1:]

    def children(self, ref: str) -> list[str]:
        """Those that name it themselves."""
        return [other for other, needed in self.direct.items() if other != ref and any(ref == to.ref for to in needed)]

    def named_in(self, text: str, path: Path) -> list[Dependency]:
        """As if that text stood at that path. Each name is looked up as the loader does."""
        return [self._located(key, typed, path) for key, typed in _names(text)]

    def canonical(self, path: Path) -> str:
        """One ref for a file, through whichever folders it is reached, and in whichever case where that is all one."""
        ref = Path(os.path.relpath(Path(os.path.realpath(path.parent), path.name), self._folder)).as_posix()
        if ref in self.refs or not os.path.lexists(path):
            return ref
        return next((each for each in self.refs if _folded(each) == _folded(ref)), ref)

    @cached_property
    def refs(self) -> KeysView[str]:
        """Of every config in the folder."""
        paths = (path for path in islice(self._walk(), _MOST_ENTRIES) if path.suffix.lower() in SUFFIXES)
        own = (path for path in paths if is_inside(path, self._folder) and os.path.isfile(path))  # noqa: PTH113
        return dict.fromkeys(path.relative_to(self._folder).as_posix() for path in own).keys()

    def _walk(self) -> Iterator[Path]:
        """Level by level. A link to a folder is not entered: what it leads to is found where it is."""
        folders = [self._folder]
        for folder in folders:
            with suppress(OSError), os.scandir(folder) as entries:
                for entry in sorted(islice(entries, _MOST_ENTRIES), key=lambda each: each.name):
                    if not entry.name.startswith("."):
                        yield (path := Path(entry.path))
                        if entry.is_dir(follow_symlinks=False) and not is_run(path):
                            folders.append(path)

    def _of_file(self, path: Path) -> list[Dependency]:
        found = []
        with suppress(Invalid, OSError):
            if path.is_symlink():
                found.append(Dependency(None, str(path.readlink()), self.canonical(path.parent / path.readlink())))
            found += self.named_in(file_text(path), path)
        return found

    def _located(self, key: str, typed: str, path: Path) -> Dependency:
        try:
            source = locate(typed, path.parent, [path] if path.exists() else [], self._folder)
        except Invalid:
            return Dependency(key, typed, None)
        return Dependency(key, typed, source.builtin or self.canonical(source.path), bool(source.builtin))


@lru_cache(maxsize=2_000)
def _names(text: str) -> list[tuple[str, str]]:
    """What the loader reads. Where a slip hides that from it, whatever stands after a key that looks like one."""
    problems = Problems()
    try:
        values = read_tree(parse_file(text, ""), problems).values
    except ConfigError:
        return _guessed_names(text)
    given = {key: values[key,] for key in NAMING_KEYS if values.get((key,))}
    names = [(key, name) for key, value in given.items() for name in ([value] if isinstance(value, str) else value)]
    return names + [(key, name) for key, name in (_guessed_names(text) if problems else ()) if key not in given]


def _guessed_names(text: str) -> list[tuple[str, str]]:
    entries = ((nearest(word, NAMING_KEYS, cutoff=0.75), rest) for word, rest in _KEY_AND_REST.findall(text))
    return [(key, name.strip()) for key, rest in entries if key for name in _BETWEEN_NAMES.split(rest) if name.strip()]


def _folded(ref: str) -> str:
    return unicodedata.normalize("NFC", ref).casefold()
