"""What people's games show by themselves, and whether a seat's edge is more than chance or may be one player's."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd

from sim.analysis.columns import Columns, Floats, MissingColumn
from sim.analysis.metrics import METRICS
from sim.analysis.significance import holm
from sim.analysis.stats.estimate import ALPHA, BLANK, Estimate, without_interval
from sim.analysis.stats.intervals import binomial_cdf, standard_error, student
from sim.analysis.stats.sample import Sample, sample_from
from sim.analysis.summary import estimate_sample
from sim.config import SEATS, normalise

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
        student(mean, standard_error((lengths - mean) / n, n, pseudo_part=gap * mean / n), n, n - 1)[0]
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


_FEWEST_GAMES = 3
_MOSTLY = 0.7  # of a player's games in one seat
_NEARLY_ALWAYS = 0.9
_STRONG = 0.6  # a score
_LEAST_WEIGHT = 0.2  # a player's surplus of games in one seat, as a share of all games


class SeatBoundPlayer(NamedTuple):
    """A player who mostly had one seat."""

    name: str
    seat: str
    in_seat: int
    games: int
    score: float

    @property
    def is_strong(self) -> bool:
        return self.score >= _STRONG


def edges(tables: Sequence[pd.DataFrame]) -> list[str | None]:
    """For each table, the seat that won more than chance explains: an exact sign test, with Holm's correction."""
    wins = [[int((games["winner"] == seat).sum()) for seat in SEATS] for games in tables]
    adjusted = holm([2 * float(binomial_cdf(min(each), sum(each), 0.5)) for each in wins])
    return [SEATS[each[1] > each[0]] if p < ALPHA else None for each, p in zip(wins, adjusted, strict=True)]


def seat_bound_player(games: pd.DataFrame) -> SeatBoundPlayer | None:
    """The highest scorer among those whose skill may pass for their seat's."""
    played: dict[str, list[tuple[str, str, float]]] = {}
    for winner, *names in games[["winner", *SEATS]].astype(object).fillna("").itertuples(index=False):
        if normalise(names[0]) != normalise(names[1]):
            for seat, name in zip(SEATS, names, strict=True):
                points = 0.5 if winner == "draw" else float(winner == seat)
                played.setdefault(normalise(name), []).append((name, seat, points))
    found = []
    for own in (each for name, each in played.items() if name):
        spellings, seats, scored = zip(*own, strict=True)
        seat = max(SEATS, key=seats.count)
        player = SeatBoundPlayer(spellings[0], seat, seats.count(seat), len(own), sum(scored) / len(own))
        weighs = player.games >= _FEWEST_GAMES and 2 * player.in_seat - player.games >= _LEAST_WEIGHT * len(games)
        if weighs and player.in_seat >= (_MOSTLY if player.is_strong else _NEARLY_ALWAYS) * player.games:
            found.append(player)
    return max(found, key=lambda player: player.score, default=None)
