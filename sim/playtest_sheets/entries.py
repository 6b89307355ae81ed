"""What a record of games holds, once it is read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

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


@dataclass(frozen=True)
class Logbook:
    entries: Sequence[Entry]
    ignored: Sequence[str]  # columns
    remarks: Sequence[Remark]
    notes: Sequence[str]  # about the file as a whole
