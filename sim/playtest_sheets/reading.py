"""From a file to its games: which worksheet, where its headers are, and which column is which."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from sim.config import ConfigError, normalise, suggest
from sim.config.errors import Invalid, Problems, Where, quoted
from sim.config.spelling import nearest, unquoted
from sim.disk import typed_path
from sim.playtest_sheets import files
from sim.playtest_sheets.columns import COLUMNS, column_named, letters, result_word, tidy
from sim.playtest_sheets.entries import Place, Sheet
from sim.playtest_sheets.files import MOST_BYTES, MOST_COLUMNS, MOST_GAMES, Row, column_letter
from sim.playtest_sheets.rows import Header, RowReader
from sim.playtest_sheets.tables import Table

_TEMPLATE = "`lbf playtests --template` writes an empty workbook."
_NONE = "none"  # as a heading in --column: the sheet has no such column, whatever it looks like
_MOST_HEADINGS_SHOWN = 20


def read_sheet(path: str | Path, worksheets: Sequence[str] = (), columns: Sequence[str] = ()) -> Sheet:
    try:
        with typed_path(path).open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise ConfigError(f"There is no file {quoted(str(path))}. Name your sheet of games. {_TEMPLATE}") from None
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise ConfigError(f"{path} cannot be read: {cause}. Name a CSV file or a workbook.") from None
    return parse_sheet(data, Path(path).name, worksheets, columns)


def parse_sheet(data: bytes, name: str, worksheets: Sequence[str] = (), columns: Sequence[str] = ()) -> Sheet:
    """`columns` are COLUMN=HEADING. Raises ConfigError, with all the rows that are in doubt."""
    headings, sheet, problems = _Headings(columns), Sheet(), Problems()
    try:
        if len(data) > MOST_BYTES:
            raise Invalid(f"the file is past the limit of {MOST_BYTES // 10**6} MB.", "Keep only the games in it.")
        if files.is_workbook(data):
            book, delimiter = files.worksheets(data), ""
            chosen = _named(book, worksheets) if worksheets else _with_games(book, headings, sheet)
            if others := [quoted(each.name) for each in book if each.name not in chosen]:
                sheet.notes.append(f"Worksheets that were not read: {', '.join(others)}.")
            sources = {name + f", worksheet {title}" * (len(book) > 1): rows for title, rows in chosen.items()}
        elif worksheets:
            raise Invalid(f"there is no worksheet {quoted(worksheets[0])}.", "It is a text file.")
        else:
            rows, delimiter = files.text_sheet(data, headings.column)
            sources = {name: rows}
        for source, rows in sources.items():
            if not (starts := headings.header_rows(rows)):
                raise headings.not_found(rows)
            for start, stop in pairwise([*starts, len(rows)]):
                row, above = rows[start], rows[:start] if start == starts[0] else []
                header = Header(source, row, headings.places(row, source), "first" in headings.given, delimiter)
                Table(RowReader(header, rows[start + 1 : stop], above, problems), sheet).read()
        problems.raise_any()
        if len(sheet.entries) > MOST_GAMES:
            raise files.too_many_games()
        if not sheet.entries:
            raise Invalid("there is no game below the header.", "Add a row for each game, with its winner.")
    except Invalid as invalid:
        raise ConfigError.of(invalid.at(Where(name))) from None
    sheet.ignored, sheet.notes = list(dict.fromkeys(sheet.ignored)), list(dict.fromkeys(sheet.notes))
    return sheet


class Outline(NamedTuple):
    worksheets: list[str]
    headings: list[str]
    matched: dict[str, str]  # by column, the heading that is taken for it unless another is named


def sheet_outline(path: Path, worksheets: Sequence[str] = ()) -> Outline:
    """What there is to choose from, even in a sheet that cannot be read as it stands."""
    headings, book, rows = _Headings(()), list[files.Worksheet](), list[Row]()
    with suppress(Invalid), path.open("rb") as file:  # reading its games tells what is wrong
        if files.is_workbook(data := file.read(MOST_BYTES)):
            book += files.worksheets(data)
            chosen = _named(book, worksheets) if worksheets else _with_games(book, headings, Sheet())
            rows += next(iter(chosen.values()))
        else:
            rows += files.text_sheet(data).rows
    starts = headings.header_rows(rows)
    texts = [*dict.fromkeys(_texts(rows[starts[0]] if starts else _fullest(rows)))] if rows else []
    matched = {
        column: text for loosely in (True, False) for text in texts if (column := headings.column(text, loosely))
    }
    return Outline([each.name for each in book], texts, matched)


class _Headings:
    """The headings that --column gave, and for the other columns the usual ones."""

    def __init__(self, assignments: Sequence[str]) -> None:
        self.given: dict[str, str] = {}
        for text in assignments:
            typed, _, heading = text.partition("=")
            column, heading = normalise(typed), tidy(unquoted(heading.strip()))
            if column not in COLUMNS:
                raise ConfigError(f"--column: there is no column {quoted(typed)}. {suggest(typed, COLUMNS)}")
            if not heading:
                raise ConfigError(f'--column {column} needs a heading of the sheet, as in --column winner="Who won?"')
            if column in self.given or (heading != _NONE and _key(heading) in map(_key, self.given.values())):
                raise ConfigError(f"--column {text} repeats a column or a heading. Name each once.")
            self.given[column] = heading
        self._columns = {_key(heading): column for column, heading in self.given.items() if heading != _NONE}

    def column(self, heading: str, loosely: bool = True) -> str | None:
        if self._columns and (column := self._columns.get(_key(heading))):
            return column
        column = column_named(heading) or (column_named(heading, loosely=True) if loosely else None)
        return None if column in self.given else column

    def header_rows(self, rows: Sequence[Row]) -> list[int]:
        """Where tables begin. Beside a fuller header, a lone word winner is a note or heads a summary."""
        known = {}
        for index, row in enumerate(rows):
            columns = {self.column(cell) for cell in row.cells[:MOST_COLUMNS] if cell} - {None}
            if "winner" in columns:
                # A game won by `first`, with the word winner in its notes, names two columns as well.
                known[index] = len(columns) > 1 and columns not in ({"winner", "first"}, {"winner", "second"})
        if fuller := [index for index, is_full in known.items() if is_full]:
            return fuller
        first = [*map(_key, rows[min(known)].cells)] if known else []
        return [index for index in known if [*map(_key, rows[index].cells)] == first]

    def places(self, header: Row, source: str) -> dict[str, int]:
        places: dict[str, int] = {}
        for loosely in (False, True):
            taken = set(places)
            for at, heading in enumerate(header.cells[:MOST_COLUMNS]):
                if (column := self.column(heading, loosely)) is None or column in taken:
                    continue
                if column in places:
                    both = f"{column_letter(places[column])} and {column_letter(at)}"
                    mend = f'Rename one, or choose with --column {column}="{tidy(heading)}"'
                    raise ConfigError.of(Place(source, header.number).problem(both, f"both are headed {column}.", mend))
                places[column] = at
        for column in self._columns.values():
            if column not in places:
                raise self._no_such_heading(column, header)
        return places

    def not_found(self, rows: Sequence[Row]) -> Invalid:
        if not rows:
            return Invalid("the file is empty.", _TEMPLATE)
        header = _fullest(rows)
        if "winner" in self.given:
            return self._no_such_heading("winner", header)
        # The likeliest column holds results, or repeats a name from further left.
        likely = Counter(
            at
            for row in rows[:50]
            for at, cell in enumerate(row.cells[: len(header.cells)][:MOST_COLUMNS])
            if result_word(cell) or (cell[:1].isalpha() and cell in row.cells[:at])
        )
        texts = [*_texts(header)]
        guess = tidy(header.cells[likely.most_common(1)[0][0]]) if likely else ""
        guess = nearest("winner", texts, cutoff=0.7) or guess or next(iter(texts), "")
        found = ", ".join(map(quoted, texts[:_MOST_HEADINGS_SHOWN]))
        return Invalid(
            f"no column is headed winner. Row {header.number} has {found}.",
            f'Say which is which, as in --column winner="{guess[:120]}", and so for first, second, turns or minutes.',
        )

    def _no_such_heading(self, column: str, header: Row) -> Invalid:
        heading = self.given[column]
        return Invalid(f"no column is headed {quoted(heading)}, for {column}.", suggest(heading, _texts(header)))


def _fullest(rows: Sequence[Row]) -> Row:
    """The likeliest header, where none has a known heading."""
    return max(rows[:20], key=lambda row: len([*_texts(row)]))


def _key(heading: str) -> str:
    return letters(tidy(heading)) or tidy(heading)


def _texts(row: Row) -> Iterator[str]:
    return (text for text in map(tidy, row.cells[:MOST_COLUMNS]) if text and text[0] != "\0")


def _named(book: Sequence[files.Worksheet], names: Sequence[str]) -> dict[str, Sequence[Row]]:
    by_name = {normalise(each.name): each for each in book} | {each.name: each for each in book}
    chosen = {}
    for name in names:
        if not (worksheet := by_name.get(name) or by_name.get(normalise(name))):
            raise Invalid(f"there is no worksheet {quoted(name)}.", suggest(name, (each.name for each in book)))
        chosen[worksheet.name] = worksheet.read()
    return chosen


def _with_games(book: Sequence[files.Worksheet], headings: _Headings, sheet: Sheet) -> dict[str, Sequence[Row]]:
    """The one worksheet that holds games. Another that is too large to look into is passed over."""
    read: dict[str, Sequence[Row]] = {}
    refused: list[Invalid] = []
    for worksheet in book:
        try:
            read[worksheet.name] = worksheet.read()
        except Invalid as invalid:
            refused.append(Invalid(f"worksheet {quoted(worksheet.name)}: {invalid.cause}", invalid.mend))
    starts = {name: found[0] for name, rows in read.items() if (found := headings.header_rows(rows))}
    with_games = [each for each in book if each.name in starts and len(read[each.name]) > starts[each.name] + 1]
    names = [each.name for each in with_games if not each.is_hidden] or [each.name for each in with_games]
    if len(names) > 1:
        raise Invalid(
            f"several worksheets hold games: {', '.join(map(quoted, names))}.",
            "One may be a copy of another, so name each that counts, with --worksheet NAME.",
        )
    if refused and not names:
        raise refused[0]
    sheet.notes += [f"Passed over was {invalid.cause}" for invalid in refused]
    name = next(iter([*names, *starts, *filter(read.get, read)]), "")
    return {name: read.get(name, [])}
