"""Variants played side by side on the same game numbers, by one pair of bots or by a whole panel."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from sim.analysis.comparison import compare_all
from sim.analysis.fairness import Fairness, fairness
from sim.analysis.metrics import HEADLINE
from sim.analysis.summary import estimate
from sim.bots.players import Player
from sim.config import Config, ConfigError
from sim.config.limits import MAX_GAMES
from sim.engine.compiled.streams import MAIN_STAGE
from sim.runner.match import Match
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Series
from sim.studies.grid import check_variant_count
from sim.studies.plan import Options
from sim.studies.session import Order, Session

Pair = tuple[Player, Player]

_CHECK_EVERY = 250
_CHECK_GROWTH = 1.1
_GAMES_FOR_PRECISION_ONE = 0.97  # without draws, a half-width h takes this many games / h**2


@dataclass(frozen=True)
class Lineup:
    """The bots of a study: the lead pair, whose variants keep their plain names, and the panel."""

    lead: Pair
    panel: tuple[Player, ...]

    @classmethod
    def of(cls, config: Config, options: Options) -> "Lineup":
        panel = {player.name: player for player in (options.player(name, config) for name in options.panel)}
        if len(panel) == 1:
            raise ConfigError("A panel needs at least two different bots.")
        return cls(options.players_for(config), tuple(panel.values()))

    @property
    def players(self) -> list[Player]:
        return [*self.lead, *self.panel]

    @property
    def pairs(self) -> list[Pair]:
        return [self.lead, *((player, player) for player in self.panel if (player, player) != self.lead)]

    def check_size(self, variants: int) -> None:
        check_variant_count(variants * len(self.pairs))

    def play(self, session: Session, configs: Sequence[Config], games: int, stage: str = MAIN_STAGE) -> list[Series]:
        """The first config is the baseline."""
        session.details["panel"] = [player.name for player in self.panel]
        orders: list[Order] = []
        for pair in self.pairs:
            for config in configs:
                name = config.name if pair is self.lead else f"{config.name} [{pair[0].name}]"
                traced = stage == MAIN_STAGE and not orders
                orders.append(Order(name, Match(config, pair, session.seed, stage, traced=traced), games))
        if len({order.name for order in orders}) < len(orders):
            raise ConfigError("A variant's name clashes with the name that --panel gives to another. Rename it.")
        return session.play(orders, "Playing" if stage == MAIN_STAGE else "Confirming")

    def play_enough(
        self, session: Session, configs: Sequence[Config], options: Options, games: int, after: int = 0
    ) -> int:
        """Play `games` of each, or as many as --precision takes, and return that number.

        Each pair of bots is expected to play `after` more games later.
        """
        session.expect(len(self.pairs) * (len(configs) * likely_games(options, games) + after))
        if options.precision is None:
            self.play(session, configs, games)
            return games
        for games in _checkpoints(options.games or MAX_GAMES):
            series = self.play(session, configs, games)
            widths = (estimate(session.run.games(each), HEADLINE).half_width for each in series)
            if all(width <= options.precision for width in widths):
                return games
        session.run.manifest.cautions.append(
            f"--games {games} was reached before the precision of {options.precision:g}."
        )
        return games


def likely_games(options: Options, games: int) -> int:
    """How many games each variant will probably play."""
    if options.precision is None:
        return games
    return min(options.games or MAX_GAMES, math.ceil(_GAMES_FOR_PRECISION_ONE / options.precision**2))


def _checkpoints(most: int) -> Iterator[int]:
    """The game numbers at which the precision is checked. They depend on nothing that the games show."""
    games = _CHECK_EVERY
    while games < most:
        yield games
        games = math.ceil(games * _CHECK_GROWTH / _CHECK_EVERY) * _CHECK_EVERY
    yield most


@dataclass(frozen=True)
class Group:
    """One pair of bots' series, by the variants' plain names. The first is the baseline."""

    run: Run
    series: dict[str, Series]

    @property
    def baseline(self) -> Series:
        return next(iter(self.series.values()))

    @property
    def others(self) -> list[Series]:
        return list(self.series.values())[1:]

    def load(self, name: str) -> pd.DataFrame:
        return self.run.games(self.series[name])

    def fairness(self, name: str) -> Fairness:
        return fairness(self.load(name), self.run.manifest.tolerance)

    @cached_property
    def comparison(self) -> pd.DataFrame:
        others = map(self.run.games, self.others)
        return compare_all(self.run.games(self.baseline), others, self.run.manifest.tolerance)


def groups(run: Run, stage: str = MAIN_STAGE) -> list[Group]:
    """The lead pair's group, then those of the panel's other bots."""
    by_bots: dict[tuple[str, str], dict[str, Series]] = {}
    for series in run.manifest.stage(stage):
        by_bots.setdefault(series.bots, {})[series.config.name] = series
    return [Group(run, series) for series in by_bots.values()]
