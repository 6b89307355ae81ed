"""report.xlsx: the answer and the main table, formatted for people; then grids, a legend and any detailed tables."""

import math
import textwrap
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import xlsxwriter

from sim.analysis.metrics import METRICS
from sim.disk import replacing
from sim.report.chart.canvas import BAND, BLUE, LINE, SOFT, WARNING, WASH, WHITE
from sim.report.document import Grid, Report, Step
from sim.report.formatting import decimals
from sim.report.html.heat import shade_grid
from sim.report.results import Column, Figure, Shown, Value
from sim.report.sheets.spreadsheets import SHEET_COLUMNS, fill_sheet, rounded, shortened

WORKBOOK_FILE = "report.xlsx"
_RESULTS, _GRID, _LEGEND = "Results", "Grid", "Legend"

_STATUS_COLOURS = {"met": BAND, "failed": "#fbdcb8", "undecided": "#fff6d0"}
_KEY = (
    "Low to high is the 95% interval. A change is from the baseline, in percentage points for a share; it is bold "
    "where it is clearly more than luck."
)
_GOAL_KEY = " Green meets its goal, orange does not, yellow is undecided."
_LINE_HEIGHT = 15  # points, as all heights
_MOST_FROZEN = 280  # any more would leave a laptop no room for the table
_HIGHEST_ROW = 409
_PAPER_MARGIN = 0.4  # inches
_FEW_ROWS = 8  # need no filter
_TEXT_WIDTH = 140  # characters, as all widths
_FIGURE_WIDTH, _LEAST_WIDTH, _MOST_WIDTH = 7.5, 6, 34
_WRAPPED_WIDTH = 24  # of a column of short phrases


class _Field(NamedTuple):
    """A column of the sheet."""

    column: Column
    part: str  # for a figure: Value, Low, High or Change
    width: float


class _Book:
    def __init__(self, path: Path) -> None:
        plain_text = {"strings_to_formulas": False, "strings_to_urls": False}
        self.file = xlsxwriter.Workbook(str(path), {"constant_memory": True, "use_zip64": True, **plain_text})
        self.file.set_properties({"created": datetime(2000, 1, 1)})  # the same games give the same bytes
        self.style = cache(lambda **properties: self.file.add_format({"valign": "vcenter", **properties}))

    def sheet(self, name: str) -> Any:
        sheet = self.file.add_worksheet(name)
        sheet.hide_gridlines(2)
        sheet.set_landscape()
        sheet.set_margins(*[_PAPER_MARGIN] * 4)
        sheet.fit_to_pages(1, 0)
        return sheet


def write_workbook(path: Path, report: Report, details: Mapping[str, Iterable[pd.DataFrame]]) -> list[str]:
    """`details` get a sheet each. Returns a note for whatever of them did not fit, which the workbook holds too."""
    with replacing(path) as unfinished:
        book = _Book(unfinished)
        _results_sheet(book, report)
        if report.grids:
            _grid_sheet(book, report.grids)
        _legend_sheet(book, report)
        notes = [
            f"The sheet {name} holds {held}; the rest are in {name}.csv."
            for name, parts in details.items()
            for held in fill_sheet(book.file.add_worksheet(name), parts, book.style(bold=True))
        ]
        if notes:
            book.file.add_worksheet("notes").write_column(0, 0, notes)
        try:
            book.file.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None  # the OSError inside
    return notes


def has_details(path: Path) -> bool:
    """Whether a workbook is there that was written with --xlsx."""
    try:
        with zipfile.ZipFile(path) as book:
            return b' name="summary"' in book.read("xl/workbook.xml")
    except (OSError, KeyError, zipfile.BadZipFile, zlib.error):
        return False


def _results_sheet(book: _Book, report: Report) -> None:
    sheet, results = book.sheet(_RESULTS), report.results
    columns = sorted(results.columns_for(Shown.SHEET), key=lambda column: column.shown == Shown.SHEET)
    fields = [field for column in columns for field in _fields(column, results.baseline is not None)][:SHEET_COLUMNS]
    for number, field in enumerate(fields):
        sheet.set_column(number, number, field.width)
    has_goals = any(each.status for column in columns for each in column.figures)
    paragraphs: list[tuple[str, dict[str, Any]]] = [
        (report.question, {"font_color": SOFT}),
        (report.answer[0], {"bold": True, "font_size": 14, "font_color": BLUE}),
        ("\n".join(report.answer[1:]), {}),
        ("\n".join(report.cautions), {"font_color": WARNING}),
        (" ".join(f"Next: {step.advice}" for step in report.next_steps[:1] if not step.command), {}),
        (f"{_KEY}{_GOAL_KEY * has_goals} {report.players}", {"font_color": SOFT, "font_size": 9}),
    ]
    paragraphs = [(text, style) for text, style in paragraphs if text]
    widths = [field.width for field in fields]
    height = sum(_paragraph(book, sheet, row, widths, text, **style) for row, (text, style) in enumerate(paragraphs))
    first = len(paragraphs) + 2
    height += _headings(book, sheet, first - 2, fields)
    for row in range(len(results)):
        texts = ((field.column.cells[row], field.width) for field in fields)
        lines = max(_lines(cell, width) if isinstance(cell, str) else 1 for cell, width in texts)
        sheet.set_row(first + row, _LINE_HEIGHT * min(lines, 6) + 4)
        for number, field in enumerate(fields):
            _write(book, sheet, first + row, number, field, field.column.cells[row], row == results.baseline)
    sheet.freeze_panes(first if height <= _MOST_FROZEN else 0, 1)
    if len(results) > _FEW_ROWS:
        sheet.autofilter(first - 1, 0, first + len(results) - 1, len(fields) - 1)
    sheet.repeat_rows(first - 2, first - 1)
    printed = sum(field.column.shown < Shown.SHEET for field in fields)
    sheet.print_area(0, 0, first + len(results) - 1, max(printed - 1, _last_under_text(widths)))


def _fields(column: Column, has_baseline: bool) -> Iterator[_Field]:
    if column.figures:
        parts = ["Value", "Low", "High", *["Change"] * (column.has_changes and has_baseline)]
        yield from (_Field(column, part, _FIGURE_WIDTH) for part in parts)
    else:
        longest = max(len(str(each)) for each in [*column.heading.split(), *column.cells])
        least = max(_LEAST_WIDTH, len(column.heading) / 2)
        most = _MOST_WIDTH if longest > 2 * _WRAPPED_WIDTH else _WRAPPED_WIDTH
        yield _Field(column, "", min(max(longest, least) + 2, most))


def _lines(text: str, width: float) -> int:
    return sum(len(textwrap.wrap(line, int(width))) for line in text.split("\n")) or 1


def _last_under_text(widths: Sequence[float]) -> int:
    """The last of the columns that a paragraph spans."""
    spanned = [*widths, *[_FIGURE_WIDTH] * _TEXT_WIDTH]
    return next(last for last in range(1, len(spanned)) if sum(spanned[: last + 1]) >= _TEXT_WIDTH)


def _paragraph(book: _Book, sheet: Any, row: int, widths: Sequence[float], text: str, **style: Any) -> float:
    """Returns its height, which no spreadsheet works out for merged cells."""
    size = style.get("font_size", 11) / 11
    height = min(_LINE_HEIGHT * size * _lines(text, _TEXT_WIDTH / size) + 4, _HIGHEST_ROW)
    sheet.set_row(row, height)
    _merged(sheet, row, 0, _last_under_text(widths), text, book.style(text_wrap=True, **style))
    return float(height)


def _merged(sheet: Any, row: int, first: int, last: int, text: str, style: Any) -> None:
    if last > first:
        sheet.merge_range(row, first, row, last, "", style)
    sheet.write_string(row, first, shortened(text), style)  # `merge_range` would make a formula of {=...}


def _headings(book: _Book, sheet: Any, row: int, fields: Sequence[_Field]) -> float:
    """Two rows, whose height is returned: a figure's name above its parts, and any other heading in the lower one."""
    look = {"bold": True, "text_wrap": True, "font_color": WHITE, "bg_color": BLUE, "border_color": WHITE}
    upper = 2 * _LINE_HEIGHT + 4
    sheet.set_row(row, upper)
    for number, (column, part, _) in enumerate(fields):
        if part == "Value":
            last = number + sum(each.column is column for each in fields) - 1
            heading = f"{column.heading}\n({column.band.meaning})" if column.band else column.heading
            _merged(sheet, row, number, last, heading, book.style(align="center", left=1, **look))
        elif not part:
            sheet.write_blank(row, number, None, book.style(left=1, **look))
    lower = 4 + _LINE_HEIGHT * max(1 if part else _lines(column.heading, width - 2) for column, part, width in fields)
    sheet.set_row(row + 1, lower)
    for number, (column, part, _) in enumerate(fields):
        style = book.style(
            align="left" if isinstance(column.cells[0], str) else "center", left=int(part in ("", "Value")), **look
        )
        sheet.write_string(row + 1, number, part or shortened(column.heading), style)
    return upper + lower


def _write(book: _Book, sheet: Any, row: int, number: int, field: _Field, cell: Value, is_baseline: bool) -> None:
    look: dict[str, Any] = {"bottom": 1, "left": int(field.part in ("", "Value")), "border_color": LINE}
    if is_baseline:
        look["bg_color"] = WASH
    if isinstance(cell, Figure):
        cell, own = _part(cell, field.part)
        cell, look = None if is_baseline and field.part == "Change" else cell, look | own
    if isinstance(cell, str):
        style = book.style(num_format="@", text_wrap=True, bold=number == 0, **look)
        sheet.write_string(row, number, shortened(cell), style)
    elif cell is None or not math.isfinite(cell):
        sheet.write_blank(row, number, None, book.style(**look))
    else:
        whole = {"num_format": "#,##0"} if type(cell) is int else {}
        sheet.write(row, number, cell, book.style(align="center", **whole | look))


def _part(found: Figure, part: str) -> tuple[float, dict[str, Any]]:
    """One of a figure's numbers, and its look."""
    metric, estimate = found.metric, found.estimate
    if part == "Change":
        change, digits = _as_quoted(metric, found.change) * _scale(metric), _digits(metric, found.change)
        signed = f"+{digits};-{digits}" if round(change, decimals(metric, found.change)) else digits
        return change, {"num_format": signed} | ({"bold": True} if found.is_change else {"font_color": SOFT})
    value = {"Value": estimate.value, "Low": estimate.low, "High": estimate.high}[part]
    look: dict[str, Any] = {"bold": True} if part == "Value" else {"font_color": SOFT, "font_size": 9}
    if part == "Value" and found.status:
        look["bg_color"] = _STATUS_COLOURS[found.status]
    return _as_quoted(metric, value), look | {"num_format": _number_format(metric, value)}


def _as_quoted(metric: str | None, value: float) -> float:
    """A spreadsheet rounds a half upwards and Python may not, so the value moves a hair towards the quoted figure."""
    quoted = round(value * _scale(metric), decimals(metric, value)) / _scale(metric)
    return rounded(value + (quoted - value) * 1e-4)


def _scale(metric: str | None) -> int:
    return 100 if metric is not None and METRICS[metric].is_rate else 1


def _digits(metric: str | None, value: float) -> str:
    return f"{0:.{decimals(metric, value)}f}"


def _number_format(metric: str | None, value: float) -> str:
    return _digits(metric, value) + "%" * (_scale(metric) > 1)


def _grid_sheet(book: _Book, grids: Sequence[Grid]) -> None:
    sheet, row = book.sheet(_GRID), 0
    sheet.set_column(0, 0, _MOST_WIDTH)
    sheet.set_column(1, max(3, *(len(grid.values.columns) for grid in grids)), 12)
    heading = book.style(bold=True, bg_color=WASH, align="center", num_format="@", text_wrap=True)
    for grid in grids:
        shaded = shade_grid(grid, SHEET_COLUMNS - 1)
        sheet.write_string(row, 0, grid.title, book.style(bold=True, font_size=13, font_color=BLUE))
        sheet.write_string(row + 1, 0, grid.about, book.style(font_color=SOFT, font_size=9))
        sheet.write_string(row + 2, 1, grid.column_title, book.style(bold=True))
        for number, text in enumerate([grid.row_title, *shaded.columns]):
            sheet.write_string(row + 3, number, shortened(text), heading)
        row += 4
        for (text, shades), values in zip(shaded.rows, grid.values.to_numpy(float).tolist(), strict=True):
            sheet.set_row(row, 24)
            sheet.write_string(row, 0, shortened(text), heading)
            for number, (shade, value) in enumerate(zip(shades, values, strict=True), 1):
                if shade:
                    look = {"num_format": _number_format(grid.metric, value), "bg_color": shade.colour}
                    sheet.write_number(
                        row,
                        number,
                        _as_quoted(grid.metric, value),
                        book.style(align="center", border=1, border_color=WHITE, **look),
                    )
            row += 1
        sheet.write_string(row + 1, 0, "The scale of colours", book.style(font_color=SOFT, align="right", indent=1))
        for number, shade in enumerate(shaded.key, 1):
            sheet.write_string(row + 1, number, shade.text, book.style(align="center", bg_color=shade.colour))
        row += 4


def _legend_sheet(book: _Book, report: Report) -> None:
    sheet = book.sheet(_LEGEND)
    sheet.set_column(0, 0, _MOST_WIDTH)
    sheet.set_column(1, 1, _TEXT_WIDTH - _MOST_WIDTH)
    columns = report.results.columns_for(Shown.SHEET)
    parts = {
        "What the columns mean": [
            *((column.heading, column.meaning) for column in columns if column.meaning),
            ("Low, High", "The 95% interval: how far off the value may be by the luck of these games."),
            *[("Change", "From the baseline, in percentage points for a share. In bold, it is clearly more than luck.")]
            * (report.results.baseline is not None),
        ],
        "What to do next": [
            (step.advice, step.command) if step.command else ("", step.advice)
            for step in map(Step.portable, report.next_steps)
        ],
        "More about the answer": [("", note) for note in (*report.notes, report.players)],
    }
    row = 0
    for title, entries in parts.items():
        if entries:
            sheet.write_string(row, 0, title, book.style(bold=True, font_size=13, font_color=BLUE))
            for number, entry in enumerate(entries, row + 1):
                lines = max(_lines(entry[0], _MOST_WIDTH - 2), _lines(entry[1], _TEXT_WIDTH - _MOST_WIDTH))
                sheet.set_row(number, min(_LINE_HEIGHT * lines + 4, _HIGHEST_ROW))
                for column, text in enumerate(entry):
                    sheet.write_string(number, column, shortened(text), book.style(text_wrap=True, bold=column == 0))
            row += len(entries) + 2
