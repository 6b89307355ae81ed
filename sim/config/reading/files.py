"""Finding a config, built-in or on disk, and reading it into a tree."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from sim.config.bots import CLUB, USUAL_BOT
from sim.config.errors import ConfigError, Invalid, Where, printable, shorten
from sim.config.limits import MAX_FILE_BYTES
from sim.config.reading.decoding import decode
from sim.config.reading.parsing import parse_file
from sim.config.reading.tree import Node, from_python
from sim.config.spelling import nearest, normalise
from sim.disk import is_inside, typed_path
from sim.run_file import RUN_FILE, Unreadable, is_run, read_run_file

SUFFIXES = (".yaml", ".yml")
# These names mean the built-in even beside a file of that name. Any other built-in gives way to the file, so that
# adding one never changes what a designer's `extends` means.
_RESERVED = ("base", "retail", "big-board", "child-handicap", "more-fishermen", "shark", "short-race")
_BUILT_IN = "built-in "  # before a name, it means the built-in even beside a file of that name
# A listing of a folder opens every config in it, and must not search the whole folder for each missing parent.
_MOST_NEIGHBOURS = 100
_unsaved: ContextVar[tuple[Path, str] | None] = ContextVar("unsaved", default=None)


class Source(NamedTuple):
    path: Path
    builtin: str | None = None
    remark: str | None = None
    unsaved: str | None = None  # text to read in place of the file
    within: Path | None = None  # the folder that all which it extends must be in

    @property
    def label(self) -> str:
        return f"built-in {self.builtin}" if self.builtin else str(self.path)

    @property
    def stem(self) -> str:
        path = self.path
        if path.suffix.lower() == ".txt" and Path(path.stem).suffix.lower() in SUFFIXES:
            path = Path(path.stem)  # Notepad added the .txt
        return printable(path.stem).strip() or "config"


@cache
def _builtins() -> dict[str, Path]:
    packaged = Path(__file__).parents[1] / "builtin"
    folder = packaged if packaged.is_dir() else Path(__file__).parents[3] / "configs"
    paths = sorted(folder.glob("*.yaml"), key=lambda path: (path.stem != "base", path.stem != "retail", path.stem))
    return {normalise(path.stem): path for path in paths}


def builtin_names() -> list[str]:
    return [path.stem for path in _builtins().values()]


@cache
def _explicit_builtins() -> dict[str, str]:
    return {normalise(prefix + name): name for name in builtin_names() for prefix in (_BUILT_IN, "builtin ")}


def builtin_source(name: str) -> Source:
    path = _builtins()[normalise(name)]
    return Source(path, path.stem)


def lasting_name(builtin: str) -> str:
    """What to write after `extends` for a built-in, so that no file that is added later takes its place."""
    return builtin if builtin in _RESERVED else _BUILT_IN + builtin


def locate(
    name: str | os.PathLike[str], folder: Path, children: Sequence[Path] = (), within: Path | None = None
) -> Source:
    """A built-in by its bare name, or else a file or a run's folder. `children` are the files that extend it."""
    if isinstance(name, str) and (named := _explicit_builtins().get(normalise(name))):
        return builtin_source(named)._replace(within=within)
    try:
        if isinstance(name, str) and normalise(name) in _builtins():
            source = _builtin_or_namesake(name, folder, children)
        else:
            # Ahead of the search, whose messages would tell what lies outside.
            _keep_within(within, str(name), *_spellings(os.fspath(name), folder))
            source = Source(_existing(os.fspath(name), folder, _MOST_NEIGHBOURS if within else None))
        if not source.builtin:
            _keep_within(within, str(name), source.path, source.path / RUN_FILE)
        return source._replace(within=within)
    except (OSError, ValueError, RuntimeError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise Invalid(f"'{shorten(str(name), 200)}' cannot be opened ({reason}).", "Check the path.") from None


def _keep_within(folder: Path | None, name: str, *paths: Path) -> None:
    if folder and not all(is_inside(path, folder) for path in paths):
        raise Invalid(f"'{shorten(name, 200)}' leads out of the folder {folder.name}.", "Copy that config into it.")


def _spellings(name: str, folder: Path) -> tuple[Path, Path]:
    """As typed, and as if it was written on Windows."""
    return folder / typed_path(name), folder / name.replace("\\", "/")


def _builtin_or_namesake(name: str, folder: Path, children: Sequence[Path]) -> Source:
    builtin = builtin_source(name)
    for suffix in ("", *SUFFIXES):
        local = folder / (name + suffix)
        if not os.path.isfile(local) or local.samefile(builtin.path):  # noqa: PTH113 (unlike Path's, it never raises)
            continue
        if builtin.builtin in _RESERVED:
            remark = f"'{name}' means the built-in config, not the file {local}. For that, write ./{local.name}."
            return builtin._replace(remark=remark)
        if not any(map(local.samefile, children)):
            remark = f"'{name}' means the file {local}, not the built-in config. For that, write {_BUILT_IN}{name}."
            return Source(_existing(name, folder), remark=remark)
    return builtin


def _existing(name: str, folder: Path, most_neighbours: int | None = None) -> Path:
    if not name.strip():
        raise Invalid("no config is named.", f"Give a file, or one of: {', '.join(builtin_names())}.")
    path, from_windows = _spellings(name, folder)
    if not path.exists() and "\\" in name:
        path = from_windows
    if path.exists() and not path.is_dir():
        return path
    completed = [found for suffix in SUFFIXES if (found := Path(f"{path}{suffix}")).is_file()]
    if len(completed) == 1:
        return completed[0]
    if completed:
        raise Invalid(f"both {completed[0]} and {completed[1]} exist.", "Write the name with its ending.")
    if is_run(path):
        return path
    if path.is_dir():
        raise Invalid(f"'{path}' is a folder, not a config file.", "Name a .yaml file, or a run's folder.")
    mend = _other_names(path, most_neighbours)
    raise Invalid(f"there is no file '{shorten(str(path), 200)}', and no built-in of that name.", mend)


def _other_names(path: Path, most_neighbours: int | None) -> str:
    for suffix in (".txt", ".yaml.txt", ".rtf", ".docx"):
        if (saved := Path(f"{path}{suffix}")).is_file():
            return f"There is '{saved}': the editor added an ending that may be hidden. Rename it, or name it in full."
    neighbours = [name for name in _names_in(path.parent, most_neighbours) if name.lower().endswith(SUFFIXES)]
    if close := nearest(path.name, neighbours, cutoff=0.8) or nearest(path.stem, builtin_names()):
        return f"Did you mean '{close}'?"
    return f"Check the path. The built-ins are: {', '.join(builtin_names())}."


def _names_in(folder: Path, most: int | None) -> list[str]:
    """None at all if there are `most` or more, since a hint from some of them could be the wrong one."""
    try:
        with os.scandir(folder) as entries:
            names = [entry.name for entry in islice(entries, most)]
    except OSError:
        return []
    return [] if len(names) == most else names


@contextmanager
def as_if_saved(path: Path, text: str) -> Iterator[None]:
    """Meanwhile this thread reads the text in place of that file, in whichever config names it."""
    token = _unsaved.set((path.resolve(), text))
    try:
        yield
    finally:
        _unsaved.reset(token)


def read(source: Source) -> Node:
    return _read_builtin(source._replace(remark=None)) if source.builtin else _read(source)


def _read(source: Source) -> Node:
    try:
        if source.unsaved is not None:
            return parse_file(source.unsaved, source.label)
        if (unsaved := _unsaved.get()) and unsaved[0] == source.path.resolve():
            return parse_file(unsaved[1], source.label)
        if is_run(source.path):
            return _stored_rules(source.path)
        return parse_file(file_text(source.path), source.label)
    except Invalid as invalid:
        raise ConfigError.of(invalid.at(Where(source.label))) from None


_read_builtin = cache(_read)


def _stored_rules(folder: Path) -> Node:
    """The rules that a run was asked about. The name tells of the run, so they can be compared with their config."""
    try:
        data = read_run_file(folder)
    except Unreadable as error:
        raise Invalid(f"its {RUN_FILE} {error.cause}.", error.mend) from None
    if not data["variants"]:
        raise Invalid("that run was stopped before its first game.", "Name its config instead.")
    first = data["variants"][0]
    config = first["config"]
    if (
        config["run"]["bots"] == [USUAL_BOT] * 2 != first["bots"]
    ):  # releases 1.0 and 1.1 stored this where none was named
        config = {**config, "run": {**config["run"], "bots": CLUB}}
    return from_python({**config, "name": f"{config['name']} (run {data['id'][:8]})"}, Where(str(folder)))


def file_text(path: Path) -> str:
    """Raises Invalid."""
    return decode(_bytes(path))


def _bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        mend = "Check its permissions, and close any program that locks it."
        raise Invalid(f"the file cannot be read ({error.strerror}).", mend) from None
    if len(data) > MAX_FILE_BYTES:
        raise Invalid("the file is past the limit of 1 MB.", "A config holds only the settings that change.")
    return data
