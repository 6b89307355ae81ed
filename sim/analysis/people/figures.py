"""What people's games show by themselves. Each figure comes from the games that have its cells."""

import math
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import pandas as pd

from sim.analysis.columns import Columns, Floats, MissingColumn
from sim.analysis.metrics import METRICS
from sim.analysis.stats.estimate import BLANK, Estimate, without_interval
from sim.analysis.stats.intervals import standard_error, student
from sim.analysis.stats.sample import Sample, sample_from
from sim.analysis.summary import estimate_sample

_CELLS = ((), ("reason",), ("turns",), ("first_captures", "second_captures"))  # that a metric needs besides the winner
_LEAST_SPREAD = 0.1  # as a share of the mean: a few games that are alike do not show that all are


def samples(games: pd.DataFrame) -> dict[str, Sample]:
    """For each metric that a sheet's columns can give."""
    found: dict[str, Sample] = {}
    for cells in _CELLS:
        known = Columns(games[["winner", *cells]].dropna())
        for name, metric in METRICS.items():
            with suppress(MissingColumn):
                if metric.is_usual and name not in found and len(known):
                    found[name] = sample_from(known, metric, metric.values(known), metric.per and metric.per(known))
    return found


def people_estimates(games: pd.DataFrame) -> dict[str, Estimate]:
    """The metrics of summary.csv, blank where the sheet cannot give them, and then the clock's."""
    known = samples(games)
    found = {name: estimate_sample(known[name]) if name in known else BLANK for name in _counted()}
    if "turns" in known:
        found["turns"] = mean_length(known["turns"].values.astype(float), lowest=1)
    minutes = games["minutes"].dropna().to_numpy(float)
    return found | ({"minutes": mean_length(minutes), "seconds_per_turn": pace(games)} if len(minutes) else {})


def mean_length(lengths: Floats, lowest: float = 0) -> Estimate:
    """Lengths have a long tail that a few games miss, so the upper end allows for unseen games twice as long."""
    n, mean = len(lengths), float(lengths.mean())
    if n == 1:
        return without_interval(mean, 1)
    low, high = (
        student(mean, standard_error((lengths - mean) / n, n, made_up_part=gap * mean / n), n, n - 1)[0]
        for gap in (_LEAST_SPREAD, 1)
    )
    return Estimate(mean, low.low, high.high, n).clipped(lowest, math.inf)


def pace(games: pd.DataFrame) -> Estimate:
    """Seconds a turn: all the time over all the turns, with a jackknife interval on the log scale."""
    timed = games[["minutes", "turns"]].dropna().to_numpy(float)
    n = len(timed)
    if not n:
        return BLANK
    minutes, turns = timed.sum(axis=0)
    value = float(60 * minutes / turns)
    if n == 1:
        return without_interval(value, 1)
    without_each = np.log((minutes - timed[:, 0]) / (turns - timed[:, 1]))
    error = max(math.sqrt((n - 1) * without_each.var()), _LEAST_SPREAD / n)
    effective_games = turns**2 / np.square(timed[:, 1]).sum()  # fewer, where some long ones carry the figure
    logs, _ = student(math.log(value), error, n, max(effective_games - 1, 1))
    return Estimate(value, math.exp(logs.low), math.exp(logs.high), n)


def _counted() -> Iterator[str]:
    return (name for name, metric in METRICS.items() if metric.is_usual)
