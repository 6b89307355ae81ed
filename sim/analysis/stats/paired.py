"""The difference that a variant makes to one metric, from games paired by number."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sim.analysis.columns import Array
from sim.analysis.stats.estimate import ALPHA, BLANK, Estimate, Z, of_repeats, without_interval
from sim.analysis.stats.intervals import binomial_cdf, pseudo_games, pseudo_gap, standard_error, student
from sim.analysis.stats.members import NO_MEMBERS, MemberError, joint_member_error
from sim.analysis.stats.quantiles import bounding_ranks, quantile_rank
from sim.analysis.stats.sample import Sample, sum_of_squares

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
    unseen = pseudo_games(differing)
    rank, moved = round((n - 1) * share), round(unseen)
    shift = (baseline.histogram.ranked(rank + moved) - baseline.histogram.ranked(rank - moved)) // 2
    least = max(shift, math.floor(pseudo_games(0) * pseudo_gap(sample.metric) / n))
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


class PairedTest(NamedTuple):
    change: Estimate  # value minus baseline value; `n` is that of the side with fewer counted games
    p: float  # two-sided, and blank where there is nothing to test
    members: MemberError = NO_MEMBERS  # the part of the interval that is theirs


def difference(sample: Sample, baseline: Sample) -> PairedTest:
    n = min(sample.n, baseline.n)
    if not n:
        return PairedTest(BLANK, math.nan)
    if sample.is_of_repeats or baseline.is_of_repeats:
        return PairedTest(of_repeats(sample.value - baseline.value, n), math.nan)
    (lowest, highest), (baseline_lowest, baseline_highest) = sample.bounds, baseline.bounds
    least, most = lowest - baseline_highest, highest - baseline_lowest
    if least == most:  # the rules settle it
        return PairedTest(Estimate(least, least, most, n), 1.0)
    found, p = _sampling_test(sample, baseline, n)
    has_clubs = any(each.seating is not None or each.shared_error for each in (sample, baseline))
    if not has_clubs or math.isnan(found.low):
        return PairedTest(found.clipped(least, most), p)
    ours, theirs = sample.influence(), -baseline.influence()
    members = joint_member_error([(sample.seating, ours), (baseline.seating, theirs)])
    if sample.metric.kind != "quantile":
        found, p = members.tested(found, p)
    elif members:
        smooth = sample.smooth_value - baseline.smooth_value
        found, p = _whole_turns(found, p, members, smooth, math.sqrt(sum_of_squares(ours + theirs)))
    if reach := Z * math.hypot(sample.club_error, baseline.club_error):
        found = found.widened(reach, sample.metric.kind == "quantile")
        p = max(p, found.p_against_zero)
    return PairedTest(found.clipped(least, most), p, members)


def _whole_turns(
    found: Estimate, p: float, members: MemberError, smooth: float, error: float
) -> tuple[Estimate, float]:
    """Two rounded quantiles differ by the difference of the smooth ones, rounded either way."""
    p = max(p, members.p_value(smooth, error))
    if not members.reach():
        return found, p
    reach = math.hypot(Z * error, members.reach())
    low, high = min(found.low, math.floor(smooth - reach)), max(found.high, math.ceil(smooth + reach))
    return Estimate(found.value, low, high, found.n, members.floor()), max(p, ALPHA) if low <= 0 <= high else p


def _sampling_test(sample: Sample, baseline: Sample, n: int) -> tuple[Estimate, float]:
    metric = sample.metric
    change = sample.value - baseline.value
    if metric.kind == "rate" and _same_games_count(sample, baseline):
        gained = int(np.count_nonzero(sample.values > baseline.values))
        lost = int(np.count_nonzero(sample.values < baseline.values))
        low, high = -_tango_high(lost, gained, n), _tango_high(gained, lost, n)
        found, p = (
            Estimate(change, low, high, n),
            min(1.0, 2 * float(binomial_cdf(min(gained, lost), gained + lost, 0.5))),
        )
    elif n == 1:
        found, p = without_interval(change, n), 1.0
    elif metric.kind == "quantile":
        found, p = quantile_difference(sample, baseline)
    else:
        gap = pseudo_gap(metric, sample.game_variance + baseline.game_variance)
        parts = sample.influence()
        parts -= baseline.influence()
        found, p = student(change, standard_error(parts, n, gap / n), n, n - 1)
    return found, p


def _same_games_count(sample: Sample, baseline: Sample) -> bool:
    return sample.per is None or baseline.per is None or np.array_equal(sample.per, baseline.per)


@lru_cache(maxsize=4096)
def _tango_high(gained: int, lost: int, n: int) -> float:
    """The upper end of Tango's score interval for paired shares, which holds with few or no differing pairs."""
    inside, outside = (gained - lost) / n, 1.0
    while outside - inside > 1e-5 / n:
        change = (inside + outside) / 2
        linear = (2 * n - gained + lost) * change - gained - lost
        likeliest_loss = (math.sqrt(max(linear**2 + 8 * n * lost * change * (1 - change), 0)) - linear) / (4 * n)
        variance = n * (2 * likeliest_loss + change * (1 - change))
        if (gained - lost - n * change) ** 2 <= Z * Z * variance:
            inside = change
        else:
            outside = change
    return outside
