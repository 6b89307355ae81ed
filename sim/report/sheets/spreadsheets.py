"""Tables as CSV files and as a workbook."""

import math
from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

import pandas as pd

from sim.disk import replacing

SHEET_ROWS, SHEET_COLUMNS = 1_048_576, 16_384
_CELL_CHARACTERS, _CUT = 32_767, "[cut]"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_ROWS_AT_A_TIME = 100_000


def write_csv(path: Path, parts: Iterable[pd.DataFrame], decimal_comma: bool) -> None:
    """One table from its parts. The byte order mark is how Excel knows UTF-8."""
    separator, decimal = (";", ",") if decimal_comma else (",", ".")
    with replacing(path) as unfinished, unfinished.open("w", encoding="utf-8-sig", newline="") as file:
        for number, part in enumerate(parts):
            _for_cells(part).to_csv(
                file,
                header=number == 0,
                index=False,
                sep=separator,
                decimal=decimal,
                float_format="%.12g",
                lineterminator="\n",
            )


def write_workbook(path: Path, sheets: Mapping[str, Iterable[pd.DataFrame]]) -> list[str]:
    """A sheet for each table. Returns a note for whatever did not fit, which the workbook holds too."""
    import xlsxwriter  # most runs write no workbook

    notes = []
    with replacing(path) as unfinished:
        plain_text = {"strings_to_formulas": False, "strings_to_urls": False}
        book = xlsxwriter.Workbook(str(unfinished), {"constant_memory": True, "use_zip64": True, **plain_text})
        book.set_properties({"created": datetime(2000, 1, 1)})  # the same games give the same bytes
        bold = book.add_format({"bold": True})
        for name, parts in sheets.items():
            for held in _fill(book.add_worksheet(name), parts, bold):
                notes.append(f"The sheet {name} holds {held}; the rest are in {name}.csv.")
        if notes:
            book.add_worksheet("notes").write_column(0, 0, notes)
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None  # the OSError inside
    return notes


def _fill(sheet: Any, parts: Iterable[pd.DataFrame], bold: Any) -> list[str]:
    """Returns what the sheet holds, in each way that it is less than the table."""
    row, cut = 0, {}
    for part in parts:
        if len(part.columns) > SHEET_COLUMNS:
            part, cut["columns"] = part.iloc[:, :SHEET_COLUMNS], f"the first {SHEET_COLUMNS:,} columns"
        if row == 0:
            sheet.freeze_panes(1, 0)
            for column, name in enumerate(part.columns):
                longest = max(len(str(value)) for value in [name, *part[name].head(50)])
                sheet.set_column(column, column, min(longest + 2, 48))
                sheet.write_string(0, column, name, bold)
            row = 1
        for start in range(0, len(part), _ROWS_AT_A_TIME):
            for values in part.iloc[start : start + _ROWS_AT_A_TIME].astype(object).to_numpy().tolist():
                if row == SHEET_ROWS:
                    return [*cut.values(), f"the first {SHEET_ROWS - 1:,} rows"]
                if not _write_row(sheet, row, values):
                    cut["cells"] = f"at most {_CELL_CHARACTERS:,} characters in a cell, and ends longer ones in {_CUT}"
                row += 1
    return list(cut.values())


def _write_row(sheet: Any, row: int, values: list[Any]) -> bool:
    """Whether every text fitted."""
    fitted = True
    for column, value in enumerate(values):
        if isinstance(value, str):
            text = _shortened(value)
            fitted &= text is value
            sheet.write_string(row, column, text)  # `write` would make a formula of {=...}
        elif value is not None and value is not pd.NA and math.isfinite(value):
            sheet.write(row, column, value)
    return fitted


def _shortened(text: str) -> str:
    """Excel counts in UTF-16, where an emoji is two characters."""
    if 2 * len(text) <= _CELL_CHARACTERS or len(units := text.encode("utf-16-le", "replace")) <= 2 * _CELL_CHARACTERS:
        return text
    return units[: 2 * (_CELL_CHARACTERS - len(_CUT))].decode("utf-16-le", "ignore") + _CUT


def _for_cells(table: pd.DataFrame) -> pd.DataFrame:
    """A leading apostrophe makes a spreadsheet take a cell as text. An interval's end that is no limit is blank."""
    safe = table.copy(deep=False)
    for name, column in table.items():
        if isinstance(column.dtype, pd.CategoricalDtype):
            if any(word.startswith(_FORMULA_STARTS) for word in column.cat.categories.tolist()):
                safe[name] = column.map(as_text)
        elif not pd.api.types.is_numeric_dtype(column):
            safe[name] = pd.Series([as_text(value) for value in column], column.index, object)
        elif name in ("low", "high"):
            safe[name] = column.mask(column.abs() == math.inf)
    return safe


def as_text(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
