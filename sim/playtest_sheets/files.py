"""From a file's bytes to rows of text: CSV, and workbooks as .xlsx, .xls or .ods."""

import csv
import io
import re
import zipfile
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from functools import partial, reduce
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple
from xml.etree import ElementTree

from sim.config.errors import Invalid
from sim.config.reading.decoding import decode
from sim.playtest_sheets.columns import column_named

MOST_BYTES = 100_000_000  # of a file, and of each part that is unpacked
MOST_GAMES = 10_000
MOST_COLUMNS = 200
if TYPE_CHECKING:  # every command imports this module, and only a workbook needs that native library
    from python_calamine import CalamineWorkbook

_MOST_ROWS = 2 * MOST_GAMES  # that hold anything
_MOST_SPANNED = 5_000_000  # cells from A1 to the last value, which calamine holds all at once
_MOST_LINES = 200  # above the header, and in one cell
_SAVE_AGAIN = "Save it as an Excel workbook (.xlsx) or as CSV UTF-8."

# Cells that hold no value of their own. No text has a zero byte.
MERGED = "\0merged"  # with the cell above
UNCALCULATED = "\0uncalculated"  # a formula whose result was never worked out
UNFED = "\0unfed"  # a formula that reads only empty cells of its own row

_REFERENCE = re.compile(r"(?<![\w.])\$?([A-Z]{1,3})(\d+)(?::\$?([A-Z]{1,3})\2)?(?![\w(])")


class Row(NamedTuple):
    number: int
    cells: list[str]


class TextSheet(NamedTuple):
    rows: Sequence[Row]  # those that hold anything
    delimiter: str


class Worksheet(NamedTuple):
    name: str
    is_hidden: bool
    read: Callable[[], Sequence[Row]]  # only then do its limits apply


def too_many_games() -> Invalid:
    return Invalid(f"the sheet is past the limit of {MOST_GAMES:,} games.", "Split it into several files.")


def column_letter(index: int) -> str:
    """As a spreadsheet names the column: A for 0."""
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _column_index(letters: str) -> int:
    return reduce(lambda index, letter: 26 * index + ord(letter) - ord("A") + 1, letters, 0) - 1


def _filled(rows: Iterable[Row]) -> list[Row]:
    kept = list(islice((row for row in rows if any(map(str.strip, row.cells))), _MOST_ROWS + 1))
    if len(kept) > _MOST_ROWS:
        raise too_many_games()
    if any(any(map(str.strip, row.cells[MOST_COLUMNS:])) for row in kept):
        raise Invalid(f"the sheet is past the limit of {MOST_COLUMNS} columns.", "Keep only those about the games.")
    return kept


def text_sheet(data: bytes, named: Callable[[str], str | None] = column_named) -> TextSheet:
    """The delimiter is the one that gives the most headings that `named` knows."""
    text = decode(data, _SAVE_AGAIN).replace("\ufeff", "").rstrip("\0\x1a")
    if "\0" in text:
        raise Invalid("this is not a text file.", _SAVE_AGAIN)
    csv.field_size_limit(MOST_BYTES)  # a cell of played-games.csv holds a whole config
    lines = io.StringIO(re.sub(r"\r\r?\n?", "\n", text) + "\n").readlines()
    if stated := re.match(r'"?sep=(.)"?[,;\t]*\r?\n', text, re.IGNORECASE):  # Excel's own hint, which is no row
        return TextSheet(_filled(_records(lines[1:], stated[1])), stated[1])

    def quality(delimiter: str) -> tuple[int, int]:
        rows = [row.cells[:MOST_COLUMNS] for row in _records(lines[:_MOST_LINES], delimiter)]
        known = ({*map(named, cells)} - {None} for cells in rows)
        return max((len(each) for each in known if "winner" in each), default=0), sum(map(len, rows))

    delimiter = max(",;\t|", key=quality)
    return TextSheet(_filled(_records(lines, delimiter)), delimiter)


def _records(lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    """A quotation mark that stands alone, or is never closed, is text, and does not swallow the rows below."""
    reader = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    at = number = 0
    while at < len(lines):
        records = reader(lines[index] for index in range(at, min(at + _MOST_LINES, len(lines))))
        cells, used = next(records), records.line_num
        plain = lines[at].rstrip("\n").split(delimiter)
        opening = {cell.strip() for cell in plain if cell.lstrip().startswith('"')}
        is_text = opening == {'"'}
        if '"' in opening or any("\n" in cell for cell in cells):
            try:
                next(reader(lines[at : at + used], strict=True))
            except csv.Error:
                is_text = True
        number, at = number + 1, at + (1 if is_text else used)
        yield Row(number, plain if is_text else cells)


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def worksheets(data: bytes) -> list[Worksheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with _opening():
        archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
        for part in archive.infolist() if archive else ():
            if re.fullmatch(r"(xl/(_rels/)?)?[^/]+\.(xml|rels)", part.filename):  # what all worksheets share
                _check_size(part)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            Worksheet(each.name, each.visible != SheetVisibleEnum.Visible, partial(_rows, book, archive, each.name))
            for each in book.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet
        ]


@contextmanager
def _opening() -> Iterator[None]:
    from python_calamine import PasswordError

    try:
        yield
    except PasswordError:
        raise Invalid("the workbook has a password.", "Save a copy without one.") from None
    except (Invalid, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # each layer fails in its own way, and a panic in calamine is no Exception
        raise Invalid("the file is damaged, or is no .xlsx, .xls or .ods workbook.", _SAVE_AGAIN) from None


def _check_size(part: zipfile.ZipInfo) -> None:
    if part.file_size > MOST_BYTES:
        cause = f"unpacked, it is past the limit of {MOST_BYTES // 10**6} MB."
        raise Invalid(cause, "Copy the games to a new workbook.")


def _rows(book: "CalamineWorkbook", archive: zipfile.ZipFile | None, name: str) -> list[Row]:
    with _opening():
        is_xlsx = archive is not None and "xl/workbook.xml" in archive.namelist()
        formulas = _formulas(archive, name) if archive and is_xlsx else {}
        has_merges = is_xlsx or archive is None  # calamine does not tell those of .ods
        sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
        _check_span(*(sheet.end or (0, 0)))
        values: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        grid = [Row(number, [*map(_text, cells)]) for number, cells in enumerate(values, 1)]
        _mark_formulas(grid, formulas)
        rows = _filled(grid)
        numbers = [row.number for row in rows]
        for (top, left), (bottom, _) in sheet.merged_cell_ranges if has_merges else ():
            for row in rows[bisect_right(numbers, top + 1) : bisect_right(numbers, bottom + 1)]:
                if any(grid[top].cells[left : left + 1]):
                    row.cells[left] = MERGED
        return rows


def _check_span(row: int, column: int) -> None:
    if (row + 1) * (column + 1) > _MOST_SPANNED:
        cause = f"its values reach to {column_letter(column)}{row + 1}, past the limit of {_MOST_SPANNED:,} cells."
        raise Invalid(cause, "Delete what lies far from the games.")


class _Formula(NamedTuple):
    inputs: Sequence[int]  # the columns that it reads, if it reads its own row alone
    stored: str | None


def _formulas(archive: zipfile.ZipFile, name: str) -> dict[tuple[int, int], _Formula]:
    """By row and column. calamine hides formulas, and openpyxl does not read Strict Open XML."""
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
    sheet = next(each for each in sheets if each.get("name") == name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    part = "xl/" + next(each.attrib["Target"] for each in links if each.get("Id") == link).removeprefix("/xl/")
    _check_size(archive.getinfo(part))
    found: dict[tuple[int, int], _Formula] = {}
    shared: dict[str | None, Sequence[int]] = {}
    row = widest = -1
    for _, element in ElementTree.iterparse(archive.open(part)):
        if not element.tag.endswith("}row"):
            continue
        row, column = int(element.get("r", row + 2)) - 1, -1
        for cell in element:
            column = _column_index(cell.attrib["r"].rstrip("0123456789")) if "r" in cell.attrib else column + 1
            if len(cell):
                _check_span(row, widest := max(widest, column))
            if (formula := cell.find("{*}f")) is not None:
                if formula.text:  # one that was filled down has its text in the first cell alone
                    shared[formula.get("si")] = _inputs(formula.text, row)
                stored = cell.findtext("{*}v") or ("" if cell.get("t") == "str" else None)
                found[row, column] = _Formula(shared.get(formula.get("si"), ()), stored)
        element.clear()
    return found


def _inputs(formula: str, row: int) -> list[int]:
    references = _REFERENCE.findall(re.sub(r'"[^"]*"', "", formula))
    if "!" in formula or any(int(number) != row + 1 for _, number, _ in references):
        return []
    spans = (range(_column_index(first), _column_index(last or first) + 1) for first, _, last in references)
    return [column for span in spans for column in span[:MOST_COLUMNS]]


def _mark_formulas(grid: list[Row], formulas: dict[tuple[int, int], _Formula]) -> None:
    def is_fed(row: int, column: int, seen: set[int]) -> bool:
        if (formula := formulas.get((row, column))) is None:
            return row < len(grid) and any(grid[row].cells[column : column + 1])
        inputs = {*formula.inputs} - seen
        seen |= inputs
        return not formula.inputs or any(is_fed(row, each, seen) for each in inputs)

    # Some programs that write workbooks cannot calculate, and store 0 for every result.
    are_all_zero = all(formula.stored in ("0", None) for formula in formulas.values())
    for (row, column), formula in formulas.items():
        is_unfed = not is_fed(row, column, {column})
        if formula.stored != "" and (is_unfed or are_all_zero or formula.stored is None):
            grid += [Row(number + 1, []) for number in range(len(grid), row + 1)]
            grid[row].cells.extend([""] * (column + 1 - len(grid[row].cells)))
            grid[row].cells[column] = UNFED if is_unfed else UNCALCULATED


def _text(value: object) -> str:
    """As it was typed. A spreadsheet takes 25:30 for hours, and so for a time on the second day of its calendar."""
    from python_calamine import CellError

    if isinstance(value, CellError):
        return value.value
    if isinstance(value, time):
        return _clock(datetime.combine(date.min, value) - datetime.min)
    if isinstance(value, date):
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
        since = moment - (datetime(1904, 1, 1) if value.year == 1904 else datetime(1899, 12, 31))
        return _clock(since) if 0 <= since.days < 5 else str(value)
    if isinstance(value, str) and (duration := re.fullmatch(r"PT(\d{1,4})H(\d\d)M(\d\d)[.\d]*S", value)):  # .ods
        value = timedelta(hours=int(duration[1]), minutes=int(duration[2]), seconds=int(duration[3]))
    if isinstance(value, timedelta):
        return _clock(value)
    if isinstance(value, float):
        # Three decimals, as in 1.250, would read as doubtful, and a number in a cell is not.
        return f"{value:.0f}" if value.is_integer() else repr(value) + "0" * (len(repr(value).partition(".")[2]) == 3)
    return str(value)


def _clock(duration: timedelta) -> str:
    minutes, seconds = divmod(round(duration.total_seconds()), 60)
    return f"{minutes // 60}:{minutes % 60:02}" + f":{seconds:02}" * bool(seconds)
