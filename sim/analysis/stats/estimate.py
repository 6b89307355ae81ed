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

    def minus(self, other: "Estimate") -> "Estimate":
        """For unrelated figures. Each end adds in squares the two reaches that lead there (Zou and Donner's MOVER)."""
        change, n = self.value - other.value, min(self.n, other.n)
        if self.is_of_repeats or other.is_of_repeats:
            return of_repeats(change, n)
        down = math.hypot(self.value - self.low, other.high - other.value)
        up = math.hypot(self.high - self.value, other.value - other.low)
        return without_interval(change, n) if math.isnan(down + up) else Estimate(change, change - down, change + up, n)

    def widened(self, reach: float, is_whole: bool = False) -> "Estimate":
        """Made to cover a further, unrelated error that no number of games removes."""
        if not reach or not math.isfinite(self.half_width):
            return self
        low = self.value - math.hypot(self.value - self.low, reach)
        high = self.value + math.hypot(self.high - self.value, reach)
        if is_whole:
            low, high = min(round(low), self.low), max(round(high), self.high)
        return Estimate(self.value, low, high, self.n, math.hypot(self.floor, reach))

    @property
    def p_against_zero(self) -> float:
        """The two-sided risk at which the interval, taken as a normal one, would just reach 0."""
        towards_zero = self.value - self.low if self.value > 0 else self.high - self.value
        return math.erfc(Z * abs(self.value) / towards_zero / math.sqrt(2)) if towards_zero else float(not self.value)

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
