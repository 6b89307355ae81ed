"""What a page opens with, below the answer: the chart, the main table, and their files to save."""

import base64
from typing import NamedTuple

from markupsafe import Markup

from sim.report.chart.picture import NARROW, WIDE, chart_svg, picture_svg
from sim.report.document import Cell, Report, Table
from sim.report.formatting import figure, interval, value_words
from sim.report.results import CHANGE_MARK, CHANGES, RESULTS_FILE, Column, Figure, Results, Shown, Value
from sim.report.sheets.spreadsheets import csv_bytes

_MOST_EMBEDDED = 1_500_000  # bytes; a larger table is saved from the file beside the page


class FirstScreen(NamedTuple):
    wide_chart: Markup
    narrow_chart: Markup
    table: Table
    has_changes: bool
    legend: list[Column]
    picture_address: str
    csv_address: str


def first_screen(report: Report, decimal_comma: bool) -> FirstScreen:
    results = report.results
    columns = [column for column in results.columns_for(Shown.PAGE) if column.name != CHANGES]  # the chart tells them
    csv = csv_bytes(results.frame(), decimal_comma)
    return FirstScreen(
        wide_chart=Markup(chart_svg(report, WIDE)),
        narrow_chart=Markup(chart_svg(report, NARROW)),
        table=_table(results, columns),
        has_changes=any(each.is_change for column in columns for each in column.figures),
        legend=[column for column in columns if column.meaning],
        picture_address=_data_address("image/svg+xml", picture_svg(report).encode()),
        csv_address=_data_address("text/csv", csv) if len(csv) <= _MOST_EMBEDDED else RESULTS_FILE,
    )


def _data_address(kind: str, content: bytes) -> str:
    return Markup(f"data:{kind};base64,{base64.b64encode(content).decode()}")


def _table(results: Results, columns: list[Column]) -> Table:
    rows = list(zip(*(map(_cell, column.cells) for column in columns), strict=True))
    marked = [] if results.baseline is None else [results.baseline]
    return Table([column.heading for column in columns], rows, sortable=len(rows) > 2, marked=marked)


def _cell(value: Value) -> str | Cell:
    if not isinstance(value, Figure):
        return Cell(value_words(value), value) if isinstance(value, int | float) else value_words(value)
    text = figure(value.metric, value.estimate.value) + CHANGE_MARK * value.is_change
    has_interval = value.estimate.low <= value.estimate.high
    return Cell(f"{text} ({interval(value.metric, value.estimate)})" if has_interval else text, value.estimate.value)
