"""What each game adds to one metric."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sim.analysis.columns import Array, Columns, Floats, MissingColumn
from sim.analysis.metrics import Metric
from sim.analysis.stats.quantiles import Histogram

# A table that lacks any other column is still a games table: the metrics that need the column are blank.
ESSENTIAL_COLUMNS = ("winner", "reason", "turns", "first_captures", "second_captures")


@dataclass(frozen=True, eq=False)
class Sample:
    metric: Metric
    values: Array  # 0 where a game does not count
    per: Array | None

    @cached_property
    def n(self) -> int:
        return len(self.values) if self.per is None else int(np.count_nonzero(self.per))

    @cached_property
    def total(self) -> float:
        return float(self.values.sum(dtype=np.float64))

    @cached_property
    def weight(self) -> float:
        return self.n if self.per is None else float(self.per.sum(dtype=np.float64))

    @cached_property
    def histogram(self) -> Histogram:
        return Histogram(self.values)

    @cached_property
    def value(self) -> float:
        if not self.n:
            return math.nan
        if self.metric.kind == "quantile":
            return self.histogram.quantile(self.metric.quantile)
        return self.total / self.weight

    @cached_property
    def smooth_value(self) -> float:
        """The value whose error `influence` describes: for a quantile, one that is not held to whole numbers."""
        if self.n and self.metric.kind == "quantile":
            return self.histogram.smooth_quantile(self.metric.quantile)
        return self.value

    @cached_property
    def game_variance(self) -> float:
        """The variance between single games, in the metric's own unit."""
        return sum_of_squares(self.influence()) * self.n

    def influence(self) -> Floats:
        """Each game's part of the error (the delta method): the squares add up to the value's variance."""
        if self.metric.kind == "quantile":
            return self.histogram.influence(self.metric.quantile)[self.values]
        parts = self.values.astype(np.float64)
        parts -= self.value if self.per is None else np.multiply(self.per, self.value, dtype=np.float64)
        parts /= self.weight
        return parts


def sample_of(games: Columns, metric: Metric) -> Sample:
    try:
        values = metric.values(games)
        per = None if metric.per is None else metric.per(games)
    except MissingColumn as missing:
        if missing.column in ESSENTIAL_COLUMNS:
            raise
        values = per = np.zeros(len(games), dtype=bool)
    return Sample(metric, values if per is None else values * (per != 0), per)


def sum_of_squares(values: Array) -> float:
    # Not a dot product: BLAS would start threads that fight the workers for the cores.
    return float(np.einsum("i,i->", values, values, dtype=np.float64))
