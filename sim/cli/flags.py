"""The flags that several commands share. Numbers are taken as text, and read as leniently as in a config."""

import functools
import inspect
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from sim.bots.plugins import Plugin, load_plugins
from sim.config import Config, load, whole_number

_TEXTS = list[str] | None

ConfigName = Annotated[str, Argument(metavar="CONFIG", help="A YAML file, or a built-in config's name.")]
RunPath = Annotated[Path, Argument(metavar="RUN", help="A run's folder.")]
Sets = Annotated[_TEXTS, Option("--set", metavar="KEY=VALUE", help="Change a setting. Repeatable.")]
Plugins = Annotated[_TEXTS, Option("--plugin", metavar="FILE", help="Load Python bots from this file. Repeatable.")]
Seed = Annotated[str | None, Option(metavar="N", help="Another seed gives other games. Default: the config's, or 1.")]
Quiet = Annotated[bool, Option("--quiet", help="No notes and no progress bar.")]
Vary = Annotated[
    _TEXTS, Option(metavar="KEY=VALUES", help="A setting and its values: 0..4, 10..50:10 or a,b. Repeatable.")
]
Goals = Annotated[
    _TEXTS,
    Option("--goal", metavar="METRIC=LOW..HIGH", help="What you want. Repeatable. Default: a fair first_score."),
]
Budget = Annotated[str | None, Option(metavar="N", help="The most games to play in all. Default: 150000.")]
Games = Annotated[
    str | None,
    Option(metavar="N", help="Games for each variant. Default: the config's, or 10000 (sweep: 2000, ladder: 1000)."),
]


@dataclass(frozen=True)
class OutputFlags:
    decimal_comma: Annotated[bool, Option("--decimal-comma", help="CSV with ; between cells and , in numbers.")] = False
    xlsx: Annotated[bool, Option("--xlsx", help="Also write the tables as one workbook.")] = False
    open: Annotated[bool, Option("--open", help="Open the report in your browser.")] = False
    quiet: Quiet = False


@dataclass(frozen=True)
class StudyFlags:
    sets: Sets = None
    bots: Annotated[
        str | None,
        Option(metavar="FIRST,SECOND", help="Who plays; one name takes both seats. For a ladder, list all its bots."),
    ] = None
    seed: Seed = None
    tolerance: Annotated[
        str | None, Option(metavar="SHARE", help="How far from 0.5 a first_score is still fair. Default: 0.02.")
    ] = None
    require: Annotated[
        _TEXTS, Option(metavar="METRIC=LOW..HIGH", help="Exit with 1 unless the whole interval is inside. Repeatable.")
    ] = None
    plugins: Plugins = None
    jobs: Annotated[str | None, Option(metavar="N", help="Processes to play in. Default: all cores.")] = None
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster.")] = None
    out: Annotated[Path | None, Option(metavar="DIR", help="The run's folder. Default: one in reports/.")] = None
    force: Annotated[bool, Option("--force", help="Replace another run that is in the folder.")] = False

    @functools.cached_property
    def loaded_plugins(self) -> dict[str, Plugin]:
        return load_plugins(self.plugins or [])

    def config(self, name: str) -> Config:
        return load(name, sets=self.sets or [], plugin_bots=self.loaded_plugins)


DEFAULT_PANEL = "greedy,tactician,expert,aggressive,cautious"


@dataclass(frozen=True)
class LineupFlags:
    games: Games = None
    precision: Annotated[
        str | None,
        Option(metavar="SHARE", help="Play until first_score is known to within this, or --games is reached."),
    ] = None
    panel: Annotated[bool, Option("--panel", help=f"Repeat the study with each of: {DEFAULT_PANEL}.")] = False
    panel_bots: Annotated[str | None, Option(metavar="A,B,...", help="Like --panel, with these bots.")] = None


_GROUPS = (LineupFlags, StudyFlags, OutputFlags)


def with_flag_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of a command's flag groups as flags, and hand the command each group as one object."""
    declared = inspect.signature(command).parameters.values()
    groups = {each.name: each.annotation for each in declared if each.annotation in _GROUPS}
    fields = {name: inspect.signature(group).parameters for name, group in groups.items()}

    @functools.wraps(command)
    def wrapper(**given: Any) -> None:
        filled = {name: group(**{field: given.pop(field) for field in fields[name]}) for name, group in groups.items()}
        command(**given, **filled)

    flat = [
        *(each for each in declared if each.name not in groups),
        *(f for found in fields.values() for f in found.values()),
    ]
    flat = [each.replace(kind=inspect.Parameter.KEYWORD_ONLY) for each in flat]
    wrapper.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {each.name: each.annotation for each in flat}
    return wrapper


def optional_whole(text: str | None, flag: str, low: int, high: int) -> int | None:
    return None if text is None else whole_number(text, flag, low, high)


_IDLE_SWITCHES = ("--force", "--quiet", "--open")
_IDLE_OPTIONS = ("--out", "--jobs", "--scheduler")


def command_line() -> str:
    """The command as typed, without the flags that change no result."""
    kept, words = ["lbf"], iter(sys.argv[1:])
    for word in words:
        if word in _IDLE_OPTIONS:
            next(words, None)
        elif word not in _IDLE_SWITCHES and word.partition("=")[0] not in _IDLE_OPTIONS:
            kept.append(quoted(word))
    return " ".join(kept)


def quoted(word: str) -> str:
    """For pasting into a shell. Double quotes work in Windows' shells too, so they are used where they are safe."""
    if re.fullmatch(r"[\w.,/:=+-]+", word):
        return word
    return "'" + word.replace("'", "'\\''") + "'" if re.search(r'["$`!]|\\$', word) else f'"{word}"'
