"""The piles of one study, and their figures as modelled from the games so far."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from sim.analysis.columns import Array, Columns
from sim.analysis.metrics import METRICS, metrics_of
from sim.analysis.mixes.geometry import Coordinates, tokens_changed
from sim.analysis.mixes.model import PileModel, Readings
from sim.analysis.stats.sample import sample_of
from sim.analysis.stats.shared_club import least_error
from sim.config import Config
from sim.config.frozen import FrozenMap
from sim.config.limits import MAX_PILES
from sim.runner.match import POOLED_STAGE
from sim.runner.store.folder import Run
from sim.studies.request.grid import point_name
from sim.studies.request.piles import Pile, PileRules


@dataclass(frozen=True)
class Piles:
    """All that were asked about. The present pile need not be among them."""

    config: Config
    rules: PileRules
    sizes: range

    def to_data(self) -> dict[str, Any]:
        counts = [[kind, allowed[0], allowed[-1]] for kind, allowed in self.rules.counts.items()]
        return {"counts": counts, "one_of": sorted(self.rules.one_of), "sizes": [self.sizes[0], self.sizes[-1]]}

    @classmethod
    def from_data(cls, config: Config, data: Mapping[str, Any]) -> "Piles":
        counts, (smallest, largest) = {kind: range(low, high + 1) for kind, low, high in data["counts"]}, data["sizes"]
        return cls(config, PileRules(counts, data["one_of"]), range(smallest, largest + 1))

    @cached_property
    def kinds(self) -> list[str]:
        return list(self.rules.counts)

    @cached_property
    def all(self) -> list[Pile]:
        return sorted(self.rules.piles(self.sizes, MAX_PILES))

    @cached_property
    def rows(self) -> dict[Pile, int]:
        return {pile: row for row, pile in enumerate(self.all)}

    @cached_property
    def counts(self) -> Array:
        return np.array(self.all)

    @cached_property
    def coordinates(self) -> Coordinates:
        return Coordinates.for_piles(self.counts)

    @cached_property
    def present(self) -> Pile:
        return self.of(self.config)

    @cached_property
    def changed(self) -> Array:
        """How many tokens each differs by from the present pile."""
        return tokens_changed(self.counts, np.array(self.present))

    @cached_property
    def nearest(self) -> int:
        """The row of the present pile, or of the one that is most like it."""
        return int(np.square(self.counts - self.present).sum(axis=1).argmin())

    def of(self, config: Config) -> Pile:
        return tuple(config.tokens[kind] for kind in self.kinds)

    def held(self, pile: Pile) -> dict[str, int]:
        return {kind: count for kind, count in zip(self.kinds, pile, strict=True) if count}

    def name(self, pile: Pile) -> str:
        """`fisherman=3 spin=5`"""
        return point_name(self.held(pile))

    def variant(self, pile: Pile) -> Config:
        tokens, name = {**self.config.tokens, **dict(zip(self.kinds, pile, strict=True))}, self.name(pile)
        name += " (new)" * (name == self.config.name)
        return replace(self.config, tokens=FrozenMap(tokens.items()), name=name, description="")


def fit_models(run: Run, piles: Piles, metrics: Iterable[str] | None = None) -> dict[str, PileModel]:
    """From the pooled games, for these metrics or all. A metric that hardly any pile's games show has no model.

    If clubs played, the intervals cover the least error that shared clubs have.
    """
    pooled = run.manifest.stage(POOLED_STAGE)
    played = {piles.of(series.config): Columns(run.games(series)) for series in pooled}
    known, is_shared = metrics_of(*played.values()), any(pooled[0].schedules)
    names = known if metrics is None else [name for name in dict.fromkeys(metrics) if name in known]
    readings = {name: _readings(played, name) for name in names}
    with threadpool_limits(1):  # on matrices so small, threads only wait for each other
        return {
            name: PileModel(METRICS[name], each, piles.coordinates).with_players_error(least_error(name) * is_shared)
            for name, each in readings.items()
            if len(each.piles) > 1
        }


def _readings(played: Mapping[Pile, Columns], metric: str) -> Readings:
    samples = ((pile, sample_of(games, METRICS[metric])) for pile, games in played.items())
    rows: Sequence[tuple[Pile, float, float, int]] = [
        (pile, each.smooth_value, each.game_variance, each.n)
        for pile, each in samples
        if each.n and math.isfinite(each.game_variance)
    ]
    return Readings(*(np.array([row[field] for row in rows]) for field in range(len(Readings._fields))))
