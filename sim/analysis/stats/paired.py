"""The difference that a variant makes to one metric, from games paired by number."""

import math
from functools import lru_cache

import numpy as np

from sim.analysis.stats.estimate import BLANK, Estimate, Z, without_interval
from sim.analysis.stats.intervals import binomial_cdf, made_up_gap, standard_error, student
from sim.analysis.stats.paired_quantiles import quantile_difference
from sim.analysis.stats.sample import Sample


def difference(sample: Sample, baseline: Sample) -> tuple[Estimate, float]:
    """Value minus baseline value, and its two-sided p-value. `n` is that of the side with fewer counted games."""
    metric, n = sample.metric, min(sample.n, baseline.n)
    if not n:
        return BLANK, math.nan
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
    widest = metric.highest - metric.lowest
    return found.clipped(-widest, widest), p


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
