"""The picture of `lbf mixes`: the finalists as rows of tokens, and every pile as a dot on a map."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sim.analysis.columns import Array
from sim.analysis.metrics import METRICS
from sim.analysis.stats.estimate import BLANK, Estimate
from sim.report.chart.canvas import BAND, GREEN, GREY, INK, LINE, SMALL, SOFT, WASH, WHITE, Canvas, Key, wrapped
from sim.report.chart.scale import Scale, scale_for
from sim.report.document import Token
from sim.report.formatting import with_reach
from sim.report.grammar import capital, counted
from sim.report.results import CHANGE_MARK, Column, Results
from sim.report.studies.mixes.piles import role, tokens_of
from sim.studies.findings.measured import Measured
from sim.studies.mixes.study import MixesFindings

_MOST_FIGURES = 4
_WIDE = 700  # from this width on, figures stand beside the tokens, and maps beside each other
_TOKEN, _MOST_TOKENS = 22, 14  # the room for one, and how many are drawn singly
_ROLE_WIDTH, _FIGURE_WIDTH = 190, 112
_MAP_HEIGHT, _AXIS_ROOM, _GAP = 230, 44, 28
_BADGE = 9  # radius
_MANY_PILES = 600


Places = list[tuple[int, int] | None]


class _Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class PileChart:
    def __init__(self, found: MixesFindings, results: Results) -> None:
        """The first rows of `results` are the finalists."""
        self._found, self.tokens = found, tokens_of(found.piles.kinds)
        self.columns = [next(each for each in results.columns if each.name == name) for name in found.metrics]

    def draw(self, canvas: Canvas) -> None:
        across, is_wide = canvas.right - canvas.left, canvas.width >= _WIDE
        self._finalists(canvas, is_wide)
        canvas.y += 16
        canvas.paragraph(f"The map: {counted(len(self._found.piles.all), 'pile')}, a dot for each", bold=True)
        pairs = list(zip(self.columns[:_MOST_FIGURES:2], self.columns[1:_MOST_FIGURES:2], strict=False))
        top, width = canvas.y, (across - _GAP) / 2 if is_wide else across
        for place, (up, along) in enumerate(pairs):
            canvas.y = top if is_wide else canvas.y
            self.draw_map(canvas, up, along, canvas.left + is_wide * place * (width + _GAP), width)
        canvas.legend(self._keys())
        canvas.paragraph(
            "Dots are modelled, in the colour of the pile's commonest token. Numbered piles played fresh games; "
            f"lines and ± are their 95% intervals, and a figure with {CHANGE_MARK} differs from the present pile's.",
            SMALL,
            SOFT,
        )

    def _scale(self, column: Column) -> Scale:
        values = self._found.figures[column.name].value
        ends = [float(np.nanmin(values)), float(np.nanmax(values)), *(column.band[:2] if column.band else ())]
        return scale_for(column.name, [_played(each, column) for each in self._found.finals.order], ends)

    def draw_map(self, canvas: Canvas, up: Column, along: Column, left: float, width: float) -> Places:
        """Returns where each pile lies."""
        canvas.text(left, canvas.y + 14, f"↑ {up.heading}", bold=True)
        box = _Box(left + _AXIS_ROOM, canvas.y + 24, width - _AXIS_ROOM - _BADGE, _MAP_HEIGHT)
        plot = _Plot(canvas, box, self._scale(along), self._scale(up))
        plot.frame(along, up)
        figures = self._found.figures
        dot = 7 if len(self._commonest) <= _MANY_PILES else 4
        values = zip(figures[along.name].value.tolist(), figures[up.name].value.tolist(), strict=True)
        places = [None if math.isnan(x + y) else (round(plot.x(x)), round(plot.y(y))) for x, y in values]
        for kind, token in enumerate(self.tokens):
            plot.dots([places[row] for row in np.flatnonzero(self._commonest == kind)], token.colour, dot)
        placed = [(each, _played(each, along), _played(each, up)) for each in self._found.finals.order]
        placed = [(each, x, y) for each, x, y in placed if not math.isnan(x.value + y.value)]
        for _, x, y in placed:
            plot.cross(x, y)
        for each, x, y in reversed(placed):
            self._badge(canvas, each, plot.x(x.value), plot.y(y.value))
        canvas.text(box.left + box.width, box.top + box.height + 34, f"{along.heading} →", bold=True, anchor="end")
        canvas.y = box.top + box.height + 40
        return places

    @cached_property
    def _commonest(self) -> Array:
        """Ties go round the kinds, so that none seems commoner than it is."""
        counts = self._found.piles.counts
        turns = (np.arange(counts.shape[1]) + np.arange(len(counts))[:, None]) % counts.shape[1]
        return np.asarray((counts * counts.shape[1] + turns).argmax(axis=1))

    def _finalists(self, canvas: Canvas, is_wide: bool) -> None:
        columns, across = self.columns[:_MOST_FIGURES], canvas.right - canvas.left
        width = _FIGURE_WIDTH if is_wide else across / len(columns)
        middles = [canvas.right - width * (len(columns) - place - 0.5) for place in range(len(columns))]
        ends = []
        for column, x in zip(columns, middles, strict=True):
            y = canvas.lines(
                x, canvas.y, wrapped(column.heading, width - 4, SMALL, True, 3), bold=True, anchor="middle"
            )
            aim = wrapped(column.band.meaning, width, SMALL, most=3) if column.band else []
            ends.append(canvas.lines(x, y, aim, colour=GREEN, anchor="middle"))
        canvas.y = max(ends) + 6
        for row, pile in enumerate(self._found.finals.order):
            top, height = canvas.y, 40 if is_wide else 78
            if row % 2 == 0:
                canvas.add("rect", x=canvas.left, y=top, width=across, height=height, fill=WASH)
            middle = top + (20 if is_wide else 15)
            self._badge(canvas, pile, canvas.left + 16, middle)
            room = _ROLE_WIDTH - 40 if is_wide else across - 36
            name = wrapped(self.caption(pile), room, SMALL, True, 1 + is_wide)
            canvas.lines(canvas.left + 32, middle - 8 * len(name), name, bold=True)
            left, right = (
                (canvas.left + _ROLE_WIDTH, middles[0] - width / 2) if is_wide else (canvas.left + 6, canvas.right)
            )
            self._pile(canvas, pile, left, right, middle if is_wide else top + 40)
            for column, x in zip(columns, middles, strict=True):
                shown = column.figures[row]
                text = with_reach(column.name, shown.estimate) + CHANGE_MARK * shown.is_change
                canvas.text(x, middle + 4 if is_wide else top + 70, text, bold=shown.is_change, anchor="middle")
            canvas.y += height

    def caption(self, pile: Measured) -> str:
        finals = self._found.finals
        if pile is finals.present:
            return "Present pile" + ", best" * (pile is finals.best)
        return capital(role(self._found, pile)).replace("Tied", "Runner-up (tied)")

    def _badge(self, canvas: Canvas, pile: Measured, x: float, y: float) -> None:
        finals = self._found.finals
        if pile is finals.present:
            canvas.add("path", d=f"M{x:.1f} {y - 11:.1f}l11 11l-11 11l-11 -11z", fill=GREY, stroke=WHITE)
        else:
            canvas.add("rect", x=x - 8, y=y - 8, width=16, height=16, rx=3, fill=INK, stroke=WHITE)
        canvas.text(x, y + 4, str(finals.order.index(pile) + 1), SMALL - 1, WHITE, True, "middle")

    def _pile(self, canvas: Canvas, pile: Measured, left: float, right: float, y: float) -> None:
        """Each token by itself, or each kind with its count where they are too many."""
        counts = self._found.piles.of(pile.series.config)
        held = [(token, count) for token, count in zip(self.tokens, counts, strict=True) if count]
        if sum(counts) <= _MOST_TOKENS:
            for place, token in enumerate(token for token, count in held for _ in range(count)):
                _token(canvas, token, left + _TOKEN * (place + 0.5), y)
            return
        step = min(2.3 * _TOKEN, (right - left) / len(held))
        for place, (token, count) in enumerate(held):
            _token(canvas, token, left + place * step + _TOKEN / 2, y)
            canvas.text(left + place * step + _TOKEN, y + 4, str(count), bold=True)

    def _keys(self) -> Iterator[Key]:
        yield from (Key("dot", token.colour, f"{token.letters}: {token.kind}") for token in self.tokens)
        yield Key("diamond", GREY, "the present pile")
        if aims := dict.fromkeys(column.band.meaning.partition(":")[0] for column in self.columns if column.band):
            yield Key("square", BAND, " or ".join(aims))


class _Plot(NamedTuple):
    canvas: Canvas
    box: _Box
    along: Scale
    up: Scale

    def x(self, value: float) -> float:
        return self.box.left + self.box.width * self.along.at(value) / 100

    def y(self, value: float) -> float:
        return self.box.top + self.box.height * (1 - self.up.at(value) / 100)

    def frame(self, along: Column, up: Column) -> None:
        """With the part that lies within the goals shaded."""
        canvas, (left, top, width, height) = self.canvas, self.box
        if along.band or up.band:
            (x1, x2), (y1, y2) = (each.band[:2] if each.band else (-math.inf, math.inf) for each in (along, up))
            wide, high = max(self.x(x2) - self.x(x1), 1), max(self.y(y1) - self.y(y2), 1)
            canvas.add("rect", x=self.x(x1), y=self.y(y2), width=wide, height=high, fill=BAND)
        canvas.add("rect", x=left, y=top, width=width, height=height, fill="none", stroke=LINE)
        for tick in self.along.ticks(percent=METRICS[along.name].is_rate):
            x = left + width * tick.at / 100
            canvas.line(x, top + height, x, top + height + 4, SOFT)
            canvas.text(x, top + height + 17, tick.label, SMALL - 1, SOFT, anchor="middle")
        for tick in self.up.ticks(percent=METRICS[up.name].is_rate):
            y = top + height * (1 - tick.at / 100)
            canvas.line(left - 4, y, left, y, SOFT)
            canvas.text(left - 7, y + 4, tick.label, SMALL - 1, SOFT, anchor="end")

    def dots(self, places: Places, colour: str, size: int) -> None:
        """One path, with no dot twice, keeps a map of thousands small."""
        if path := "".join(f"M{x} {y}h0" for x, y in dict.fromkeys(filter(None, places))):
            self.canvas.add("path", d=path, stroke=colour, stroke_width=size, stroke_linecap="round", opacity=0.55)

    def cross(self, along: Estimate, up: Estimate) -> None:
        x, y = self.x(along.value), self.y(up.value)
        if not math.isnan(along.low + up.low):
            self.canvas.line(self.x(along.low), y, self.x(along.high), y, INK)
            self.canvas.line(x, self.y(up.low), x, self.y(up.high), INK)


def _played(pile: Measured, column: Column) -> Estimate:
    return pile.estimates.get(column.name, BLANK)


def _token(canvas: Canvas, token: Token, x: float, y: float) -> None:
    canvas.add("circle", cx=x, cy=y, r=_TOKEN / 2 - 1, fill=token.colour)
    canvas.text(x, y + 4, token.letters, SMALL - 1, WHITE, True, "middle")
