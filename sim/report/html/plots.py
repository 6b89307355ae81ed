"""Figures laid out along axes: intervals, curves, and the line of winning chances under a replay."""

import math
from typing import NamedTuple

import numpy as np

from sim.analysis.metrics import FAIR_SCORE, HEADLINE, METRICS
from sim.report.chart.scale import Scale, Tick, scale_for
from sim.report.document import Curve, Intervals, Point
from sim.report.formatting import figure
from sim.report.outcome import turning_phrase, turning_point
from sim.runner.replay import Recording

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


def plot_intervals(block: Intervals, limit: int) -> IntervalPlot:
    points = block.points[:limit]
    also = (block.reference, *(block.band or ()))
    scale = scale_for(block.metric, [point.estimate for point in points], also, block.are_changes)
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


_CURVE_MARGIN = 0.04


class CurvePlot(NamedTuple):
    """For SVG, in a square of 100."""

    line: str
    band: str
    reference: float
    up: list[Tick]
    across: list[Tick]


def plot_curve(block: Curve) -> CurvePlot:
    found = [point.estimate for point in block.points]
    low, high = (
        min(block.reference, *(each.low for each in found)),
        max(block.reference, *(each.high for each in found)),
    )
    up, across = Scale(max(low - _CURVE_MARGIN, 0), min(high + _CURVE_MARGIN, 1)), Scale(0, max(len(found) - 1, 1))

    def through(values: list[float]) -> list[str]:
        return [f"{across.at(number)},{100 - up.at(value):.2f}" for number, value in enumerate(values)]

    return CurvePlot(
        line=" ".join(through([each.value for each in found])),
        band=" ".join([*through([each.high for each in found]), *through([each.low for each in found])[::-1]]),
        reference=round(100 - up.at(block.reference), 2),
        up=up.ticks(percent=True),
        across=across.ticks(least_step=1),
    )


_MOST_POINTS = 400


class ChanceLine(NamedTuple):
    points: str  # for SVG, in a square of 100
    turning_point: int | None  # the number of actions played by then
    x: float
    y: float
    sentence: str


def chance_line(recording: Recording) -> ChanceLine | None:
    if recording.chances is None or len(recording.chances) < 2:
        return None
    chances = np.asarray(recording.chances, float)
    across, down = 100 * np.arange(1, len(chances) + 1) / len(chances), 100 * (1 - chances)
    at = turning_point(recording.chances, recording.winner)
    kept = np.linspace(0, len(chances) - 1, min(len(chances), _MOST_POINTS)).round().astype(int).tolist()
    drawn = sorted({*kept, *([] if at is None else [at - 1, at])})
    points = " ".join([f"0,{down[0]:.1f}", *(f"{across[each]:.2f},{down[each]:.1f}" for each in drawn)])
    if at is None:
        return ChanceLine(points, None, 0, 0, "")
    sentence = f"At action {at + 1:,} {turning_phrase(recording.chances, recording.winner, at)}."
    return ChanceLine(points, at + 1, round(across[at], 2), round(down[at], 1), sentence)
