"""Shares with their intervals, one after another from left to right."""

from typing import NamedTuple

from sim.report.document import Curve
from sim.report.html.scale import Scale, Tick

_MARGIN = 0.04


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
    up, across = Scale(max(low - _MARGIN, 0), min(high + _MARGIN, 1)), Scale(0, max(len(found) - 1, 1))

    def through(values: list[float]) -> list[str]:
        return [f"{across.at(number)},{100 - up.at(value):.2f}" for number, value in enumerate(values)]

    return CurvePlot(
        line=" ".join(through([each.value for each in found])),
        band=" ".join([*through([each.high for each in found]), *through([each.low for each in found])[::-1]]),
        reference=round(100 - up.at(block.reference), 2),
        up=up.ticks(percent=True),
        across=across.ticks(least_step=1),
    )
