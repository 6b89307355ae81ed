"""The error of a club that learned several variants together, against one that learned the variant alone.

It is a standard deviation, given as a share of that between single games, so that one figure serves for a short
variant and a long one.
"""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sim.analysis.stats.estimate import Estimate, Z

LEAST_ERROR = 0.025  # a few probes can miss much, and show nothing. For a score, this is 1.25 points.


class SharedClub(NamedTuple):
    name: str
    errors: Mapping[str, float]  # by metric


def error_from(gaps: Iterable[tuple[Estimate, float]]) -> float:
    """From each probe's gap between the two clubs, and its variance between games. What luck explains is taken out."""
    excess = [
        (gap.value**2 - (gap.half_width / Z) ** 2) / variance
        for gap, variance in gaps
        if variance > 0 and math.isfinite(gap.half_width)
    ]
    return math.sqrt(LEAST_ERROR**2 + max(sum(excess), 0) / max(len(excess), 1))
