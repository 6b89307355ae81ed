"""What each game adds to one metric."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sim.analysis.columns import Array, BlankCells, Columns, Floats, MissingColumn
from sim.analysis.metrics import Metric
from sim.analysis.repeats import distinct_if_repeated
from sim.analysis.stats.members import Seating, seating_of
from sim.analysis.stats.quantiles import Histogram
from sim.analysis.stats.shared_club import least_error

# A table that lacks any other column is still a games table: the metrics that need the column are blank.
ESSENTIAL_COLUMNS = ("winner", "reason", "turns", "first_captures", "second_captures")


@dataclass(frozen=True, eq=False)
class Sample:
    metric: Metric
    values: Array  # 0 where a game does not count
    per: Array | None
    seating: Seating | None = None
    is_of_repeats: bool = False
    ceiling: float = math.inf  # the furthest from 0 that the rules let a game's value be
    shared_error: float = 0.0  # see shared_club.py

    @cached_property
    def bounds(self) -> tuple[float, float]:
        """Between which the true value must lie."""
        return max(self.metric.lowest, -self.ceiling), min(self.metric.highest, self.ceiling)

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

    @property
    def club_error(self) -> float:
        """The standard error that comes from a shared club, in the metric's own unit."""
        return self.shared_error and self.shared_error * math.sqrt(self.game_variance)

    def influence(self) -> Floats:
        """Each game's part of the error (the delta method): the squares add up to the value's variance."""
        if self.metric.kind == "quantile":
            return self.histogram.influence(self.metric.quantile)[self.values]
        parts = self.values.astype(np.float64)
        parts -= self.value if self.per is None else np.multiply(self.per, self.value, dtype=np.float64)
        parts /= self.weight
        return parts


def sample_of(games: Columns, metric: Metric) -> Sample:
    return sample_from(games, metric, *_per_game(games, metric))


def sample_from(games: Columns, metric: Metric, values: Array, per: Array | None = None) -> Sample:
    """Any figure for each of these games, to be estimated in the way of `metric`."""
    if per is not None:
        values = values * (per != 0)
    is_of_repeats = games.once(distinct_if_repeated) is not None
    ceiling = _ceiling(games, metric, values, per)
    club = games.shared_club
    shared_error = club.errors.get(metric.name, least_error(metric.name)) if club else 0.0
    return Sample(metric, values, per, games.once(seating_of), is_of_repeats, ceiling, shared_error)


def _per_game(games: Columns, metric: Metric) -> tuple[Array, Array | None]:
    try:
        return metric.values(games), None if metric.per is None else metric.per(games)
    except (MissingColumn, BlankCells) as gap:
        if gap.column in ESSENTIAL_COLUMNS:
            raise
        known = np.flatnonzero(~gap.blank) if isinstance(gap, BlankCells) else np.zeros(0, dtype=np.intp)
    if not len(known):
        return np.zeros(len(games), dtype=bool), np.zeros(len(games), dtype=bool)
    known_values, known_per = _per_game(games.take(known), metric)
    values = np.zeros(len(games), known_values.dtype)
    per = np.zeros(len(games), bool if known_per is None else known_per.dtype)
    values[known], per[known] = known_values, True if known_per is None else known_per
    return values, per


def _ceiling(games: Columns, metric: Metric, values: Array, per: Array | None) -> float:
    if metric.ceiling is None or not len(values):
        return math.inf
    if metric.ceiling in games.ceilings:
        ceiling: float = games.ceilings[metric.ceiling]
    elif metric.ceiling != "turns" or math.isinf(ceiling := games.once(_limit_seen)):
        return math.inf
    # A table may have been edited, or joined to one of other rules.
    is_ratio = per is not None and per.dtype != bool
    holds = (values <= ceiling * np.asarray(per, dtype=np.float64)).all() if is_ratio else values.max() <= ceiling
    return ceiling if holds else math.inf


def _limit_seen(games: Columns) -> float:
    """A game that the turn limit stopped shows that limit, also in a table that does not know its rules."""
    stopped = games.equals("reason", "turn_limit") if games.has("reason") else np.zeros(0, dtype=bool)
    return float(games.numbers("turns")[stopped].max()) if stopped.any() else math.inf


def sum_of_squares(values: Array) -> float:
    # Not a dot product: BLAS would start threads that fight the workers for the cores.
    return float(np.einsum("i,i->", values, values, dtype=np.float64))
