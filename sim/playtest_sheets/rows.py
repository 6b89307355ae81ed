"""The rows below one header. Each becomes a game, a remark or a problem, and none goes unmentioned."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from sim.config import normalise
from sim.config.errors import Invalid, Problems, quoted
from sim.config.limits import MAX_TURNS
from sim.playtest_sheets import cells
from sim.playtest_sheets.entries import Entry, Place, Remark
from sim.playtest_sheets.headings import column_letter, column_named
from sim.playtest_sheets.raw_sheet import Row
from sim.playtest_sheets.workbook import UNCALCULATED

_NUMBERS = ("turns", "minutes", "first_captures", "second_captures")
_OUTCOME = (*_NUMBERS, "reason", "moves")
_NAMES = ("game", "first", "second", "variant", "first_bot", "second_bot")  # NA and None may be names
_TOTALS = re.compile(r"((grand |sub ?)?totals?|sum|summe|gesamt|soma|average|avg|mean|median|count)\b.{0,20}", re.I)
_TOTALS_ROW = "it holds totals"
_MOST_CAPTURES = 9_999


def shown(row: Row) -> str:
    return quoted(", ".join(filter(None, (cells.tidy(cell.lstrip("\0")) for cell in row.cells))))


class HeadedRows:
    def __init__(self, source: str, header: Row, rows: Sequence[Row], delimiter: str, problems: Problems) -> None:
        self._source, self._rows, self._delimiter, self._problems = source, rows, delimiter, problems
        self._headings = [cells.tidy(cell) for cell in header.cells]
        self._places: dict[str, int] = {}
        self.remarks: list[Remark] = []
        self.ignored: list[str] = []
        for index in range(max(len(row.cells) for row in (header, *rows))):
            self._take_heading(header, index)
        clock = cells.clock_of(self._heading("minutes"), (self._texts(row).get("minutes", "") for row in rows))
        self._readers: dict[str, Callable[[str], Any]] = {
            "turns": partial(cells.read_count, low=1, high=MAX_TURNS),
            "minutes": partial(cells.read_minutes, clock=clock),
            "reason": cells.read_reason,
            **dict.fromkeys(_NUMBERS[2:], partial(cells.read_count, low=0, high=_MOST_CAPTURES)),
            **dict.fromkeys(_NAMES[4:], lambda name: None if normalise(name) == cells.PERSON else name),
        }
        self._has_whole_rows = any(len(row.cells) == len(header.cells) for row in rows)

    def entries(self) -> list[Entry]:
        found: list[Entry] = []
        seen: dict[tuple[str, ...], int] = {}
        is_below_totals = False
        last_game = max((row.number for row in self._rows if self._winner(self._texts(row))), default=0)
        for row in self._rows:
            place, texts = Place(self._source, row.number), self._texts(row)
            if not self._is_aligned(row, place):
                continue
            if why := self._no_game(row, texts, found, is_below=row.number > last_game):
                self.remarks.append(Remark(place, "", f"left out, as {why}: {shown(row)}."))
                is_below_totals |= why == _TOTALS_ROW
            elif entry := self._entry(place, texts):
                found.append(entry)
                if is_below_totals:
                    self.remarks.append(Remark(place, "", "the rows from here on count as games, though below totals."))
                    is_below_totals = False
                if entry.game and (twin := seen.setdefault(tuple(row.cells), row.number)) != row.number:
                    self.remarks.append(Remark(place, "", f"it repeats row {twin}, number and all. Both are counted."))
                if self._delimiter and self._has_whole_rows and len(row.cells) <= max(self._places.values()):
                    self.remarks.append(Remark(place, "", "it has too few cells. The last ones are taken as blank."))
        return found

    def _take_heading(self, header: Row, index: int) -> None:
        heading = self._headings[index] if index < len(self._headings) else ""
        if (column := column_named(heading)) in self._places:
            both = f"{column_letter(self._places[str(column)])} and {column_letter(index)}"
            place = Place(self._source, header.number)
            self._problems.add(place.problem(both, f"both are headed {column}.", "Rename or delete one."))
            self._problems.raise_any()
        elif column:
            self._places[column] = index
        elif heading:
            self.ignored.append(heading)
        elif any(cell.strip() for row in self._rows for cell in row.cells[index : index + 1]):
            self.ignored.append(f"column {column_letter(index)} (no heading)")

    def _heading(self, column: str) -> str:
        return self._headings[self._places[column]] if column in self._places else ""

    def _texts(self, row: Row) -> dict[str, str]:
        """The cells that tell something, by column."""
        texts = {column: row.cells[index] for column, index in self._places.items() if index < len(row.cells)}
        tidied = {column: text.strip() if column == "rules" else cells.tidy(text) for column, text in texts.items()}
        names = {normalise(tidied.get(seat, "")) for seat in ("first", "second")}

        def tells(column: str, text: str) -> bool:
            is_name = column in _NAMES or (column == "winner" and normalise(text) in names)
            return bool(text.strip("-?")) if is_name else not cells.is_blank(text)

        return {column: text for column, text in tidied.items() if tells(column, text)}

    def _is_aligned(self, row: Row, place: Place) -> bool:
        """In a text file, a stray delimiter moves cells to other columns, and a stray quote swallows rows."""
        if not self._delimiter:
            return True
        width = len(self._headings)
        for index, cell in enumerate(row.cells):
            if any(line.strip() and line.count(self._delimiter) >= width - 1 for line in cell.split("\n")[1:]):
                cause = 'a quotation mark (") is not closed, so the rows below run into this cell.'
                self._problems.add(place.problem(column_letter(index), cause, "Close it or delete it."))
                return False
        spills = any(map(str.strip, row.cells[width:]))
        if len(row.cells) > width and (spills or self._splits_minutes(row)):
            cause = f"the row has {len(row.cells)} cells, and the header {width}."
            mend = f'Put quotes around a cell that holds {self._delimiter!r}, as in "12,5", or add a heading.'
            self._problems.add(place.problem(column_letter(width), cause, mend))
            return False
        return True

    def _splits_minutes(self, row: Row) -> bool:
        """Unless every row ends in a comma, and the number after the minutes is one that belongs there."""
        at = self._places.get("minutes")
        if self._delimiter != "," or at is None or not all(map(str.isdigit, row.cells[at : at + 2])):
            return False
        return self._has_whole_rows or at + 1 not in self._places.values()

    def _winner(self, texts: dict[str, str]) -> str | None:
        try:
            return cells.read_winner(texts["winner"], texts.get("first"), texts.get("second"))
        except (KeyError, Invalid):
            return None

    def _no_game(self, row: Row, texts: dict[str, str], above: Sequence[Entry], is_below: bool) -> str:
        """Why the row is plainly no game, if it is none."""
        typed = texts.get("winner", "")
        filled = [cells.tidy(cell) for cell in row.cells if cell.strip()]
        is_name = filled[0] in map(texts.get, ("first", "second", "variant"))
        if self._winner(texts) and not typed.isdigit():
            return _TOTALS_ROW * bool(_TOTALS.fullmatch(filled[0]) and " " not in filled[0] and not is_name)
        if _TOTALS.fullmatch(filled[0]) or _TOTALS.fullmatch(typed) or (not typed and self._sums(texts, above)):
            return _TOTALS_ROW
        if self._winner(texts):
            return ""
        if cells.is_unfinished(typed):
            return "the game was not finished"
        if not typed and not any(column in texts for column in _OUTCOME):
            return "it has no result"
        if not any(map(str.isalnum, "".join(filled))):
            return "it is only a line"
        is_remark = len(filled) == 1 and (len(self._headings) > 1 or " " in typed) and not filled[0].isdigit()
        return "it is text below the games" if is_below and is_remark and above else ""

    def _sums(self, texts: dict[str, str], above: Sequence[Entry]) -> bool:
        counts = [column for column in _NUMBERS if column in texts and column != "minutes"]
        sums = (str(sum(getattr(entry, column) or 0 for entry in above)) == texts[column] for column in counts)
        return len(above) > 1 and bool(counts) and all(sums)

    def _entry(self, place: Place, texts: dict[str, str]) -> Entry | None:
        values: dict[str, Any] = {}
        winner = partial(cells.read_winner, first=texts.get("first"), second=texts.get("second"))
        for column, text in ({"winner": ""} | texts).items():
            try:
                if text == UNCALCULATED:
                    raise Invalid("its formula has no stored result.", "Open the file in a spreadsheet, and save it.")
                if not text:
                    raise Invalid("the game has no winner.", "Write first, second, draw, a name, or unfinished.")
                values[column] = (winner if column == "winner" else self._readers.get(column, str))(text)
            except Invalid as invalid:
                where = f"{column_letter(self._places[column])} ({self._heading(column)})"
                self._problems.add(place.problem(where, invalid.cause, invalid.mend))
        return Entry(place, **values) if len(values) == len({"winner", *texts}) else None
