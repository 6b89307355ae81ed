"""Which of the rows below one header are games.

A row counts only if it is surely a game and is surely understood. One that is surely no game is left out, and listed.
Any other is a problem, which stops the reading.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, takewhile

from sim.config import SEATS, normalise
from sim.config.errors import quoted
from sim.playtest_sheets import columns
from sim.playtest_sheets.columns import letters, result_word, tidy
from sim.playtest_sheets.entries import Entry, LeftOut, Remark, Sheet
from sim.playtest_sheets.files import UNFED, Row, column_letter
from sim.playtest_sheets.rows import COUNTS, MEASURES, Line, RowReader

_NUMBER = re.compile(r"\d+([.,:]\d+)*")
_TOTALS = re.compile(r"((grand|sub) ?)?(totals?|sum|summe|gesamt|soma|average|avg|mean|median|count)\W*", re.I)
_ONE_PLAYER = ("player", "name", "playername", "seat", "position", "startposition")
_ORDER_OF_PLAY = re.compile(r"start|first(?!.?(blood|capt))|beg[ia]n|order|seat|swap", re.I)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", normalise(text))


def _shown(row: Row) -> str:
    text = ", ".join(tidy(cell) for cell in row.cells if cell.strip() and cell[0] != "\0")
    return text and quoted(text)


class Table:
    """Its games and remarks go to `sheet`, and what is doubtful to the reader's problems."""

    def __init__(self, reader: RowReader, sheet: Sheet) -> None:
        self._reader, self._sheet, self._stop = reader, sheet, reader.stop
        self._header, self._places = reader.header, reader.places
        self._ignored = {at: text for at, text in enumerate(reader.headings) if at not in reader.places.values()}
        self._last_result = max((line.row.number for line in reader.lines if reader.result(line)), default=0)
        names = (line.told.get(seat, "") for line in reader.lines for seat in SEATS)
        self._result_words = {"won", "wins", "player", *(word for name in names for word in _words(name))}
        self._games: list[tuple[Line, Entry]] = []
        self._sums: Counter[str] = Counter()

    def read(self) -> None:
        lines = self._reader.lines
        self._list_ignored(lines)
        self._check_one_row_a_game(lines)
        self._check_seats(lines)
        if self._reader.clock == "days":
            self._sheet.notes.append("The minutes are stored as shares of a day, so 0.0125 is read as 18 minutes.")
        for line in self._reader.above:
            if self._reader.result(line) and (len(line.filled) > 1 or len(self._places) == 1):
                self._stop(line.row, "", f"{_shown(line.row)} may be a game, but is above the header.", "Move it.")
            self._leave_out(line, "above the header")

        for line in lines:
            if why := self._why_no_game(line):
                self._leave_out(line, why)
            elif entry := self._reader.entry(line):
                self._games.append((line, entry))
                self._sums.update({column: getattr(entry, column) or 0 for column in COUNTS})
        self._drop_tallies()
        self._check_filled_down()
        self._keep_games()

    def _why_no_game(self, line: Line) -> str:
        """Empty for what must be a game."""
        told, typed = line.told, line.told.get("winner", "")
        if columns.is_unfinished(typed) and not self._reader.result(line):
            return "not finished"
        if "rules" in told and "moves" in told:  # lbf play wrote it
            return ""
        label = next(iter(line.filled), "")
        is_name = label in map(told.get, SEATS)
        is_labelled = _TOTALS.fullmatch(told.get("game", "")) or (
            _TOTALS.fullmatch(label) and not (is_name and all(seat in told for seat in SEATS))
        )
        counts = [column for column in COUNTS if column in told]
        is_numbered = told.get("game", "").isdecimal()
        is_sum = len(self._games) > 3 - len(counts) and all(told[each] == str(self._sums[each]) for each in counts)
        is_sum &= bool(counts) and len(self._games) > 1 and not is_numbered
        if self._reader.result(line):
            if is_labelled and (is_sum or label == told.get("game") or "total" in label.lower()):
                return "totals"
            if is_labelled and not is_numbered:
                self._stop_at_totals(line)
            return ""
        if is_labelled or (not typed and (is_sum or (_TOTALS.fullmatch(label.split(" ")[0]) and not is_name))):
            return "totals"
        if not typed:
            has_figures = any(re.match(r"[0:.,]*[1-9]", told.get(column, "")) for column in MEASURES)
            is_played = has_figures or ("reason" in told and len(line.filled) > 1)
            is_passed_over = self._reader.is_unfed(line) and line.filled and line.row.number < self._last_result
            return "" if is_played or is_passed_over else "no result"
        words = _words(typed)
        if not words and len(set("".join(line.filled))) < 3 and len(typed) > 2:
            return "only a line"
        is_text = len(line.filled) == 1 < len(self._reader.headings) and len(words) > 1
        tells_result = any(result_word(word) or word in self._result_words for word in words)
        return "only text" if is_text and not tells_result else ""

    def _list_ignored(self, lines: Sequence[Line]) -> None:
        used = {at for line in lines for at, cell in enumerate(line.cells) if cell} - {*self._places.values()}
        for at in sorted(used | {at for at, heading in self._ignored.items() if heading}):
            self._sheet.ignored.append(self._ignored.get(at) or f"column {column_letter(at)} (no heading)")

    def _check_one_row_a_game(self, lines: Sequence[Line]) -> None:
        rows = [line.told for line in lines if "winner" in line.told]
        names_one = any(letters(heading) in _ONE_PLAYER for heading in self._ignored.values())
        names_one &= "second" not in self._places
        keys = ([*map(told.get, ("winner", "game", *MEASURES))] for told in rows)
        runs = [len([*same]) for key, same in groupby(keys) if names_one or any(key[1:3])]
        pairs = sum(run // 2 for run in runs if run % 2 == 0)
        is_doubled = len(runs) > 1 and pairs > 1 and 2 * pairs > 0.7 * len(rows)
        is_by_player = is_doubled or (names_one and not any(result_word(told["winner"]) for told in rows))
        if is_by_player:
            mend = "Keep one row for each game, with the columns first, second and winner."
            self._stop(self._header.row, "", "the sheet seems to have a row for each player.", mend)
            self._reader.problems.raise_any()

    def _check_seats(self, lines: Sequence[Line]) -> None:
        """Names say which seat won only with the columns that say who had which."""
        winners = {line.told["winner"] for line in lines if "winner" in line.told}
        unread = [at for at in self._ignored if any(line.at(at) in winners for line in lines)]
        if unread and not any(seat in self._places for seat in SEATS) and not any(map(self._reader.result, lines)):
            names = [self._ignored[at] for at in unread]
            flags = " ".join(f'--column {seat}="{name}"' for seat, name in zip(SEATS, names, strict=False))
            cause = "the winners are names, and no column is headed first or second."
            self._stop(self._header.row, "winner", cause, f"Say who had which seat, as in: {flags}")
            self._reader.problems.raise_any()
        if {self._places.get(seat) for seat in SEATS} != {*self._reader.pair} or self._header.is_first_given:
            return
        first = self._reader.heading("first")
        for at, heading in self._ignored.items():
            cells = " ".join(filter(None, (line.at(at) for line in lines)))
            if _ORDER_OF_PLAY.search(heading) and cells and not re.search(r"\d[:./-]\d", cells):
                cause = f"{quoted(heading)} may say who moved first, and so may {quoted(first)}."
                mend = f'Choose: --column first="{heading}" or --column first="{first}"'
                self._stop(self._header.row, "", cause, mend)
        self._sheet.notes.append(f"{first} is taken to have had the first turn.")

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
            counts = [cell for at, cell in enumerate(line.cells) if at != self._places["winner"] and cell.isdecimal()]
            if entry.winner in tally or line.row.number != number or len(counts) != 1 or len(counts[0]) > 9:
                break
            tally[entry.winner] = int(counts[0])
        return tally

    def _check_filled_down(self) -> None:
        """A formula gives each unplayed row the same result, and only .xlsx shows that it is one."""
        measures = [self._places[column] for column in MEASURES if column in self._places]

        def is_bare(line: Line) -> bool:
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
        has_whole_rows = any(len(line.cells) == len(self._header.row.cells) for line, _ in self._games)
        turns = 0
        for above, (line, entry) in enumerate(self._games):
            if above > 2 and entry.turns == turns and not entry.rules and not (entry.game or "").isdecimal():
                self._stop_at_totals(line)
            turns += entry.turns or 0
            twin = seen.setdefault(tuple(line.cells), line.row.number) if entry.game else line.row.number
            if twin != line.row.number and entry.rules:
                self._leave_out(line, "a copy of a row above")
                continue
            if twin != line.row.number:
                self._stop(line.row, "", f"it repeats row {twin}, number and all.", "Delete it, or give it its own.")
            if 2 * numbered > len(self._games) and not re.search(r"\d", entry.game or "0") and not entry.rules:
                cause = f"{quoted(str(entry.game))} is no number as the other games have, so this may be no game."
                self._stop(line.row, "game", cause, "Delete the row, or number it.")
            if has_whole_rows and len(line.cells) <= max(self._places.values()):
                self._sheet.remarks.append(
                    Remark(entry.place, "", "it has too few cells. The last are taken as blank.")
                )
            self._sheet.entries.append(entry)

    def _stop_at_totals(self, line: Line) -> None:
        mend = "Begin totals with the word Total, or number the games in a column headed game."
        self._stop(line.row, "", f"{_shown(line.row)} may be a game or totals.", mend)

    def _leave_out(self, line: Line, why: str) -> None:
        self._sheet.left_out.append(LeftOut(self._reader.place(line.row), why, _shown(line.row)))
