"""Each metric of a variant, with its interval."""

from collections.abc import Iterable

import pandas as pd

from sim.analysis.columns import Columns, by_variant
from sim.analysis.estimate import BLANK, Estimate, without_interval
from sim.analysis.intervals import score_interval, standard_error, student, wilson
from sim.analysis.metrics import METRICS, metric_named
from sim.analysis.sample import Sample, sample_of, sum_of_squares

__all__ = ["SUMMARY_COLUMNS", "Estimate", "estimate", "estimate_sample", "estimates", "summarize", "wilson"]

SUMMARY_COLUMNS = ["variant", "metric", "value", "low", "high", "n"]


def estimate(games: pd.DataFrame, metric_name: str) -> Estimate:
    return estimates(games, [metric_name])[metric_name]


def estimates(games: pd.DataFrame, names: Iterable[str] | None = None) -> dict[str, Estimate]:
    """The named metrics, or all of them, for the games of one variant."""
    return _estimates(Columns(games), METRICS if names is None else names)


def summarize(games: pd.DataFrame) -> pd.DataFrame:
    """A row for each variant and metric: its value, 95% interval and number of games, as in summary.csv."""
    rows = [
        (variant, name, found.value, found.low, found.high, found.n)
        for variant, columns in by_variant(games)
        for name, found in _estimates(columns, METRICS).items()
    ]
    return pd.DataFrame(rows, columns=SUMMARY_COLUMNS)


def estimate_sample(sample: Sample) -> Estimate:
    metric, n = sample.metric, sample.n
    if not n:
        return BLANK
    if metric.kind == "rate":
        return wilson(int(sample.total), n)
    if metric.kind == "score":
        return score_interval(sample.total, sum_of_squares(sample.values), n)
    if n == 1:
        return without_interval(sample.value, n)
    if metric.kind == "quantile":
        found = sample.histogram.interval(metric.quantile)
    else:
        found, _ = student(sample.value, standard_error(sample.influence(), n, made_up_part=1 / n), n, n - 1)
    return found.clipped(metric.lowest, metric.highest)


def _estimates(games: Columns, names: Iterable[str]) -> dict[str, Estimate]:
    return {name: estimate_sample(sample_of(games, metric_named(name))) for name in names}
