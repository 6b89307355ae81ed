"""A figure with its 95% interval."""

import math
from dataclasses import dataclass

ALPHA = 0.05
Z = 1.959963984540054  # the normal quantile that leaves ALPHA / 2 in each tail


@dataclass(frozen=True)
class Estimate:
    """NaN is a blank: the value when no game is behind it, the ends when the games cannot give an interval."""

    value: float
    low: float
    high: float
    n: int
    floor: float = 0.0  # the half-width that no number of games removes: infinite for copies of a few games

    @property
    def is_of_repeats(self) -> bool:
        return math.isinf(self.floor)

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    def inside(self, low: float, high: float) -> bool:
        """Whether the whole interval lies in the range. A blank lies neither inside nor outside."""
        return low <= self.low and self.high <= high

    def outside(self, low: float, high: float) -> bool:
        return self.high < low or self.low > high

    def clipped(self, lowest: float, highest: float) -> "Estimate":
        """The interval cut to what is possible, and never without the value."""
        if math.isnan(self.low):
            return self
        low, high = min(max(self.low, lowest), self.value), max(min(self.high, highest), self.value)
        return Estimate(float(self.value), float(low), float(high), int(self.n), min(self.floor, (high - low) / 2))


BLANK = Estimate(math.nan, math.nan, math.nan, 0)


def without_interval(value: float, n: int) -> Estimate:
    return Estimate(value, math.nan, math.nan, n)


def of_repeats(value: float, n: int) -> Estimate:
    """Copies of a few games have a value, but say nothing about the games that were not played."""
    return Estimate(value, math.nan, math.nan, n, math.inf)
