"""Weighted sums of a metric over many variants, with errors that allow for their shared game numbers."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import special

from sim.analysis.columns import Array, Columns, Floats
from sim.analysis.metrics import metric_named, metrics_of
from sim.analysis.repeats import distinct_if_repeated
from sim.analysis.stats.estimate import BLANK, Estimate, of_repeats
from sim.analysis.stats.intervals import pseudo_gap, standard_error, student
from sim.analysis.stats.members import NO_MEMBERS, MemberError, Seating, seating_of
from sim.analysis.stats.sample import sample_of, sum_of_squares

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
        affordable = _MOST_CELLS // max(1, variants * sum(metric.is_usual for metric in self._metrics.values()))
        self._blocks = min(max(affordable, _FEWEST_BLOCKS), _MOST_BLOCKS)
        self._used_blocks = np.zeros(self._blocks, dtype=bool)
        self._values = {name: np.full(variants, np.nan) for name in metrics}
        self._counts = {name: np.zeros(variants, dtype=np.int64) for name in metrics}
        self._game_variances = {name: np.zeros(variants) for name in metrics}
        self._parts = {name: np.zeros((variants, self._blocks)) for name in metrics}
        self._bounds = {name: np.zeros((variants, 2)) for name in metrics}
        self._are_repeats = np.zeros(variants, dtype=bool)
        self._offered: set[str] = set()
        # For club games: see Seating.
        self._influences = {name: np.zeros((variants, 0)) for name in metrics}
        self._members, self._luck_counted = np.zeros(variants, dtype=np.int64), np.zeros(variants)
        self._shared_clubs = np.full(variants, "", dtype=object)
        self._club_errors = {name: np.zeros(variants) for name in metrics}

    def add(self, variant: int, games: Columns) -> None:
        blocks = games.numbers("game").astype(np.intp) % self._blocks
        self._used_blocks[blocks] = True
        self._are_repeats[variant] = games.once(distinct_if_repeated) is not None
        self._offered |= set(offered := metrics_of(games))
        self._shared_clubs[variant] = games.shared_club.name if games.shared_club else ""
        seating = games.once(seating_of)
        if seating is not None and seating.luck_counted:
            self._add_members(variant, seating)
        for name in offered.keys() & self._metrics:
            sample = sample_of(games, self._metrics[name])
            self._counts[name][variant] = sample.n
            self._bounds[name][variant] = sample.bounds
            if sample.n:
                parts = sample.influence()
                self._values[name][variant] = sample.smooth_value
                self._game_variances[name][variant] = sum_of_squares(parts) * sample.n
                self._club_errors[name][variant] = sample.club_error
                self._parts[name][variant] = np.bincount(blocks, parts, self._blocks)
                if seating is not None and seating.luck_counted:
                    self._influences[name][variant, : seating.size] = seating.influences(parts)

    def _add_members(self, variant: int, seating: Seating) -> None:
        self._members[variant], self._luck_counted[variant] = seating.members, seating.luck_counted
        for name, influences in self._influences.items():
            if influences.shape[1] < seating.size:
                self._influences[name] = np.pad(influences, ((0, 0), (0, seating.size - influences.shape[1])))

    @property
    def metrics(self) -> list[str]:
        """Those asked for, without those that none of the games have."""
        return [name for name, metric in self._metrics.items() if name in self._offered or metric.is_usual]

    def bounds(self, metric: str, variants: Array) -> tuple[float, float]:
        """What the rules of any of these variants allow."""
        if not len(variants):
            return -math.inf, math.inf
        return float(self._bounds[metric][variants, 0].min()), float(self._bounds[metric][variants, 1].max())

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
        n = int(self._counts[term.metric][np.unique(term.variants)].sum())
        if self._are_repeats[term.variants].any():
            return of_repeats(value, n), math.nan
        error, degrees, members = self._error([term])
        return members.tested(*student(value, error, n, degrees))

    def p_above(self, gap: float, terms: Sequence[Term], further_error: float = 0.0) -> float:
        """The one-sided p-value of a positive `gap` whose error is that of the terms' sum, and one from other games."""
        if not terms:
            return float(special.ndtr(-gap / further_error)) if further_error else 0.0
        if any(self._are_repeats[term.variants].any() for term in terms):
            return 1.0
        error, degrees, members = self._error(terms)
        error = math.hypot(error, further_error)
        return max(float(special.stdtr(degrees, -gap / error)), members.p_value(gap, error) / 2) if degrees else 1.0

    def _error(self, terms: Sequence[Term]) -> tuple[float, float, MemberError]:
        """The standard error of the terms' sum for the luck of the games, its degrees of freedom, and the members'."""
        parts = np.zeros(self._blocks)
        pseudo_part, games = 0.0, float(np.count_nonzero(self._used_blocks))
        merged = []
        for term in terms:
            variants, places = np.unique(term.variants, return_inverse=True)
            weights = np.asarray(np.bincount(places, term.weights), dtype=np.float64)
            merged.append(Term(term.metric, variants, weights))
            parts += np.einsum("v,vb->b", weights, self._parts[term.metric][variants])
            per_game = weights / self._counts[term.metric][variants]
            gap = pseudo_gap(self._metrics[term.metric], 2 * self._game_variances[term.metric][variants].mean())
            pseudo_part = max(pseudo_part, gap * per_game.clip(min=0).sum(), -gap * per_game.clip(max=0).sum())
            games = min(games, round(np.abs(weights).sum() / np.abs(per_game).sum(), 6))
        if games < 2:
            return math.inf, 0, NO_MEMBERS
        members = self._member_error(merged, sum_of_squares(parts))
        return math.hypot(standard_error(parts, games, pseudo_part), self._club_error(merged)), games - 1, members

    def _club_error(self, terms: Sequence[Term]) -> float:
        """Half of a shared club's error is taken to be the same in all its variants, so averages keep that half."""
        errors = np.zeros(len(self._shared_clubs))
        for term in terms:
            errors[term.variants] += term.weights * self._club_errors[term.metric][term.variants]
        if not errors.any():
            return 0.0
        by_club = np.bincount(np.unique(self._shared_clubs, return_inverse=True)[1], errors)
        return math.sqrt((sum_of_squares(errors) + sum_of_squares(by_club)) / 2)

    def _member_error(self, terms: Sequence[Term], variance: float) -> MemberError:
        variants = np.concatenate([term.variants for term in terms])
        clubs = variants[self._members[variants] > 0]
        if not len(clubs):
            return NO_MEMBERS
        influences = np.sum([term.weights @ self._influences[term.metric][term.variants] for term in terms], axis=0)
        luck = float(self._luck_counted[variants].min()) * variance
        return MemberError(float(influences @ influences), luck, int(self._members[clubs].min()) - 1)
