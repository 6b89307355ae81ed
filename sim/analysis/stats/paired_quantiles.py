"""The paired bootstrap for a difference between quantiles of whole numbers."""

import math

import numpy as np

from sim.analysis.columns import Array
from sim.analysis.stats.estimate import ALPHA, Estimate
from sim.analysis.stats.intervals import binomial_cdf, made_up_games, made_up_gap
from sim.analysis.stats.quantiles import bounding_ranks, quantile_rank
from sim.analysis.stats.sample import Sample

RESAMPLES = 599  # so that 2.5% of RESAMPLES + 1 is a whole number
_SEED = 2017  # the same for every row, so that none depends on the others
_WINDOW = 3.5  # standard errors of rank; a resampled quantile that falls beyond is far outside the interval anyway
_FEW_RESAMPLES = 5


def quantile_difference(sample: Sample, baseline: Sample) -> tuple[Estimate, float]:
    n, change = sample.n, sample.value - baseline.value
    differing = int(np.count_nonzero(sample.values != baseline.values))
    changes = np.sort(_resampled_changes(sample, baseline)) if differing else np.zeros(RESAMPLES)
    tail = round((RESAMPLES + 1) * ALPHA / 2)
    down, up = _least_reach(sample, baseline, differing)
    low, high = min(changes[tail - 1], change - down), max(changes[-tail], change + up)
    found = Estimate(change, float(low), float(high), n)
    if not change:
        return found, 1.0
    # Ties count against the change: a median on the edge between two numbers flips by chance alone.
    against = int(np.count_nonzero(changes * change <= 0))
    p = min(1.0, 2 * (against + 1) / (RESAMPLES + 1))
    if against < _FEW_RESAMPLES:
        exact = _far_tail(sample, baseline) if change > 0 else _far_tail(baseline, sample)
        p = min(1.0 if _too_few_games(sample) else p, exact)
    return found, max(p, ALPHA) if low <= 0 <= high else p


def _resampled_changes(sample: Sample, baseline: Sample) -> Array:
    """Resampling pairs is a multinomial draw over their joint table, and only values near the quantile need a cell."""
    (least, offsets), (baseline_least, baseline_offsets) = _near_quantile(sample), _near_quantile(baseline)
    width = int(baseline_offsets.max()) + 1
    table = np.bincount(offsets * width + baseline_offsets)
    cells = np.flatnonzero(table)
    counts = np.random.default_rng(_SEED).multinomial(sample.n, table[cells] / sample.n, size=RESAMPLES).T
    rank, fraction = quantile_rank(sample.n, sample.metric.quantile)

    def quantiles(cell_values: Array) -> Array:
        order = np.argsort(cell_values, kind="stable")
        at_most = counts[order].cumsum(axis=0)
        below, above = (cell_values[order][np.count_nonzero(at_most <= place, axis=0)] for place in (rank, rank + 1))
        return np.asarray(below + fraction * (above - below))

    return np.asarray(quantiles(least + cells // width) - quantiles(baseline_least + cells % width))


def _near_quantile(sample: Sample) -> tuple[int, Array]:
    """The start of a window round the quantile, and each game's value as an offset into it."""
    share, n = sample.metric.quantile, sample.n
    reach = _WINDOW * math.sqrt(n * share * (1 - share)) + 2
    least, most = sample.histogram.ranked(int(n * share - reach)), sample.histogram.ranked(int(n * share + reach))
    return least, np.minimum(np.maximum(sample.values.astype(np.int32) - least, 0), most - least)


def _least_reach(sample: Sample, baseline: Sample, differing: int) -> tuple[float, float]:
    """How far down and up the interval must go for the games that a bootstrap cannot draw: those not seen."""
    share, n = sample.metric.quantile, sample.n
    unseen = made_up_games(differing)
    rank, moved = round((n - 1) * share), round(unseen)
    shift = (baseline.histogram.ranked(rank + moved) - baseline.histogram.ranked(rank - moved)) // 2
    least = max(shift, math.floor(made_up_games(0) * made_up_gap(sample.metric) / n))
    if not _too_few_games(sample):
        return least, least
    one, other = (side.histogram.interval(share).clipped(side.metric.lowest, math.inf) for side in (sample, baseline))
    down = math.hypot(one.value - one.low, other.high - other.value)
    up = math.hypot(one.high - one.value, other.value - other.low)
    return max(down, least), max(up, least)


def _too_few_games(sample: Sample) -> bool:
    """Whether the quantile may well lie beyond the sample, where no resample can reach."""
    low_rank, high_rank = bounding_ranks(sample.n, sample.metric.quantile)
    return low_rank < 0 or high_rank >= sample.n


def _far_tail(longer: Sample, shorter: Sample) -> float:
    """A p-value below what the resamples can resolve, from exact tests against each possible common quantile.

    If both quantiles were t, then `longer <= t` would have at least the quantile's share of games and `shorter < t`
    at most that share. Each can be refuted alone, or the two together by a sign test. The hardest t decides.
    """
    share, n = longer.metric.quantile, longer.n
    common = np.arange(math.floor(shorter.value), math.ceil(longer.value) + 1)

    def at_most(values: Array) -> Array:
        return np.asarray(np.bincount(values, minlength=common[-1] + 1).cumsum()[common])

    one, other = longer.values.astype(np.int32), shorter.values.astype(np.int32) + 1
    reached, passed, both = at_most(one), at_most(other), at_most(np.maximum(one, other))
    together = binomial_cdf(reached - both, reached + passed - 2 * both, 0.5)
    alone = 2 * np.minimum(binomial_cdf(reached, n, share), binomial_cdf(n - passed, n, 1 - share))
    return 2 * float(np.minimum(together, alone).max())
