"""The usual chart, a forest plot of the main table: its first rows, with a panel for each of its main figures."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sim.analysis.metrics import METRICS
from sim.report.chart.canvas import (
    BAND,
    BLUE,
    GREEN,
    GREY,
    LEADING,
    SMALL,
    SOFT,
    WASH,
    Canvas,
    Key,
    text_width,
    wrapped,
)
from sim.report.chart.scale import Scale, scale_for
from sim.report.formatting import figure
from sim.report.results import CHANGE_MARK, CONFIRMED, SOURCES, Column, Figure, Results, Shown

_MOST_ROWS = 8
_NAME_SIZE = 13
_LEAST_PANEL, _GAP = 100, 20
_LEAST_ROW, _PADDING = 40, 10
_TICK_ROOM = 42
_NAMES_SHARE, _LEAST_NAMES = 0.28, 112


class _Row(NamedTuple):
    number: int
    name: list[str]  # in lines, as the rest
    verdict: list[str]
    changes: list[str]

    @property
    def text_height(self) -> float:
        return LEADING * (_NAME_SIZE * len(self.name) + SMALL * (len(self.verdict) + len(self.changes)))

    @property
    def height(self) -> float:
        return max(_LEAST_ROW, self.text_height + _PADDING)


class Track(NamedTuple):
    """A scale, laid across the canvas."""

    scale: Scale
    left: float
    width: float

    def x(self, value: float) -> float:
        return self.left + self.width * self.scale.at(value) / 100

    def band(self, canvas: Canvas, low: float, high: float, top: float, bottom: float) -> None:
        canvas.add(
            "rect", x=self.x(low), y=top, width=max(self.x(high) - self.x(low), 1), height=bottom - top, fill=BAND
        )

    def point(self, canvas: Canvas, found: Figure, y: float, shape: str, colour: str) -> None:
        """The value, written above its mark and its interval."""
        estimate = found.estimate
        if math.isnan(estimate.value):
            return
        if not math.isnan(estimate.low):
            canvas.whisker(self.x(estimate.low), self.x(estimate.high), y + 7, colour)
        canvas.mark(shape, self.x(estimate.value), y + 7, colour)
        text = figure(found.metric, estimate.value) + CHANGE_MARK * found.is_change
        half = text_width(text, SMALL) / 2
        x = min(max(self.x(estimate.value), self.left + half), self.left + self.width - half)
        canvas.text(x, y - 3, text, bold=found.is_change, anchor="middle")


@dataclass(frozen=True)
class Forest:
    results: Results
    most_rows: int = _MOST_ROWS

    def draw(self, canvas: Canvas) -> None:
        results, across = self.results, canvas.right - canvas.left
        names_width = max(_LEAST_NAMES, _NAMES_SHARE * across)
        columns = [column for column in results.columns_for(Shown.SCREEN) if column.figures]
        # Where not all fit, the figures that have a goal stay.
        kept = sorted(columns, key=lambda column: column.band is None)[
            : int((across - names_width) // (_LEAST_PANEL + _GAP / 2))
        ]
        columns = [column for column in columns if any(column is each for each in kept)]
        width = (across - names_width) / max(len(columns), 1) - _GAP
        lefts = [canvas.left + names_width + _GAP / 2 + number * (width + _GAP) for number in range(len(columns))]
        rows = [self._row(number, names_width - 10) for number in results.leading_rows(self.most_rows)]
        top = self._headings(canvas, columns, lefts, width)
        bottom = self._names(canvas, rows, top)
        for column, left in zip(columns, lefts, strict=True):
            self._panel(canvas, column, rows, left, width, top, bottom)
        canvas.y = bottom + 22
        canvas.legend(self._keys(rows, columns))
        if any(column.figures[row.number].is_change for column in columns for row in rows):
            canvas.paragraph(f"{CHANGE_MARK} differs from the baseline by more than luck.", SMALL, SOFT)
        if len(rows) < len(results):
            canvas.paragraph(f"These are {len(rows)} of the {len(results):,} rows of the table.", SMALL, SOFT)

    def _row(self, number: int, width: float) -> _Row:
        results = self.results
        return _Row(
            number,
            wrapped(results.names[number], width, _NAME_SIZE, bold=True, most=4),
            wrapped(results.text("verdict", number), width, SMALL, most=3),
            wrapped(results.text("changes", number), width, SMALL, most=2) if width > _LEAST_NAMES else [],
        )

    def _headings(self, canvas: Canvas, columns: Sequence[Column], lefts: Sequence[float], width: float) -> float:
        ends = [canvas.y]
        for column, left in zip(columns, lefts, strict=True):
            room, middle = width + _GAP / 2, left + width / 2
            y = canvas.lines(
                middle, canvas.y, wrapped(column.heading, room, SMALL, True, 3), bold=True, anchor="middle"
            )
            aim = wrapped(column.band.meaning, room, SMALL, most=3) if column.band else []
            ends.append(canvas.lines(middle, y, aim, colour=GREEN, anchor="middle"))
        return max(ends) + 6

    def _names(self, canvas: Canvas, rows: Sequence[_Row], top: float) -> float:
        for place, row in enumerate(rows):
            if place % 2 == 0:
                canvas.add("rect", x=canvas.left, y=top, width=canvas.right - canvas.left, height=row.height, fill=WASH)
            x, y = canvas.left + 6, top + (row.height - row.text_height) / 2
            y = canvas.lines(x, y, row.name, _NAME_SIZE, bold=True)
            y = canvas.lines(x, y, row.changes, colour=SOFT)
            canvas.lines(x, y, row.verdict, colour=BLUE)
            top += row.height
        return top

    def _panel(
        self, canvas: Canvas, column: Column, rows: Sequence[_Row], left: float, width: float, top: float, bottom: float
    ) -> None:
        figures, baseline = column.figures, self.results.baseline
        metric, band = figures[0].metric, column.band
        scale = scale_for(metric, [figures[row.number].estimate for row in rows], band[:2] if band else ())
        track = Track(scale, left, width)
        if band and band.low <= band.high:
            track.band(canvas, band.low, band.high, top, bottom)
        canvas.line(left, bottom, left + width, bottom, SOFT)
        is_rate = metric is not None and METRICS[metric].is_rate
        for tick in scale.ticks(percent=is_rate, most=max(3, int(width // _TICK_ROOM))):
            x = left + width * tick.at / 100
            canvas.line(x, bottom, x, bottom + 4, SOFT)
            canvas.text(x, bottom + 16, tick.label, SMALL - 1, SOFT, anchor="middle")
        at = math.nan if baseline is None else figures[baseline].estimate.value
        for row in rows:
            middle = top + row.height / 2
            if not math.isnan(at):  # it leaves room for the row's figure
                canvas.line(track.x(at), middle, track.x(at), top + row.height, GREY, stroke_dasharray="4 3")
            track.point(canvas, figures[row.number], middle, *self._key(row.number)[:2])
            top += row.height

    def _key(self, row: int) -> Key:
        source = self.results.text("source", row)
        if row == self.results.baseline:
            return Key("diamond", GREY, "the baseline")
        if source in ("", CONFIRMED):
            return Key("dot", BLUE, "measured")
        return Key("ring", BLUE, f"{source}: {SOURCES[source]}")

    def _keys(self, rows: Sequence[_Row], columns: Sequence[Column]) -> Iterator[Key]:
        yield from dict.fromkeys(self._key(row.number) for row in rows)
        yield Key("whisker", BLUE, "95% interval")
        if aims := dict.fromkeys(column.band.meaning.partition(":")[0] for column in columns if column.band):
            yield Key("square", BAND, " or ".join(aims))
