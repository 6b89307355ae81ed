"""The rows below one header.

A row counts only if it is surely a game and is surely understood. One that is surely no game is left out, and listed.
Any other is a problem, which stops the reading.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, takewhile
from typing import Any

from sim.config import SEATS, normalise
from sim.config.errors import Invalid, Problems, quoted
from sim.config.limits import MAX_TURNS
from sim.playtest_sheets import columns
from sim.playtest_sheets.columns import column_named, is_blank, letters, result_word, seat_number, tidy
from sim.playtest_sheets.entries import Entry, LeftOut, Place, Remark, Sheet
from sim.playtest_sheets.files import MERGED, MOST_COLUMNS, UNCALCULATED, UNFED, Row, column_letter

_COUNTS = ("turns", "first_captures", "second_captures")
_MEASURES = (*_COUNTS, "minutes")
_NAMES = ("game", "first", "second", "variant", "first_bot", "second_bot")  # NA and None may be names
_MOST_CAPTURES = 9_999
_DITTO = re.compile(r"-? ?(\"|''|,,|[\u201c\u201d\u201e\u3003]) ?-?|ditto", re.I)
_ERROR = re.compile(r"#(N/A|NV|[A-Z/0]{3,9}[!?])|Err:\d+")  # a spreadsheet's, such as #REF!
_NUMBER = re.compile(r"\d+([.,:]\d+)*")
_TOTALS = re.compile(r"((grand|sub) ?)?(totals?|sum|summe|gesamt|soma|average|avg|mean|median|count)\W*", re.I)
_ONE_PLAYER = ("player", "name", "playername", "seat", "position", "startposition")
_ORDER_OF_PLAY = re.compile(r"start|first(?!.?(blood|capt))|beg[ia]n|order|seat|swap", re.I)


def shown(row: Row) -> str:
    text = ", ".join(tidy(cell) for cell in row.cells if cell.strip() and cell[0] != "\0")
    return text and quoted(text)


@dataclass
class _Line:
    """A row, with its cells tidied and each ditto filled in."""

    row: Row
    cells: list[str]
    told: dict[str, str]  # by column, without the blanks

    def at(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell and cell != UNFED]


@dataclass
class Table:
    """Its games and remarks go to `sheet`, and what is doubtful to `problems`."""

    source: str
    header: Row
    places: Mapping[str, int]  # of the columns
    is_first_given: bool  # by --column
    delimiter: str  # of a text file
    sheet: Sheet
    problems: Problems

    def __post_init__(self) -> None:
        self._headings = [*map(tidy, self.header.cells[:MOST_COLUMNS])]
        self._legend = columns.legend_of(self._heading("winner"))
        loose = [(at, text) for at, text in enumerate(self._headings) if not column_named(text)]
        self._pair = [at for at, text in loose if column_named(text, loosely=True) in SEATS]  # Player 1 and Player 2
        self._ignored = {at: text for at, text in enumerate(self._headings) if at not in self.places.values()}

    def read(self, rows: Sequence[Row], above: Sequence[Row]) -> None:
        """`above` are the rows that come before the sheet's first header."""
        self._has_whole_rows = any(len(row.cells) == len(self.header.cells) for row in rows)
        lines = self._lines([row for row in rows if self._is_aligned(row)])
        self._list_ignored(lines)
        self._choose_readers(lines, above)
        self._check_one_row_a_game(lines)
        self._check_seats(lines)
        for line in self._lines(above):
            if self._result(line) and (len(line.filled) > 1 or len(self.places) == 1):
                self._stop(line.row, "", f"{shown(line.row)} may be a game, but is above the header.", "Move it.")
            self._leave_out(line, "above the header")

        self._sums: Counter[str] = Counter()
        self._games: list[tuple[_Line, Entry]] = []
        self._last_result = max((line.row.number for line in lines if self._result(line)), default=0)
        for line in lines:
            try:
                if why := self._why_no_game(line):
                    self._leave_out(line, why)
                elif entry := self._entry(line):
                    self._games.append((line, entry))
                    self._sums.update({column: getattr(entry, column) or 0 for column in _COUNTS})
            except Invalid as doubt:
                self._stop(line.row, "", doubt.cause, doubt.mend)
        self._drop_tallies()
        self._check_filled_down()
        self._keep_games()

    # Cells

    def _lines(self, rows: Sequence[Row]) -> list[_Line]:
        lines: list[_Line] = []
        shared = {self.places.get(column) for column in (*_NAMES[1:], "layout")}
        for row in rows:
            cells = [*map(tidy, row.cells[:MOST_COLUMNS])]
            for at, cell in enumerate(cells):
                if cell == MERGED or _DITTO.fullmatch(cell):
                    over = lines[-1].at(at) if lines else ""
                    # One result over two rows is one game, not two.
                    cells[at] = over * (at in shared) if cell == MERGED else over or '"'
            lines.append(_Line(row, cells, self._told(row, cells)))
        return lines

    def _told(self, row: Row, cells: list[str]) -> dict[str, str]:
        told = {column: cells[at] for column, at in self.places.items() if at < len(cells)}
        if told.get("rules", "").startswith("{"):
            told["rules"] = row.cells[self.places["rules"]].strip()
        pair = [cells[at] for at in self._pair if at < len(cells)]
        if len(pair) == 2 and (self.places.get("first") in self._pair) != (self.places.get("second") in self._pair):
            # Another column says which of Player 1 and Player 2 had one seat, so the other had the other.
            known, other = SEATS if self.places.get("second") in self._pair else SEATS[::-1]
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

    def _choose_readers(self, lines: Sequence[_Line], above: Sequence[Row]) -> None:
        winners = [line.told["winner"] for line in lines if "winner" in line.told]
        seats = Counter(map(seat_number, winners))
        asides = [self._heading("winner"), *(" ".join(row.cells) for row in (*above, *(each.row for each in lines)))]
        # 1 and 2 are seats if both occur, nothing else names a seat, and no legend gives them another meaning.
        self._numbers_are_seats = (
            all(seats[seat] for seat in SEATS) or not any(map(_NUMBER.fullmatch, winners))
        ) and not (
            any(result_word(text) in SEATS for text in winners)
            or (not self._legend and any(re.search(r"\b[12] ?(=|: |is ) ?[^\W\d]", text) for text in asides))
        )
        games = [line for line in lines if self._result(line)]
        clock = columns.clock_of(self._heading("minutes"), (line.told.get("minutes", "") for line in games))
        if clock == "days":
            self.sheet.notes.append("The minutes are stored as shares of a day, so 0.0125 is read as 18 minutes.")
        self._readers: dict[str, Callable[[str], Any]] = {
            "turns": partial(columns.read_count, low=1, high=MAX_TURNS),
            "minutes": partial(columns.read_minutes, clock=clock),
            "reason": columns.read_reason,
            **dict.fromkeys(_COUNTS[1:], partial(columns.read_count, low=0, high=_MOST_CAPTURES)),
            **dict.fromkeys(_NAMES[4:], lambda name: None if normalise(name) == columns.PERSON else name),
        }

    def _winner(self, line: _Line) -> str:
        if not (text := line.told.get("winner")):
            cause = "its formula reads only empty cells." if self._is_unfed(line) else "the game has no winner."
            raise Invalid(cause, "Write first, second, draw, a name, or unfinished.")
        return columns.read_winner(text, line.told.get("first"), line.told.get("second"), self._numbers_are_seats)

    def _result(self, line: _Line) -> str | None:
        try:
            return self._winner(line)
        except Invalid:
            return None

    def _is_unfed(self, line: _Line) -> bool:
        return line.at(self.places["winner"]) == UNFED

    def _entry(self, line: _Line) -> Entry | None:
        values: dict[str, Any] = {}
        for column, text in ({"winner": ""} | line.told).items():
            try:
                if text == UNCALCULATED:
                    mend = "Open the file in a spreadsheet, recalculate it (Ctrl+Shift+F9 in LibreOffice) and save it."
                    raise Invalid("its formula was never calculated.", f"{mend} Or type the value.")
                if _ERROR.fullmatch(text) or text == '"':
                    cause = "the ditto mark has no value above it." if text == '"' else f"{text} is no value."
                    raise Invalid(cause, "Type the value, or empty the cell.")
                values[column] = self._winner(line) if column == "winner" else self._readers.get(column, str)(text)
            except Invalid as invalid:
                self._stop(line.row, column, invalid.cause, invalid.mend)
        return Entry(self._place(line.row), **values) if len(values) == len({"winner", *line.told}) else None

    # Rows

    def _is_aligned(self, row: Row) -> bool:
        """In a text file, a stray delimiter moves cells to other columns, and a pair of stray quotes swallows rows."""
        if not self.delimiter:
            return True
        width = len(self.header.cells)
        for cell in (cell for cell in row.cells if "\n" in cell and self.delimiter in cell):
            lines = [text.split(self.delimiter) for text in cell.split("\n") if text.strip()]
            parts = {part for line in lines for part in line if part}
            is_result = (result_word(part) or seat_number(part) or part in row.cells for part in parts)
            if any(len(line) >= width for line in lines[1:]) or any(is_result):
                cause = 'a quotation mark (") opens a cell that runs on through the rows below.'
                self._stop(row, "", cause, "Delete the mark, or the line breaks in that cell.")
                return False
        at = self.places.get("minutes", len(row.cells))
        may_be_split = self.delimiter == "," and sum(map(str.isdigit, row.cells[at : at + 2])) == 2
        if len(row.cells) > width and (may_be_split or any(map(str.strip, row.cells[width:]))):
            mend = f'Put quotes around a cell that holds {self.delimiter!r}, as in "12,5", or add a heading.'
            self._stop(row, "", f"the row has {len(row.cells)} cells, and the header {width}.", mend)
            return False
        return True

    def _why_no_game(self, line: _Line) -> str:
        """Empty for what must be a game. Raises Invalid where it may be either."""
        told, typed = line.told, line.told.get("winner", "")
        if columns.is_unfinished(typed) and not self._result(line):
            return "not finished"
        if "rules" in told and "moves" in told:  # lbf play wrote it
            return ""
        label = next(iter(line.filled), "")
        is_name = label in map(told.get, SEATS)
        is_labelled = _TOTALS.fullmatch(told.get("game", "")) or (
            _TOTALS.fullmatch(label) and not (is_name and all(seat in told for seat in SEATS))
        )
        counts = [column for column in _COUNTS if column in told]
        is_sum = len(self._games) > 1 and bool(counts) and all(told[each] == str(self._sums[each]) for each in counts)
        if self._result(line):
            if is_labelled and (is_sum or label == told.get("game") or "total" in label.lower()):
                return "totals"
            if is_labelled or (is_sum and len(self._games) > 2 and "turns" in told):
                raise Invalid(f"{shown(line.row)} may be a game or totals.", "Delete the row, or begin it with Total.")
            return ""
        if is_labelled or (not typed and (is_sum or (_TOTALS.fullmatch(label.split(" ")[0]) and not is_name))):
            return "totals"
        if not typed:
            has_figures = any(re.match(r"[0:.,]*[1-9]", told.get(column, "")) for column in _MEASURES)
            is_played = has_figures or ("reason" in told and len(line.filled) > 1)
            is_passed_over = self._is_unfed(line) and line.filled and line.row.number < self._last_result
            return "" if is_played or is_passed_over else "no result"
        words = [*map(normalise, re.findall(r"\w+", typed))]
        if not words and len(set("".join(line.filled))) < 3 and len(typed) > 2:
            return "only a line"
        is_text = len(line.filled) == 1 < len(self._headings) and len(words) > 1
        tells_result = any(result_word(word) or word in ("won", "wins", "player") for word in words)
        return "only text" if is_text and not tells_result else ""

    # The table as a whole

    def _list_ignored(self, lines: Sequence[_Line]) -> None:
        used = {at for line in lines for at, cell in enumerate(line.cells) if cell} - {*self.places.values()}
        for at in sorted(used | {at for at, heading in self._ignored.items() if heading}):
            self.sheet.ignored.append(self._ignored.get(at) or f"column {column_letter(at)} (no heading)")

    def _check_one_row_a_game(self, lines: Sequence[_Line]) -> None:
        rows = [line.told for line in lines if "winner" in line.told]
        names_one = any(letters(heading) in _ONE_PLAYER for heading in self._ignored.values())
        names_one &= "second" not in self.places
        keys = ([*map(told.get, ("winner", "game", *_MEASURES))] for told in rows)
        pairs = sum(len([*same]) == 2 for key, same in groupby(keys) if names_one or any(key[1:3]))
        is_doubled = pairs > 1 and 2 * pairs > 0.7 * len(rows)
        is_by_player = is_doubled or (names_one and not any(result_word(told["winner"]) for told in rows))
        if is_by_player:
            mend = "Keep one row for each game, with the columns first, second and winner."
            self._stop(self.header, "", "the sheet seems to have a row for each player.", mend)
            self.problems.raise_any()

    def _check_seats(self, lines: Sequence[_Line]) -> None:
        """Names say which seat won only with the columns that say who had which."""
        winners = {line.told["winner"] for line in lines if "winner" in line.told}
        unread = [at for at in self._ignored if any(line.at(at) in winners for line in lines)]
        if unread and not any(seat in self.places for seat in SEATS) and not any(map(self._result, lines)):
            names = [self._ignored[at] for at in unread]
            flags = " ".join(f'--column {seat}="{name}"' for seat, name in zip(SEATS, names, strict=False))
            cause = "the winners are names, and no column is headed first or second."
            self._stop(self.header, "winner", cause, f"Say who had which seat, as in: {flags}")
            self.problems.raise_any()
        if {self.places.get(seat) for seat in SEATS} != {*self._pair} or self.is_first_given:
            return
        for at, heading in self._ignored.items():
            cells = " ".join(filter(None, (line.at(at) for line in lines)))
            if _ORDER_OF_PLAY.search(heading) and cells and not re.search(r"\d[:./-]\d", cells):
                cause = f"{quoted(heading)} may say who moved first, and so may {quoted(self._heading('first'))}."
                mend = f'Choose: --column first="{heading}" or --column first="{self._heading("first")}"'
                self._stop(self.header, "", cause, mend)
        self.sheet.notes.append(f"{self._heading('first')} is taken to have had the first turn.")

    def _drop_tallies(self) -> None:
        """Rows may count the wins above: each result once, beside one number."""
        games, wins, at = self._games[:1], Counter(entry.winner for _, entry in self._games[:1]), 1
        while at < len(self._games):
            (line, entry), over, tally = self._games[at], games[-1][0], self._tally_from(at)
            is_apart, is_last = line.row.number > over.row.number + 1, at + len(tally) == len(self._games)
            if is_apart and len(tally) > 1 and Counter(tally) == wins:
                for each, _ in self._games[at : at + len(tally)]:
                    self._leave_out(each, "a count of the wins")
                at += len(tally)
                continue
            is_exact = all(wins[winner] == count for winner, count in tally.items())
            is_odd = is_apart or is_last or len(line.filled) < len(over.filled)
            may_be_stale = is_apart and is_last and (is_exact or (len(tally) > 1 and max(tally.values()) <= len(games)))
            if may_be_stale or (len(tally) > 1 and is_exact and is_odd):
                cause = "the rows from here on may be games, or a count of the wins above."
                self._stop(line.row, "", cause, "Delete them, or move them up among the games.")
            games.append((line, entry))
            wins[entry.winner] += 1
            at += 1
        self._games = games

    def _tally_from(self, start: int) -> dict[str, int]:
        tally: dict[str, int] = {}
        for number, (line, entry) in enumerate(self._games[start : start + 3], self._games[start][0].row.number):
            counts = [cell for at, cell in enumerate(line.cells) if at != self.places["winner"] and cell.isdecimal()]
            if entry.winner in tally or line.row.number != number or len(counts) != 1 or len(counts[0]) > 9:
                break
            tally[entry.winner] = int(counts[0])
        return tally

    def _check_filled_down(self) -> None:
        """A formula gives each unplayed row the same result, and only .xlsx shows that it is one."""
        measures = [self.places[column] for column in _MEASURES if column in self.places]

        def is_bare(line: _Line) -> bool:
            cells = [*map(line.at, measures)] or filter(_NUMBER.fullmatch, map(line.at, self._ignored))
            return not any(cell.strip("0:.,") for cell in cells if cell != UNFED)

        bare = list(takewhile(lambda game: is_bare(game[0]), reversed(self._games)))
        same = list(takewhile(lambda game: game[1].winner == bare[0][1].winner, bare))
        are_draws = any(entry.winner == "draw" and entry.first_captures is None for _, entry in same)
        if len(bare) < len(self._games) and (len(same) > 2 or are_draws):
            cause = f"from here on, each row says only {same[0][1].winner}, as if a formula was filled down."
            mend = "Delete these rows. If they were played, write ? for a number that you do not know."
            self._stop(same[-1][0].row, "", cause, mend)

    def _keep_games(self) -> None:
        seen: dict[tuple[str, ...], int] = {}
        numbered = sum(bool(re.search(r"\d", entry.game or "")) for _, entry in self._games)
        for line, entry in self._games:
            twin = seen.setdefault(tuple(line.cells), line.row.number) if entry.game else line.row.number
            if twin != line.row.number and entry.rules:
                self._leave_out(line, "a copy of a row above")
                continue
            if twin != line.row.number:
                self._stop(line.row, "", f"it repeats row {twin}, number and all.", "Delete it, or give it its own.")
            if 2 * numbered > len(self._games) and not re.search(r"\d", entry.game or "0") and not entry.rules:
                cause = f"{quoted(str(entry.game))} is no number as the other games have, so this may be no game."
                self._stop(line.row, "game", cause, "Delete the row, or number it.")
            if self.delimiter and self._has_whole_rows and len(line.cells) <= max(self.places.values()):
                self.sheet.remarks.append(Remark(entry.place, "", "it has too few cells. The last are taken as blank."))
            self.sheet.entries.append(entry)

    # Telling

    def _heading(self, column: str) -> str:
        return self._headings[self.places[column]] if column in self.places else ""

    def _place(self, row: Row) -> Place:
        return Place(self.source, row.number)

    def _leave_out(self, line: _Line, why: str) -> None:
        self.sheet.left_out.append(LeftOut(self._place(line.row), why, shown(line.row)))

    def _stop(self, row: Row, column: str, cause: str, mend: str) -> None:
        where = f"{column_letter(self.places[column])} ({self._heading(column)})" if column in self.places else ""
        self.problems.add(self._place(row).problem(where, cause, mend))
