"""Each metric of a variant, with its interval."""

import warnings
from collections.abc import Iterable

import pandas as pd

from sim.analysis.columns import Array, Columns, by_variant
from sim.analysis.metrics import METRICS, metric_named
from sim.analysis.stats.estimate import BLANK, Estimate, without_interval
from sim.analysis.stats.intervals import score_interval, standard_error, student, wilson
from sim.analysis.stats.sample import Sample, sample_of, sum_of_squares

__all__ = ["SUMMARY_COLUMNS", "Estimate", "estimate", "estimate_sample", "estimates", "summarize", "wilson"]

SUMMARY_COLUMNS = ["variant", "metric", "value", "low", "high", "n"]


def estimate(games: pd.DataFrame, metric_name: str) -> Estimate:
    return estimates(games, [metric_name])[metric_name]


def estimates(games: pd.DataFrame, names: Iterable[str] | None = None) -> dict[str, Estimate]:
    """The named metrics, or all of them, for the games of one variant."""
    return _estimates(Columns(games), METRICS if names is None else names)


def summarize(games: pd.DataFrame) -> pd.DataFrame:
    """A row for each variant and metric: its value, 95% interval and number of games, as in summary.csv."""
    rows = []
    for variant, columns in by_variant(games):
        if "game" in games and _has_repeats(columns.numbers("game")):
            warnings.warn(
                f"Game numbers repeat within {variant!r}, and all are pooled. That is right only for runs that "
                "differ in nothing but the seed; otherwise give each its own name.",
                stacklevel=2,
            )
        found = _estimates(columns, METRICS)
        rows += [(variant, name, each.value, each.low, each.high, each.n) for name, each in found.items()]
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


def _has_repeats(numbers: Array) -> bool:
    return not (numbers[1:] > numbers[:-1]).all() and pd.Index(numbers).has_duplicates


def _estimates(games: Columns, names: Iterable[str]) -> dict[str, Estimate]:
    return {name: estimate_sample(sample_of(games, metric_named(name))) for name in names}
