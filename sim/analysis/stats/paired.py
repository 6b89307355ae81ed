"""The difference that a variant makes to one metric, from games paired by number."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sim.analysis.stats.estimate import ALPHA, BLANK, Estimate, Z, of_repeats, without_interval
from sim.analysis.stats.intervals import binomial_cdf, made_up_gap, standard_error, student
from sim.analysis.stats.members import NO_MEMBERS, MemberError, joint_member_error
from sim.analysis.stats.paired_quantiles import quantile_difference
from sim.analysis.stats.sample import Sample, sum_of_squares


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
    found, p = _for_luck(sample, baseline, n)
    if (sample.seating is None and baseline.seating is None) or math.isnan(found.low):
        return PairedTest(found.clipped(least, most), p)
    ours, theirs = sample.influence(), -baseline.influence()
    members = joint_member_error([(sample.seating, ours), (baseline.seating, theirs)])
    if sample.metric.kind != "quantile":
        found, p = members.tested(found, p)
    elif members:
        smooth = sample.smooth_value - baseline.smooth_value
        found, p = _whole_turns(found, p, members, smooth, math.sqrt(sum_of_squares(ours + theirs)))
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


def _for_luck(sample: Sample, baseline: Sample, n: int) -> tuple[Estimate, float]:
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
        gap = made_up_gap(metric, sample.game_variance + baseline.game_variance)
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
