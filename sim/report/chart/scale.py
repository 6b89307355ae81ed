"""An axis: its ends, and round numbers along it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from sim.analysis.metrics import METRICS
from sim.analysis.stats.estimate import Estimate

_MARGIN = 0.08


class Tick(NamedTuple):
    at: float
    label: str


@dataclass(frozen=True)
class Scale:
    low: float
    high: float

    def at(self, value: float) -> float:
        """In percent of the axis' length. A value beyond an end lies on that end."""
        return round(min(max((value - self.low) / (self.high - self.low), 0), 1) * 100, 2)

    def ticks(self, *, percent: bool = False, signed: bool = False, least_step: float = 0, most: int = 6) -> list[Tick]:
        step = max(round_step((self.high - self.low) / most), least_step)
        factor, unit = (100, "" if signed else "%") if percent else (1, "")
        multiples = range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1)
        return [
            Tick(self.at(each * step), f"{each * step * factor:{'+' if signed and each else ''},.8g}{unit}")
            for each in multiples
        ]


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20 and so on (or 0.1, 0.2, 0.5) that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(multiple * power for multiple in (1, 2, 5, 10) if multiple * power >= least * (1 - 1e-9))


def scale_for(
    name: str | None, estimates: Iterable[Estimate], also: Iterable[float | None] = (), are_changes: bool = False
) -> Scale:
    """With room for these estimates of a metric, and for the ends of a band or a line of reference."""
    figures = [end for found in estimates for end in (found.value, found.low, found.high)]
    shown = [each for each in (*figures, *also) if each is not None and math.isfinite(each)] or [0.0]
    low, high = min(shown), max(shown)
    metric = METRICS[name] if name else None
    # Without a least width, a difference that does not matter would fill the plot.
    least_width = 2 * metric.tolerance if metric else 2
    margin = max(_MARGIN * (high - low), (least_width - (high - low)) / 2)
    if metric is None or are_changes:
        return Scale(low - margin, high + margin)
    return Scale(max(low - margin, min(low, metric.lowest)), min(high + margin, max(high, metric.highest)))
