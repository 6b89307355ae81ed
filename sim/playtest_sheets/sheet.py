"""From a file to its games: which worksheet, and where its tables are."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from sim.config import ConfigError, normalise, suggest
from sim.config.errors import Invalid, Problems, Where, quoted
from sim.config.spelling import nearest
from sim.disk import typed_path
from sim.playtest_sheets.entries import Entry, Logbook, Remark
from sim.playtest_sheets.headings import column_named
from sim.playtest_sheets.raw_sheet import MOST_BYTES, MOST_GAMES, RawSheet, Row, text_sheet, too_many_games
from sim.playtest_sheets.rows import HeadedRows, shown
from sim.playtest_sheets.workbook import workbook_sheets

_TEMPLATE = "`lbf playtests --template` writes an empty workbook."


def read_logbook(path: str | Path, worksheets: Sequence[str] = ()) -> Logbook:
    try:
        with typed_path(path).open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise ConfigError(f"There is no file {quoted(str(path))}. Name your sheet of games. {_TEMPLATE}") from None
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise ConfigError(f"{path} cannot be read: {cause}. Name a .csv or .xlsx file.") from None
    return parse_logbook(data, Path(path).name, worksheets)


def parse_logbook(data: bytes, name: str, worksheets: Sequence[str] = ()) -> Logbook:
    """Raises ConfigError, with all the cells that cannot be read."""
    try:
        if len(data) > MOST_BYTES:
            raise Invalid(f"the file is past the limit of {MOST_BYTES // 10**6} MB.", "Keep only the games in it.")
        return _logbook(
            workbook_sheets(data) if data.startswith(b"PK\x03\x04") else [text_sheet(data)], name, worksheets
        )
    except Invalid as invalid:
        raise ConfigError.of(invalid.at(Where(name))) from None


def _logbook(sheets: Sequence[RawSheet], name: str, worksheets: Sequence[str]) -> Logbook:
    chosen, problems = _chosen(sheets, worksheets), Problems()
    entries: list[Entry] = []
    remarks: list[Remark] = []
    ignored: list[str] = []
    notes = [sheet.note for sheet in chosen if sheet.note]
    for sheet in chosen:
        source = f"{name}, worksheet {sheet.worksheet}" if len(sheets) > 1 else name
        headers = _headers(sheet)
        if above := sheet.rows[: headers[0]]:
            notes.append(f"Above the header of {source}, and left out: {'; '.join(_titles(above))}.")
        for start, stop in pairwise([*headers, len(sheet.rows)]):
            table = HeadedRows(source, sheet.rows[start], sheet.rows[start + 1 : stop], sheet.delimiter, problems)
            entries += table.entries()
            remarks += table.remarks
            ignored += table.ignored
    problems.raise_any()
    if len(entries) > MOST_GAMES:
        raise too_many_games()
    if not entries:
        raise Invalid("there is no game below the header.", "Add a row for each game, with its winner.")
    if others := [quoted(sheet.worksheet) for sheet in sheets if sheet.rows and sheet not in chosen]:
        notes.append(f"Worksheets that were not read: {', '.join(others)}.")
    return Logbook(entries, list(dict.fromkeys(ignored)), remarks, notes)


def _titles(rows: Sequence[Row]) -> Iterator[str]:
    yield from (f"row {row.number} ({shown(row)})" for row in rows[:3])
    if len(rows) > 3:
        yield f"and {len(rows) - 3:,} more, up to row {rows[-1].number}"


def _headers(sheet: RawSheet) -> list[int]:
    """Where tables begin. A row with the word winner and a number, as in a summary, is no header if another is."""
    known = {}
    for index, row in enumerate(sheet.rows):
        columns = set(map(column_named, row.cells)) - {None}
        if "winner" in columns:
            known[index] = len(columns)
    first = next(iter(known), 0)
    fuller = [index for index, count in known.items() if count > 1 and not _is_game(sheet.rows[index])]
    return fuller or [index for index in known if _folded(sheet.rows[index]) == _folded(sheet.rows[first])]


def _is_game(row: Row) -> bool:
    """A game won by `first`, with the word winner in its notes, names two columns as well."""
    known = {column_named(cell) for cell in row.cells} - {None, "winner"}
    return len(known) == 1 and known <= {"first", "second"}


def _folded(row: Row) -> list[str]:
    return [normalise(cell) for cell in row.cells if cell.strip()]


def _chosen(sheets: Sequence[RawSheet], worksheets: Sequence[str]) -> list[RawSheet]:
    if worksheets:
        return [_named(sheets, name) for name in dict.fromkeys(map(normalise, worksheets))]
    headed = [sheet for sheet in sheets if _headers(sheet)]
    if not headed:
        raise _no_header(sheets)
    with_games = [sheet for sheet in headed if len(sheet.rows) > _headers(sheet)[0] + 1]
    found = [sheet for sheet in with_games if not sheet.is_hidden] or with_games or headed[:1]
    if len(found) > 1:
        raise Invalid(
            f"several worksheets hold games: {', '.join(quoted(sheet.worksheet) for sheet in found)}.",
            "One may be a copy of another, so name each that counts, with --worksheet NAME.",
        )
    return found


def _named(sheets: Sequence[RawSheet], name: str) -> RawSheet:
    for sheet in sheets:
        if sheet.worksheet and normalise(sheet.worksheet) == name:
            if not _headers(sheet):
                raise _no_header([sheet])
            return sheet
    names = [sheet.worksheet for sheet in sheets if sheet.worksheet]
    raise Invalid(f"there is no worksheet {quoted(name)}.", suggest(name, names) if names else "It is a text file.")


def _no_header(sheets: Sequence[RawSheet]) -> Invalid:
    rows = [row for sheet in sheets for row in sheet.rows[:20]]
    if not rows:
        return Invalid("the file is empty.", _TEMPLATE)
    close = nearest("winner", (cell[:40] for row in rows for cell in row.cells), cutoff=0.7)
    found = f"Is {quoted(close)} meant?" if close else f"The sheet begins with {shown(rows[0])}."
    return Invalid(f"no column is headed winner. {found}", f"That column is the only one needed. {_TEMPLATE}")
