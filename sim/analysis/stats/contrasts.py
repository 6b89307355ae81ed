"""Weighted sums of a metric over many variants, with errors that allow for their shared game numbers."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sim.analysis.columns import Array, Columns, Floats
from sim.analysis.metrics import metric_named
from sim.analysis.stats.estimate import BLANK, Estimate
from sim.analysis.stats.intervals import made_up_gap, standard_error, student
from sim.analysis.stats.sample import sample_of

_MOST_CELLS = 16_000_000  # 128 MB
_FEWEST_BLOCKS, _MOST_BLOCKS = 128, 4096


class Term(NamedTuple):
    """A weight for each of some variants, on one metric. A variant may come more than once."""

    metric: str
    variants: Array
    weights: Floats


class Contrasts:
    """Each variant's value and each game's part of its error, so that every variant is loaded only once.

    Game numbers are pooled into blocks by their remainder. The blocks are independent, and a game is in the same one
    in every variant, so the pairing survives while the memory stays bounded.
    """

    def __init__(self, variants: int, metrics: Sequence[str]) -> None:
        self._metrics = {name: metric_named(name) for name in metrics}
        affordable = _MOST_CELLS // max(1, variants * len(self._metrics))
        self._blocks = min(max(affordable, _FEWEST_BLOCKS), _MOST_BLOCKS)
        self._used_blocks = np.zeros(self._blocks, dtype=bool)
        self._values = {name: np.full(variants, np.nan) for name in metrics}
        self._counts = {name: np.zeros(variants, dtype=np.int64) for name in metrics}
        self._game_variances = {name: np.zeros(variants) for name in metrics}
        self._parts = {name: np.zeros((variants, self._blocks)) for name in metrics}

    def add(self, variant: int, games: Columns) -> None:
        blocks = games.numbers("game").astype(np.intp) % self._blocks
        self._used_blocks[blocks] = True
        for name, metric in self._metrics.items():
            sample = sample_of(games, metric)
            self._counts[name][variant] = sample.n
            if sample.n:
                self._values[name][variant] = sample.smooth_value
                self._game_variances[name][variant] = sample.game_variance
                self._parts[name][variant] = np.bincount(blocks, sample.influence(), self._blocks)

    def value(self, metric: str, variant: int) -> float:
        return float(self._values[metric][variant])

    def known(self, metric: str) -> Array:
        """Which variants have a value for the metric."""
        return self._counts[metric] > 0

    def estimate(self, term: Term) -> tuple[Estimate, float]:
        """The weighted sum and its two-sided p-value against 0. `n` is the games of the variants in it."""
        if not len(term.variants):
            return BLANK, math.nan
        value = float(term.weights @ self._values[term.metric][term.variants])
        error, degrees = self.error([term])
        return student(value, error, int(self._counts[term.metric][np.unique(term.variants)].sum()), degrees)

    def error(self, terms: Sequence[Term]) -> tuple[float, float]:
        """The standard error of the terms' sum, and its degrees of freedom."""
        parts = np.zeros(self._blocks)
        made_up_part, games = 0.0, float(np.count_nonzero(self._used_blocks))
        for term in terms:
            variants, places = np.unique(term.variants, return_inverse=True)
            weights = np.bincount(places, term.weights)
            parts += np.einsum("v,vb->b", weights, self._parts[term.metric][variants])
            per_game = weights / self._counts[term.metric][variants]
            gap = made_up_gap(self._metrics[term.metric], 2 * self._game_variances[term.metric][variants].mean())
            made_up_part = max(made_up_part, gap * per_game.clip(min=0).sum(), -gap * per_game.clip(max=0).sum())
            games = min(games, round(np.abs(weights).sum() / np.abs(per_game).sum(), 6))
        if games < 2:
            return math.inf, 0
        return standard_error(parts, games, made_up_part), games - 1
