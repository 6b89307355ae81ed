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
from sim.report.grammar import counted
from sim.report.results import CHANGE_MARK, CHANGES, CONFIRMED, SOURCE, VERDICT, Column, Figure, Results, Shown

_MOST_ROWS = 10
_NAME_SIZE = 13
_LEAST_PANEL, _GAP = 96, 26
_LEAST_ROW, _PADDING = 40, 10
_TICK_ROOM = 34
_NAMES_SHARE, _LEAST_NAMES = 0.31, 128


class _Row(NamedTuple):
    number: int
    name: list[str]  # in lines, as the rest
    verdict: list[str]
    changes: list[str]

    @property
    def width(self) -> float:
        names = (text_width(line, _NAME_SIZE, bold=True) for line in self.name)
        return max([0, *names, *(text_width(line, SMALL) for line in (*self.verdict, *self.changes))])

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
        rows = [self._row(number, across) for number in results.quoted_rows(self.most_rows)]
        names_width = max(_LEAST_NAMES, *(row.width + _GAP / 2 for row in rows))
        columns = [column for column in results.columns_for(Shown.SCREEN) if column.figures]
        # Where not all fit, the figures that have a goal stay.
        kept = sorted(columns, key=lambda column: column.band is None)[
            : int((across - names_width) // (_LEAST_PANEL + _GAP / 2))
        ]
        columns = [column for column in columns if any(column is each for each in kept)]
        width = (across - names_width) / max(len(columns), 1) - _GAP
        lefts = [canvas.left + names_width + _GAP / 2 + number * (width + _GAP) for number in range(len(columns))]
        top = self._headings(canvas, columns, lefts, width)
        bottom = self._names(canvas, rows, top)
        for column, left in zip(columns, lefts, strict=True):
            self._panel(canvas, column, rows, left, width, top, bottom)
        canvas.y = bottom + 22
        canvas.legend(self._keys(rows, columns))
        canvas.paragraph(" ".join(self._remarks(rows, columns)), SMALL, SOFT)

    def _remarks(self, rows: Sequence[_Row], columns: Sequence[Column]) -> Iterator[str]:
        if any(column.figures[row.number].is_change for column in columns for row in rows):
            yield f"{CHANGE_MARK} Clearly differs from the baseline."
        if games := sorted({int(text) for row in rows if (text := self.results.text("games", row.number))}):
            span = " to ".join(f"{count:,}" for count in dict.fromkeys((games[0], games[-1])))
            yield f"{'Each row is' if len(rows) > 1 else 'This is'} from {span} game{'s' * (games != [1])}."
        if hidden := len(self.results) - len(rows):
            yield f"The table has {counted(hidden, 'more row')}."

    def _row(self, number: int, across: float) -> _Row:
        results, width = self.results, max(_LEAST_NAMES - _GAP / 2, _NAMES_SHARE * across)
        return _Row(
            number,
            wrapped(results.names[number], width, _NAME_SIZE, bold=True, most=4),
            wrapped(results.text(VERDICT, number), width, SMALL, most=3),
            wrapped(results.text(CHANGES, number), width, SMALL, most=2) if width > _LEAST_NAMES else [],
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
        source = self.results.text(SOURCE, row)
        if row == self.results.baseline:
            return Key("diamond", GREY, "the baseline")
        if source in ("", CONFIRMED):
            return Key("dot", BLUE, "the value")
        return Key("ring", BLUE, source)

    def _keys(self, rows: Sequence[_Row], columns: Sequence[Column]) -> Iterator[Key]:
        yield from dict.fromkeys(self._key(row.number) for row in rows)
        yield Key("whisker", BLUE, "95% interval")
        if aims := dict.fromkeys(column.band.meaning.partition(":")[0] for column in columns if column.band):
            yield Key("square", BAND, " or ".join(aims))
