"""One metric as a smooth function of the pile: a Gaussian process, checked on piles that it has not seen."""

import copy
import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy import linalg, optimize
from sklearn.exceptions import ConvergenceWarning
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, DotProduct, Matern

from sim.analysis.columns import Array, Floats
from sim.analysis.metrics import Metric
from sim.analysis.mixes.geometry import Coordinates
from sim.analysis.stats.estimate import Estimate, Z

_PILES_AT_A_TIME = 2_000
_MOST_EVALUATIONS = 25  # of the likelihood; it is flat near its top
_HIDDEN_MISS = 0.6  # standard errors of the check itself, which the luck of the games can hide
_LEAST_ERROR = 0.02  # in tolerances, for a metric that is the same in all games so far


class Readings(NamedTuple):
    """One metric in the games of some piles. Each array has a row for each pile."""

    piles: Array
    values: Floats
    game_variances: Floats  # between single games
    games: Array  # that count for this metric


class Predictions(NamedTuple):
    """A figure for each of some piles, with its 95% interval."""

    value: Floats
    low: Floats
    high: Floats

    @property
    def error(self) -> Floats:
        """The standard error."""
        return (self.high - self.low) / (2 * Z)

    def at(self, row: int, games: int = 0) -> Estimate:
        return Estimate(float(self.value[row]), float(self.low[row]), float(self.high[row]), games)


@dataclass(frozen=True)
class HeldOut:
    """How the model does on each played pile, when that pile's games are left out."""

    piles: int
    inside: int  # how many lay inside the interval, before it was widened
    typical_miss: float  # root mean square, in the metric's own unit, with the luck of the pile's own games
    typical_luck: float  # what that luck alone would give


class _Scale(NamedTuple):
    """On it a metric's noise hardly depends on its value, and no prediction is impossible."""

    to: Callable[[Floats], Floats]
    back: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats]  # of `back`


_ANGLE = _Scale(
    lambda rate: np.arcsin(np.sqrt(rate)),
    lambda angle: np.sin(np.clip(angle, 0, math.pi / 2)) ** 2,
    lambda angle: np.sin(2 * np.clip(angle, 0, math.pi / 2)),
)
_LOG = _Scale(np.log, np.exp, np.exp)
_PLAIN = _Scale(np.asarray, np.asarray, np.ones_like)


class PileModel:
    """A plane through the piles, plus bends of whatever size the games show, as sharp as they show for each kind."""

    def __init__(self, metric: Metric, readings: Readings, coordinates: Coordinates) -> None:
        """Every pile of `readings` needs a value."""
        self.metric, self._coordinates = metric, coordinates
        self._scale = _ANGLE if metric.is_rate else _LOG if metric.lowest > 0 else _PLAIN
        seen = self._scale.to(readings.values)
        game_variances = self._game_variances(readings, seen)
        noise, self._game_variance = game_variances / readings.games, float(np.median(game_variances))
        self._centre, self._spread = float(seen.mean()), math.sqrt(seen.var() + noise.mean())
        points = coordinates.of(readings.piles)
        bends = ConstantKernel(0.3, (0.01, 100)) * Matern(np.ones(points.shape[1]), (0.2, 10), nu=2.5)
        kernel = ConstantKernel(1, (0.01, 100)) * DotProduct(1, "fixed") + bends
        self._process = GaussianProcessRegressor(kernel, alpha=noise / self._spread**2, optimizer=_minimise)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # a kind may not matter at all
            self._process.fit(points, (seen - self._centre) / self._spread)

        misses, variances = self._leave_one_out()
        hidden = _HIDDEN_MISS * math.sqrt(2 / len(seen)) * float(np.median(noise))
        self._unexplained = self._missed = _excess_variance(misses, variances) + hidden
        # A rate that was never seen may still be there, but on its scale the games seem to rule that out.
        self._least_reach = 1 / float(np.median(readings.games)) if metric.is_rate else 0.0
        self.held_out = HeldOut(
            piles=len(seen),
            inside=int(np.count_nonzero(misses**2 <= Z**2 * variances)),
            typical_miss=_root_mean_square(readings.values - self._scale.back(seen - misses)),
            typical_luck=_root_mean_square(np.sqrt(readings.game_variances / readings.games)),
        )

    def with_players_error(self, error: float) -> "PileModel":
        """For games of other players than the figures are meant for. `error` is as in stats/shared_club.py."""
        wider = copy.copy(self)
        wider._unexplained = self._missed + error**2 * self._game_variance
        return wider

    def predict(self, piles: Array) -> Predictions:
        parts = [
            self._process.predict(self._coordinates.of(piles[start : start + _PILES_AT_A_TIME]), return_std=True)
            for start in range(0, len(piles), _PILES_AT_A_TIME)
        ]
        mean, deviation = (np.concatenate(each) * self._spread for each in zip(*parts, strict=True))
        middle, reach = mean + self._centre, Z * np.sqrt(deviation**2 + self._unexplained)
        value, low, high = (self._scale.back(middle + side * reach) for side in (0, -1, 1))
        low, high = value - np.hypot(value - low, self._least_reach), value + np.hypot(high - value, self._least_reach)
        return Predictions(*(np.clip(each, self.metric.lowest, self.metric.highest) for each in (value, low, high)))

    def weighted_sum(self, piles: Array, weights: Floats) -> Estimate:
        """Of the figures of distinct piles. Neighbours err alike, so a difference is surer than either figure."""
        mean, covariance = self._process.predict(self._coordinates.of(piles), return_cov=True)
        middle = mean * self._spread + self._centre
        slopes = weights * self._scale.slope(middle)
        variance = slopes @ covariance @ slopes * self._spread**2 + self._unexplained * slopes @ slopes
        value, reach = float(weights @ self._scale.back(middle)), Z * math.sqrt(max(variance, 0))
        reach = math.hypot(reach, self._least_reach * math.sqrt(weights @ weights))
        return Estimate(value, value - reach, value + reach, 0)

    def _game_variances(self, readings: Readings, seen: Floats) -> Floats:
        if self._scale is _ANGLE:
            return np.full(len(seen), 0.25)
        # A pile's own variance is lucky when its value is, so it is drawn halfway to the others'.
        least = (_LEAST_ERROR * self.metric.tolerance) ** 2 * readings.games
        own = np.maximum(readings.game_variances, least) / self._scale.slope(seen) ** 2
        return np.asarray((own + np.median(own)) / 2, dtype=np.float64)

    def _leave_one_out(self) -> tuple[Floats, Floats]:
        """Each reading less its prediction from the others, and the variance that the model expects of that."""
        factor = self._process.L_
        precisions = np.diag(linalg.cho_solve((factor, True), np.eye(len(factor))))
        return self._process.alpha_ / precisions * self._spread, self._spread**2 / precisions


def _excess_variance(misses: Floats, variances: Floats) -> float:
    """What must be added to each of the variances, for the misses to be as large as expected and no larger."""

    def surplus(extra: float) -> float:
        return float(np.mean(misses**2 / (variances + extra))) - 1

    return 0.0 if surplus(0) <= 0 else float(optimize.brentq(surplus, 0, float(np.mean(misses**2))))


def _minimise(objective: Callable[[Floats], Any], start: Floats, bounds: Floats) -> tuple[Floats, float]:
    options = {"maxfun": _MOST_EVALUATIONS, "ftol": 1e-4}
    found = optimize.minimize(objective, start, method="L-BFGS-B", jac=True, bounds=bounds, options=options)
    return found.x, found.fun


def _root_mean_square(values: Floats) -> float:
    return math.sqrt(float(np.mean(values**2)))
