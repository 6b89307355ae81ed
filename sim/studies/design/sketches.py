"""Candidate tiles, and what the sieve and the search's games together make of them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

import pandas as pd

from sim.analysis.fairness import fairness
from sim.analysis.goals import Goal
from sim.analysis.stats.estimate import Estimate
from sim.analysis.summary import estimates
from sim.config import Config
from sim.runner.match import GAMES_A_DEAL
from sim.studies.design.aims import FORESEEN_BY_THE_SIEVE, Aims
from sim.studies.design.redrawing import Faces
from sim.studies.design.sieve import Scatter, as_values, scores_by_deal

# How far a forecast is taken to be off: for the variance between deals, as a share of the present one.
_DOUBT_OF_VARIANCE, _DOUBT_OF_SCORE = 0.2, 0.015
_LUCK_OF_A_DEAL = 0.25 / GAMES_A_DEAL
# Prices, in tolerances.
_LEAST_EDIT_PRICE, _EDIT_PRICE_OF_THE_MISS = 0.1, 0.025
_DRIFT_PRICE = 0.5  # for using up the leeway of every limit
_OVERSTEP_PRICE, _SAFE_LEEWAY = 5.0, 0.7  # for each whole leeway beyond the safe share of it


@dataclass(eq=False)
class Sketch:
    faces: Faces
    edits: int
    config: Config
    forecast: Scatter | None  # None if no goal is one that the sieve foresees
    loss: float = math.inf  # smaller is better; infinite if it stalls


class Scales:
    """Weighs candidates against the present game."""

    def __init__(self, aims: Aims, games: pd.DataFrame) -> None:
        self._aims, self._reading = aims, Scatter.of(scores_by_deal(games))
        self._present = {name: each.value for name, each in estimates(games).items()} | as_values(self._reading)
        self._limits = aims.limits(self._present)
        self.miss, self.loss = aims.miss(self._present), aims.loss(self._present)
        self._edit_price = max(_LEAST_EDIT_PRICE, _EDIT_PRICE_OF_THE_MISS * self.miss if self.miss < math.inf else 0)

    def weigh(self, sketch: Sketch, games: pd.DataFrame) -> float:
        if fairness(games).balance == "no_verdict":
            return math.inf
        found = estimates(games, _metrics([*self._aims.goals, *self._limits]))
        values = {name: each.value for name, each in found.items()} | as_values(self._blend(sketch, games))
        drifts = [self._drift(limit, values[limit.metric], found.get(limit.metric)) for limit in self._limits]
        prices = [_OVERSTEP_PRICE * max(drift - _SAFE_LEEWAY, 0) for drift in drifts]
        return round(
            self._aims.loss(values) + _DRIFT_PRICE * fmean(drifts) + sum(prices) + self._edit_price * sketch.edits, 9
        )

    def _blend(self, sketch: Sketch, games: pd.DataFrame) -> Scatter:
        """The forecast and the games, each weighed by its precision. A few games say next to nothing of a spread."""
        scores = scores_by_deal(games)
        played, variance = Scatter.of(scores), max(self._reading.variance, 0)
        prior, noise = sketch.forecast or self._reading, variance + _LUCK_OF_A_DEAL
        return Scatter(
            _between(prior.mean, _DOUBT_OF_SCORE**2, played.mean, noise / len(scores)),
            _between(prior.variance, (_DOUBT_OF_VARIANCE * variance) ** 2, played.variance, 2 * noise**2 / len(scores)),
        )

    def _drift(self, limit: Goal, value: float, found: Estimate | None) -> float:
        """The share of a limit's leeway that is used up, less what luck can explain."""
        before = self._present[limit.metric]
        if math.isnan(value):
            return 0.0
        luck = found.half_width if found and found.half_width > 0 else 0.0
        end = limit.bounds[int(value > before)]
        return max(abs(value - before) - luck, 0) / abs(end - before)


def _metrics(goals: Iterable[Goal]) -> list[str]:
    return [goal.metric for goal in goals if goal.metric not in FORESEEN_BY_THE_SIEVE]


def _between(one: float, its_variance: float, other: float, other_variance: float) -> float:
    return one + (other - one) * its_variance / (its_variance + other_variance)
