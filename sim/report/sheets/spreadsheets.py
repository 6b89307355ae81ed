"""Tables as CSV files and as plain sheets of a workbook."""

import math
from collections.abc import Iterable
from io import StringIO
from pathlib import Path
from typing import Any, TextIO

import pandas as pd

from sim.disk import replacing

CSV_ENCODING = "utf-8-sig"  # the byte order mark is how Excel knows UTF-8
SHEET_ROWS, SHEET_COLUMNS = 1_048_576, 16_384
_CELL_CHARACTERS, _CUT = 32_767, "[cut]"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NUMBER = "%.9g"  # further digits of an interval differ between systems
_ROWS_AT_A_TIME = 100_000


def write_csv(path: Path, parts: Iterable[pd.DataFrame], decimal_comma: bool) -> None:
    with replacing(path) as unfinished, unfinished.open("w", encoding=CSV_ENCODING, newline="") as file:
        _write_parts(file, parts, decimal_comma)


def csv_bytes(table: pd.DataFrame, decimal_comma: bool) -> bytes:
    _write_parts(file := StringIO(), [table], decimal_comma)
    return file.getvalue().encode(CSV_ENCODING, "replace")


def _write_parts(file: TextIO, parts: Iterable[pd.DataFrame], decimal_comma: bool) -> None:
    separator, decimal = (";", ",") if decimal_comma else (",", ".")
    for number, part in enumerate(parts):
        _for_cells(part).to_csv(
            file,
            header=number == 0,
            index=False,
            sep=separator,
            decimal=decimal,
            float_format=_NUMBER,
            lineterminator="\n",
        )


def fill_sheet(sheet: Any, parts: Iterable[pd.DataFrame], bold: Any) -> list[str]:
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
            text = shortened(value)
            fitted &= text is value
            sheet.write_string(row, column, text)  # `write` would make a formula of {=...}
        elif value is not None and value is not pd.NA and math.isfinite(value):
            sheet.write(row, column, rounded(value) if isinstance(value, float) else value)
    return fitted


def rounded(value: float) -> float:
    return float(_NUMBER % value)


def shortened(text: str) -> str:
    """Excel counts in UTF-16, where an emoji is two characters."""
    if 2 * len(text) <= _CELL_CHARACTERS or len(units := text.encode("utf-16-le", "replace")) <= 2 * _CELL_CHARACTERS:
        return text
    return units[: 2 * (_CELL_CHARACTERS - len(_CUT))].decode("utf-16-le", "ignore") + _CUT


def _for_cells(table: pd.DataFrame) -> pd.DataFrame:
    """A leading apostrophe makes a spreadsheet take a cell as text. An interval's end that is no limit is blank."""
    safe = table.copy(deep=False)
    for name, kind in table.dtypes.items():
        if isinstance(kind, pd.CategoricalDtype):
            if any(word.startswith(_FORMULA_STARTS) for word in kind.categories.tolist()):
                safe[name] = table[name].map(as_text)
        elif not pd.api.types.is_numeric_dtype(kind):
            safe[name] = pd.Series([as_text(value) for value in table[name].tolist()], table.index, object)
        elif name in ("low", "high"):
            safe[name] = table[name].mask(table[name].abs() == math.inf)
    return safe


def as_text(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
