"""How long a study will take, before it is started: its first orders and its clubs, put to the pool and the trainer."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple, NoReturn

from sim.bots.players import Player
from sim.config import BUILTIN_BOTS, Config, load_builtin
from sim.config.bots import CLUB
from sim.runner.match import Chunk
from sim.runner.store.archive import Store
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Manifest, Series
from sim.runner.training.trainer import Trainer
from sim.runner.workers.pool import Pool
from sim.studies.registry import study_module
from sim.studies.request.base import Request
from sim.studies.session.observer import Observer
from sim.studies.session.session import Order, StudySession

_OVERHEAD = 5  # seconds: starting up, and writing the report


class TimeEstimate(NamedTuple):
    games: int
    seconds: float
    at_most: bool
    training_seconds: float  # among the seconds


class _NeedsResults(Exception):
    """From here on, what the study does depends on how its games went."""


class _EmptyStore(Store):
    def read(self, *_: object, **__: object) -> NoReturn:
        raise _NeedsResults


class _DryRun(StudySession):
    """Hears what a study asks for until it needs results, and how much it expects to ask for. It writes nothing."""

    def __init__(self, request: Request) -> None:
        run = Run(Path(os.devnull), Manifest("", request.command, "", "", 1, request.tolerance, {}), Observer().note)
        run.store = _EmptyStore(run.path, run.note)
        super().__init__(run, Pool(1, run.note), Observer(), keep_manifest=True)
        self.games, self.at_most = 0, False
        self.orders: list[Order] = []
        self.chunks: list[Chunk] = []

    def ready(self, player: Player, configs: Sequence[Config]) -> Player:
        return _stand_in(player)

    def expect(self, games: int, at_most: bool = False) -> None:
        self.games, self.at_most = games, at_most

    def play(self, orders: Sequence[Order], task: str = "Playing") -> list[Series]:
        self.orders += orders
        every = [*orders, *(further for order in orders for further in self._further_orders(order))]
        matches = [(order, self._match(order)) for order in every]
        self.chunks += [Chunk(match, range(order.games)) for order, match in matches if order.games]
        series = [self._enter(order, match) for order, match in matches]
        self.run.manifest.series = list(self._series.values())
        return series[: len(orders)]

    def work(self, *_: object, **__: object) -> NoReturn:
        raise _NeedsResults


def time_estimate(request: Request, jobs: int | None) -> TimeEstimate:
    dry_run, plan = _DryRun(request), study_module(type(request)).plan(request)
    with suppress(_NeedsResults):
        plan.play(dry_run)
    pool = Pool(jobs, Observer().note)
    trainer = Trainer(pool=pool)
    seated = [*request.players, *(player for order in dry_run.orders for player in order.players)]
    learners = {each.source: replace(each, ensemble=None) for each in seated if each.is_learned}
    training = trainer.estimate(trainer.to_train([*product(learners.values(), plan.families), *plan.judges]))
    first_games = sum(len(chunk.games) for chunk in dry_run.chunks)
    games = max(first_games, dry_run.games)
    playing = pool.estimate(dry_run.chunks) * games / max(first_games, 1)
    return TimeEstimate(games, _OVERHEAD + training + playing, dry_run.at_most, training)


def _stand_in(player: Player) -> Player:
    """A learned bot is as quick with the networks that are shipped as with those that it has yet to be trained for."""
    return replace(player, ensemble=_shipped_club().ensemble) if player.is_learned else player


@cache
def _shipped_club() -> Player:
    return Trainer().ready(Player(CLUB, BUILTIN_BOTS[CLUB]), [load_builtin("retail")])
