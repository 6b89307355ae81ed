"""Quantiles of whole numbers such as game lengths, and their intervals."""

import math
from bisect import bisect_left
from functools import lru_cache

import numpy as np
from scipy import special

from sim.analysis.columns import Array, Floats
from sim.analysis.stats.estimate import ALPHA, BLANK, Estimate, Z, without_interval
from sim.analysis.stats.intervals import binomial_cdf
from sim.config.limits import MAX_TURNS

_LEAST_LOG_SPREAD = 0.1  # a few games of equal length do not show that all games have it


class Histogram:
    def __init__(self, values: Array) -> None:
        self.n = len(values)
        self.counts = np.bincount(values.astype(np.intp, copy=False))
        self.at_most = self.counts.cumsum()

    def ranked(self, rank: int) -> int:
        """The value at this place in sorted order, from 0; the nearest end for a place beyond the sample."""
        return int(self.at_most.searchsorted(min(max(rank, 0), self.n - 1), side="right"))

    def quantile(self, share: float) -> float:
        """As NumPy and pandas define it."""
        rank, fraction = quantile_rank(self.n, share)
        below = self.ranked(rank)
        return below + fraction * (self.ranked(rank + 1) - below)

    def smooth_quantile(self, share: float) -> float:
        """The quantile with each whole number spread evenly over half a unit either side."""
        value = self.ranked(int(share * self.n))
        return float(value + 0.5 - (self.at_most[value] - share * self.n) / self.counts[value])

    def influence(self, share: float) -> Floats:
        """For a game of each value, its part of the smooth quantile's error."""
        reach = Z * math.sqrt(share * (1 - share) / self.n)
        low, high = max(share - reach, 0), min(share + reach, 1)
        slope = (self.smooth_quantile(high) - self.smooth_quantile(low)) / (high - low)
        below = np.clip(self.smooth_quantile(share) + 0.5 - np.arange(len(self.counts)), 0, 1)
        return np.asarray(slope * (share - below) / self.n, dtype=np.float64)

    def interval(self, share: float) -> Estimate:
        """Between two order statistics. An end that lies beyond a small sample comes from a log-normal fit."""
        if not self.n:
            return BLANK
        value = self.quantile(share)
        if self.n == 1:
            return without_interval(value, 1)
        low_rank, high_rank = bounding_ranks(self.n, share)
        low: float = self.ranked(low_rank)
        high: float = self.ranked(high_rank)
        if low_rank < 0:
            low = min(low, math.floor(self._log_normal_bound(share, ALPHA / 2)))
        if high_rank >= self.n:
            high = max(high, math.ceil(self._log_normal_bound(share, 1 - ALPHA / 2)))
        return Estimate(value, low, high, self.n)

    def _log_normal_bound(self, share: float, confidence: float) -> float:
        logs = np.log(np.repeat(np.arange(len(self.counts)), self.counts).clip(1))
        root = math.sqrt(self.n)
        factor = special.nctdtrit(self.n - 1, special.ndtri(share) * root, confidence) / root
        log_bound = logs.mean() + factor * max(logs.std(ddof=1), _LEAST_LOG_SPREAD)
        return MAX_TURNS if log_bound > math.log(MAX_TURNS) else math.exp(log_bound)


def quantile_rank(n: int, share: float) -> tuple[int, float]:
    """The place in sorted order just below the quantile, and how far the quantile is towards the next."""
    position = round((n - 1) * share, 9)
    return int(position), position - int(position)


@lru_cache(maxsize=256)
def bounding_ranks(n: int, share: float) -> tuple[int, int]:
    """The places in sorted order that enclose the quantile with 95% or more: -1 and n where the sample is too small."""

    def first_count_reaching(chance: float) -> int:
        return bisect_left(range(n + 1), chance, key=lambda count: float(binomial_cdf(count, n, share)))

    return first_count_reaching(ALPHA / 2) - 1, first_count_reaching(1 - ALPHA / 2)
