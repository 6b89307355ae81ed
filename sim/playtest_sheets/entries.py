"""What a record of games holds, once it is read."""

import json
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sim.config import Config, ConfigError, builtin_names, from_dict, to_dict
from sim.config.errors import Problem, Where


class Place(NamedTuple):
    source: str  # the file, and in a workbook of several worksheets also the worksheet
    row: int  # as a spreadsheet numbers it

    def __str__(self) -> str:
        return f"{self.source}, row {self.row}"

    def problem(self, column: str, cause: str, mend: str) -> Problem:
        return Problem(Where(str(self)), f"column {column}" if column else "", cause, mend)


class Remark(NamedTuple):
    """Something that the designer should know about a row, though the sheet can be read."""

    place: Place
    column: str
    text: str

    def __str__(self) -> str:
        return str(self.place.problem(self.column, self.text, ""))


class LeftOut(NamedTuple):
    """A row that holds something, but no game that counts."""

    place: Place
    why: str  # a few words, the same for all such rows
    text: str = ""  # what it holds

    def remark(self) -> Remark:
        return Remark(self.place, "", f"left out ({self.why}){f': {self.text}' * bool(self.text)}.")


@dataclass(frozen=True)
class Entry:
    """One game. Each field but the first is a column, and is None where the sheet does not tell."""

    place: Place
    winner: str  # first, second or draw
    game: str | None = None
    first: str | None = None
    second: str | None = None
    turns: int | None = None
    minutes: float | None = None
    first_captures: int | None = None
    second_captures: int | None = None
    reason: str | None = None
    variant: str | None = None
    layout: str | None = None
    first_bot: str | None = None  # None for a person
    second_bot: str | None = None
    moves: str | None = None
    rules: str | None = None  # the whole config as JSON, which `lbf play` writes


@dataclass
class Sheet:
    entries: list[Entry] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)  # on rows that count
    ignored: list[str] = field(default_factory=list)  # columns
    notes: list[str] = field(default_factory=list)  # about the file as a whole


def rules_cell(config: Config) -> str:
    """The whole config, so that a game played at the screen outlives changes to its file."""
    return json.dumps({"builtin": config.builtin, "config": to_dict(config)}, separators=(",", ":"))


def recorded_config(entry: Entry) -> Config:
    try:
        data = json.loads(entry.rules or "")
        builtin = data["builtin"] if data["builtin"] in builtin_names() else "base"
        return replace(from_dict(dict(data["config"])), builtin=builtin)
    except (ValueError, TypeError, KeyError, RecursionError):
        mend = "Restore the cell. If the column holds your own notes, pass it over with --column rules=none."
        raise ConfigError.of(
            entry.place.problem("rules", "these are not the rules that lbf play wrote.", mend)
        ) from None
