"""The error of a club that learned several variants together, against one that learned the variant alone.

It is a standard deviation, given as a share of that between single games, so that one figure serves for a short
variant and a long one.
"""

import math
from collections.abc import Iterable

from sim.analysis.metrics import HEADLINE
from sim.analysis.stats.estimate import Estimate, Z


def least_error(metric: str) -> float:
    """A few probes can miss much, and show nothing. This is what clubs that share piles of tokens usually miss by.

    That is 1.25 points of a score. How a game goes depends on the players twice as much as who wins it.
    """
    return 0.025 if metric == HEADLINE else 0.05


def error_from(metric: str, gaps: Iterable[tuple[Estimate, float]]) -> float:
    """From each probe's gap between the two clubs, and its variance between games. What luck explains is taken out."""
    excess = [
        (gap.value**2 - (gap.half_width / Z) ** 2) / variance
        for gap, variance in gaps
        if variance > 0 and math.isfinite(gap.half_width)
    ]
    return math.sqrt(max(sum(excess) / max(len(excess), 1), least_error(metric) ** 2))
