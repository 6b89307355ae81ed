"""Figures with their intervals, laid out along one axis."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from sim.analysis.metrics import FAIR_SCORE, HEADLINE, METRICS
from sim.report.document import Intervals, Point
from sim.report.html.scale import Scale, Tick
from sim.report.words import figure

_MARGIN = 0.08
_LONG_LABEL = 30


class Span(NamedTuple):
    start: float
    length: float


class Mark(NamedTuple):
    point: Point
    dot: float | None
    whisker: Span | None


class IntervalPlot(NamedTuple):
    marks: list[Mark]
    ticks: list[Tick]
    unit: str
    reference: float | None
    band: Span | None
    band_meaning: str
    band_text: str
    has_long_labels: bool
    has_held_verdict: bool  # a change whose interval misses 0, and which is undecided all the same


def plot_intervals(block: Intervals, room: int) -> IntervalPlot:
    points = block.points[:room]
    scale = _scale(block, points)
    metric = METRICS[block.metric] if block.metric else None
    is_rate = metric is not None and metric.is_rate
    return IntervalPlot(
        marks=[_mark(scale, point) for point in points],
        ticks=scale.ticks(percent=is_rate, signed=block.are_changes),
        unit="percentage points" if is_rate and block.are_changes else metric.unit if metric else "",
        reference=None if block.reference is None else scale.at(block.reference),
        band=_span(scale, *block.band) if block.band else None,
        band_meaning=_band_meaning(block, *block.band) if block.band else "",
        band_text=_band_text(block, *block.band) if block.band else "",
        has_long_labels=any(len(point.label) > _LONG_LABEL for point in points),
        has_held_verdict=block.are_changes
        and any(point.verdict == "undecided" and point.estimate.outside(0, 0) for point in points),
    )


def _scale(block: Intervals, points: Sequence[Point]) -> Scale:
    figures = [end for _, found, _ in points for end in (found.value, found.low, found.high)]
    shown = [each for each in (*figures, block.reference, *(block.band or ())) if each is not None]
    shown = [each for each in shown if math.isfinite(each)] or [0.0]
    low, high = min(shown), max(shown)
    metric = METRICS[block.metric] if block.metric else None
    # Without a least width, a difference that does not matter would fill the plot.
    least_width = 2 * metric.tolerance if metric else 2
    margin = max(_MARGIN * (high - low), (least_width - (high - low)) / 2)
    if metric is None or block.are_changes:
        return Scale(low - margin, high + margin)
    return Scale(max(low - margin, min(low, metric.lowest)), min(high + margin, max(high, metric.highest)))


def _mark(scale: Scale, point: Point) -> Mark:
    found = point.estimate
    dot = None if math.isnan(found.value) else scale.at(found.value)
    return Mark(point, dot, None if math.isnan(found.low) else _span(scale, found.low, found.high))


def _span(scale: Scale, low: float, high: float) -> Span:
    return Span(scale.at(low), round(scale.at(high) - scale.at(low), 2))


def _band_meaning(block: Intervals, low: float, high: float) -> str:
    if block.are_changes:
        return "too small to matter"
    is_tolerance = block.metric == HEADLINE and math.isclose(low + high, 2 * FAIR_SCORE)
    return "close enough to even" if is_tolerance else "the goal"


def _band_text(block: Intervals, low: float, high: float) -> str:
    start, end = (figure(block.metric, each, block.are_changes) for each in (low, high))
    if math.isinf(low):
        return "any value" if math.isinf(high) else f"{end} or less"
    return f"{start} or more" if math.isinf(high) else f"{start} to {end}"
