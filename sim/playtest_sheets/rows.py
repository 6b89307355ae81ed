"""What the cells of a row mean under one header. Whether the row is a game is for tables.py to say."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sim.config import SEATS, normalise
from sim.config.errors import Invalid, Problems
from sim.config.limits import MAX_TURNS
from sim.playtest_sheets import columns
from sim.playtest_sheets.columns import column_named, is_blank, result_word, seat_number, tidy
from sim.playtest_sheets.entries import Entry, Place
from sim.playtest_sheets.files import MERGED, MOST_COLUMNS, UNCALCULATED, UNFED, Row, column_letter

COUNTS = ("turns", "first_captures", "second_captures")
MEASURES = (*COUNTS, "minutes")
_NAMES = ("game", "first", "second", "variant", "first_bot", "second_bot")  # NA and None may be names
_DECISIVE = ("winner", "first_captures", "second_captures", "variant", "first_bot", "second_bot")
_MOST_CAPTURES = 9_999
_DITTO = re.compile(r"-? ?(\"|''|,,|[\u201c\u201d\u201e\u3003]) ?-?|ditto", re.I)
_ERROR = re.compile(r"#(N/A|NV|[A-Z/0]{3,9}[!?])|Err:\d+")  # a spreadsheet's, such as #REF!
_LEGEND = re.compile(r"\b[12] ?(=|: |is ) ?[^\W\d]")  # 1 = Pink
_TYPE_IT = "Type the value, or empty the cell."
_NO_VALUES = {
    UNCALCULATED: (
        "its formula was never calculated.",
        "Open the file in a spreadsheet, recalculate it (Ctrl+Shift+F9 in LibreOffice) and save it. Or type the value.",
    ),
    UNFED: ("its formula reads only empty cells.", "Fill those in, or type the value."),
    '"': ("the ditto mark has no value above it.", _TYPE_IT),
}


class Header(NamedTuple):
    source: str
    row: Row
    places: Mapping[str, int]  # of the columns
    is_first_given: bool  # by --column
    delimiter: str  # of a text file


@dataclass
class Line:
    """A row, with its cells tidied and each ditto filled in."""

    row: Row
    cells: list[str]
    told: dict[str, str]  # by column, without the blanks

    def at(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell and cell != UNFED]


class RowReader:
    """Some cells have a meaning only beside the rest of their column, so it takes all the rows at once."""

    def __init__(self, header: Header, rows: Sequence[Row], above: Sequence[Row], problems: Problems) -> None:
        self.header, self.places, self.problems = header, header.places, problems
        self.headings = [*map(tidy, header.row.cells[:MOST_COLUMNS])]
        loose = [(at, text) for at, text in enumerate(self.headings) if not column_named(text)]
        self.pair = [at for at, text in loose if column_named(text, loosely=True) in SEATS]  # Player 1 and Player 2
        self._legend = columns.legend_of(self.heading("winner"))
        self.above, self.lines = self._lines(above), self._lines([row for row in rows if self._is_aligned(row)])
        self._numbers_are_seats = self._are_numbers_seats()
        times = (line.told.get("minutes", "") for line in self.lines if self.result(line))
        self.clock = columns.clock_of(self.heading("minutes"), times)

    def heading(self, column: str) -> str:
        return self.headings[self.places[column]] if column in self.places else ""

    def place(self, row: Row) -> Place:
        return Place(self.header.source, row.number)

    def stop(self, row: Row, column: str, cause: str, mend: str) -> None:
        where = f"{column_letter(self.places[column])} ({self.heading(column)})" if column in self.places else ""
        self.problems.add(self.place(row).problem(where, cause, mend))

    def result(self, line: Line) -> str | None:
        try:
            return self._winner(line)
        except Invalid:
            return None

    def is_unfed(self, line: Line) -> bool:
        return line.at(self.places["winner"]) == UNFED

    def entry(self, line: Line) -> Entry | None:
        """None if a cell cannot be read, which is then among the problems."""
        # A formula on empty cells gives something all the same, and here that could pass for a value.
        unfed = {column: UNFED for column in _DECISIVE if line.at(self.places.get(column, MOST_COLUMNS)) == UNFED}
        texts, values = {"winner": ""} | line.told | unfed, {}
        for column, text in texts.items():
            try:
                values[column] = self._value(column, text, line)
            except Invalid as invalid:
                self.stop(line.row, column, invalid.cause, invalid.mend)
        return Entry(self.place(line.row), **values) if len(values) == len(texts) else None

    def _value(self, column: str, text: str, line: Line) -> Any:
        if text in _NO_VALUES or _ERROR.fullmatch(text):
            raise Invalid(*_NO_VALUES.get(text, (f"{text} is no value.", _TYPE_IT)))
        match column:
            case "winner":
                return self._winner(line)
            case "turns":
                return columns.read_count(text, 1, MAX_TURNS)
            case "first_captures" | "second_captures":
                return columns.read_count(text, 0, _MOST_CAPTURES)
            case "minutes":
                return columns.read_minutes(text, self.clock)
            case "reason":
                return columns.read_reason(text)
            case "first_bot" | "second_bot" if normalise(text) == columns.PERSON:
                return None
        return text

    def _winner(self, line: Line) -> str:
        if not (text := line.told.get("winner")):
            raise Invalid("the game has no winner.", "Write first, second, draw, a name, or unfinished.")
        return columns.read_winner(text, line.told.get("first"), line.told.get("second"), self._numbers_are_seats)

    def _are_numbers_seats(self) -> bool:
        """1 and 2 are, if both occur, no row names a seat in words, and no legend gives them another meaning."""
        winners = {line.told["winner"] for line in self.lines if "winner" in line.told}
        may_be_ticks = any(text[0].isdigit() for text in winners) and not {*map(seat_number, winners)} >= {*SEATS}
        texts = [self.heading("winner"), *(" ".join(line.cells) for line in (*self.above, *self.lines))]
        has_legend = not self._legend and any(map(_LEGEND.search, texts))
        return not (may_be_ticks or has_legend or any(result_word(text) in SEATS for text in winners))

    def _lines(self, rows: Sequence[Row]) -> list[Line]:
        lines: list[Line] = []
        shared = {self.places.get(column) for column in (*_NAMES[1:], "layout")}
        for row in rows:
            cells = [*map(tidy, row.cells[:MOST_COLUMNS])]
            for at, cell in enumerate(cells):
                if cell == MERGED or _DITTO.fullmatch(cell):
                    over = lines[-1].at(at) if lines else ""
                    # One result over two rows is one game, not two.
                    cells[at] = over * (at in shared) if cell == MERGED else over or '"'
            lines.append(Line(row, cells, self._told(row, cells)))
        return lines

    def _told(self, row: Row, cells: list[str]) -> dict[str, str]:
        told = {column: cells[at] for column, at in self.places.items() if at < len(cells)}
        if told.get("rules", "").startswith("{"):
            told["rules"] = row.cells[self.places["rules"]].strip()
        pair = [cells[at] for at in self.pair if at < len(cells)]
        if len(pair) == 2 and (self.places.get("first") in self.pair) != (self.places.get("second") in self.pair):
            # Another column says which of Player 1 and Player 2 had one seat, so the other had the other.
            known, other = SEATS if self.places.get("second") in self.pair else SEATS[::-1]
            rest = [name for name in pair if normalise(name) != normalise(told.get(known, ""))]
            told[other] = rest[0] if len(rest) == 1 else ""
        if normalise(told.get("winner", "")) in self._legend:
            told["winner"] = self._legend[normalise(told["winner"])]
        names = {normalise(told.get(seat, "")) for seat in SEATS}

        def tells(column: str, text: str) -> bool:
            if text == UNFED or (column in ("game", "winner", *SEATS) and _ERROR.fullmatch(text)):
                return False
            is_name = column in _NAMES or (column == "winner" and normalise(text) in names)
            return bool(text.strip("-?")) if is_name else not is_blank(text)

        return {column: text for column, text in told.items() if tells(column, text)}

    def _is_aligned(self, row: Row) -> bool:
        """In a text file, a stray delimiter moves cells to other columns, and a pair of stray quotes swallows rows."""
        if not self.header.delimiter:
            return True
        width = len(self.header.row.cells)
        for cell in (cell for cell in row.cells if "\n" in cell and self.header.delimiter in cell):
            lines = [text.split(self.header.delimiter) for text in cell.split("\n") if text.strip()]
            parts = {part for line in lines for part in line if part}
            is_result = (result_word(part) or seat_number(part) or part in row.cells for part in parts)
            if any(len(line) >= width for line in lines[1:]) or any(is_result):
                cause = 'a quotation mark (") opens a cell that runs on through the rows below.'
                self.stop(row, "", cause, "Delete the mark, or the line breaks in that cell.")
                return False
        at = self.places.get("minutes", len(row.cells))
        may_be_split = self.header.delimiter == "," and sum(map(str.isdigit, row.cells[at : at + 2])) == 2
        if len(row.cells) > width and (may_be_split or any(map(str.strip, row.cells[width:]))):
            mend = f'Put quotes around a cell that holds {self.header.delimiter!r}, as in "12,5", or add a heading.'
            self.stop(row, "", f"the row has {len(row.cells)} cells, and the header {width}.", mend)
            return False
        return True
