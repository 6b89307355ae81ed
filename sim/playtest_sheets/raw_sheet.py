"""From a file's bytes to rows of text, however it was saved."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sim.config.errors import Invalid
from sim.config.reading.decoding import encoding_of
from sim.playtest_sheets.headings import column_named

MOST_BYTES = 20_000_000
MOST_GAMES = 10_000
MOST_ROWS = MOST_GAMES + 200  # that hold anything
MOST_COLUMNS = 200
SAVE_AGAIN = "Save it as an Excel workbook (.xlsx) or as CSV."
_DELIMITERS = ",;\t|"
_MOST_ABOVE_HEADER = 200
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or one with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "a rich text document",
    b"<!doctype": "a web page",
    b"<html": "a web page",
    b"<?xml": "an XML document",
}


class Row(NamedTuple):
    number: int
    cells: Sequence[str]


class RawSheet(NamedTuple):
    rows: Sequence[Row]  # those that hold anything
    worksheet: str = ""
    is_hidden: bool = False
    delimiter: str = ""  # of a text file
    note: str = ""


def too_many_games() -> Invalid:
    return Invalid(f"the sheet is past the limit of {MOST_GAMES:,} games.", "Split it into several files.")


def filled(rows: Iterator[Row]) -> list[Row]:
    kept = list(islice((row for row in rows if any(map(str.strip, row.cells))), MOST_ROWS + 1))
    if len(kept) > MOST_ROWS:
        raise too_many_games()
    if any(any(row.cells[MOST_COLUMNS:]) for row in kept):
        raise Invalid(f"the sheet is past the limit of {MOST_COLUMNS} columns.", "Keep only those about the games.")
    return kept


def text_sheet(data: bytes) -> RawSheet:
    text, note = _decoded(data)
    text = re.sub(r"\r+\n|\r", "\n", text).rstrip("\x1a")
    if stated := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):  # Excel's own hint, which is no row
        text, delimiter = text[stated.end() :], stated[1]
    else:
        opening = "\n".join(text.split("\n", _MOST_ABOVE_HEADER)[:_MOST_ABOVE_HEADER])
        delimiter = max(_DELIMITERS, key=lambda each: _header_quality(opening, each))
    return RawSheet(filled(_rows(text, delimiter)), delimiter=delimiter, note=note)


def _decoded(data: bytes) -> tuple[str, str]:
    for signature, kind in _OTHER_FORMATS.items():
        if data[:200].lstrip().lower().startswith(signature.lower()):
            raise Invalid(f"this is {kind}.", SAVE_AGAIN)
    encoding, note = encoding_of(data), ""
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise Invalid(f"the file is not valid {encoding.upper()}; it may be cut short.", SAVE_AGAIN) from None
        text = "".join(map(_legacy_line, data.splitlines(keepends=True)))
        note = "The file is not UTF-8, so it was read as Windows-1252. If names look wrong, save it as CSV UTF-8."
    if "\0" in text.rstrip("\0"):
        raise Invalid("this is not a text file.", SAVE_AGAIN)
    return text.replace("\ufeff", "").rstrip("\0"), note


def _legacy_line(line: bytes) -> str:
    """Line by line, since two programs may have written the file."""
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in line)


def _header_quality(text: str, delimiter: str) -> tuple[bool, int, int]:
    best = False, 0, 0
    try:
        for row in _rows(text, delimiter):
            known = {column_named(cell) for cell in row.cells[:MOST_COLUMNS]} - {None}
            best = max(best, ("winner" in known, len(known), len(row.cells) * bool(known)))
    except Invalid:
        pass
    return best


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    number = 0
    try:
        for number, cells in enumerate(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), 1):
            yield Row(number, cells)
    except csv.Error:
        mend = 'Look for a quotation mark (") that is never closed.'
        raise Invalid(f"row {number + 1} has a cell of over {csv.field_size_limit():,} characters.", mend) from None
