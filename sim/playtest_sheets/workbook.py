"""An Excel workbook's cells, as the text that was typed into them."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any

from sim.config.errors import Invalid
from sim.playtest_sheets.raw_sheet import MOST_COLUMNS, SAVE_AGAIN, RawSheet, Row, filled

MOST_UNPACKED_BYTES = 50_000_000
UNCALCULATED = "\0formula"  # no cell can hold this
_DAY_ONE = datetime(1899, 12, 31)  # a cell of 24 hours or more, in a format for times of day, counts from here


def workbook_sheets(data: bytes) -> list[RawSheet]:
    try:
        _check_archive(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which hold no values
            return _sheets(data)
    except (Invalid, MemoryError):
        raise
    except Exception:  # a damaged file fails in the zip, XML or workbook layer, each in its own way
        raise Invalid("the workbook is damaged, and cannot be read.", SAVE_AGAIN) from None


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise Invalid("this is no .xlsx workbook; it may be from LibreOffice (.ods) or Numbers.", SAVE_AGAIN)
        if sum(part.file_size for part in archive.infolist() if part.filename.endswith(".xml")) > MOST_UNPACKED_BYTES:
            cause = f"unpacked, the workbook is past the limit of {MOST_UNPACKED_BYTES // 10**6} MB."
            raise Invalid(cause, "Copy the games to a new workbook.")


def _sheets(data: bytes) -> list[RawSheet]:
    import openpyxl

    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only, keep_links=False)
        for only in (True, False)
    )
    return [
        RawSheet(filled(_rows(sheet, typed)), sheet.title, sheet.sheet_state != "visible")
        for sheet, typed in zip(values.worksheets, formulas.worksheets, strict=True)
    ]


def _rows(values: Any, formulas: Any) -> Iterator[Row]:
    values.reset_dimensions()  # some programs state too few rows
    formulas.reset_dimensions()
    for number, (cells, typed) in enumerate(zip(values.iter_rows(), formulas.iter_rows(), strict=True), 1):
        yield Row(number, [_text(*pair) for pair in zip(cells[: MOST_COLUMNS + 1], typed, strict=False)])


def _text(cell: Any, typed: Any) -> str:
    value = cell.value
    if value is None:
        return UNCALCULATED if typed.data_type == "f" and cell.data_type != "str" else ""
    if isinstance(value, time):
        value = datetime.combine(_DAY_ONE, value)
    if isinstance(value, datetime) and value.year <= 1900 and "y" not in cell.number_format.lower():
        value -= _DAY_ONE
    if isinstance(value, timedelta):
        return _clock(round(value.total_seconds()), cell.number_format.lower())
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float):
        # Three decimals, as in 1.250, would read as doubtful, and a number in a cell is not.
        return f"{value:.0f}" if value.is_integer() else repr(value) + "0" * (len(repr(value).partition(".")[2]) == 3)
    return str(value)


def _clock(seconds: int, number_format: str) -> str:
    """As the cell shows it: Excel takes a typed 12:30 for hours and minutes, whatever was meant."""
    hours, minutes, rest = seconds // 3600, seconds // 60 % 60, seconds % 60
    if "h" not in number_format and hours < 4:
        return f"{seconds // 60}m{rest}s"
    return f"{hours}:{minutes:02}" + f":{rest:02}" * bool(rest or "s" in number_format)
