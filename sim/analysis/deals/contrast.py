"""How much one spread between deals differs from another."""

import math

from scipy import special

from sim.analysis.stats.estimate import Estimate, Z, of_repeats, without_interval


def spread_difference(spread: Estimate, baseline: Estimate) -> tuple[Estimate, float]:
    """With its p-value. Each end adds in squares the two reaches that lead there (Zou and Donner's MOVER).

    The two count as unrelated, which errs on the wide side where they met the same deals.
    """
    change, deals = spread.value - baseline.value, min(spread.n, baseline.n)
    if spread.is_of_repeats or baseline.is_of_repeats:
        return of_repeats(change, deals), math.nan
    down = math.hypot(spread.value - spread.low, baseline.high - baseline.value)
    up = math.hypot(spread.high - spread.value, baseline.value - baseline.low)
    if math.isnan(down + up):
        return without_interval(change, deals), math.nan
    towards_zero = down if change > 0 else up
    p = 2 * float(special.ndtr(-Z * abs(change) / towards_zero)) if towards_zero else float(not change)
    return Estimate(change, change - down, change + up, deals), p


def spread_ratio(spread: Estimate, baseline: Estimate) -> Estimate:
    """The ends are the ratios at which that interval for `spread - ratio * baseline` just reaches 0."""
    ours, theirs = spread.value, baseline.value

    def end(our_end: float, their_end: float, side: int) -> float:
        square, rest = their_end * (2 * theirs - their_end), our_end * (2 * ours - our_end)
        root = math.sqrt(max((ours * theirs) ** 2 - square * rest, 0))
        if side < 0:  # in this form, `square` may be 0
            return rest / (ours * theirs + root) if rest > 0 else 0.0
        return (ours * theirs + root) / square if square > 0 else math.inf

    low, high = end(spread.low, baseline.high, -1), end(spread.high, baseline.low, 1)
    return Estimate(ours / theirs, low, high, min(spread.n, baseline.n))
