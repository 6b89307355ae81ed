"""How long a study will take, before it is started."""

import itertools
import math
import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple, NoReturn

import joblib

from sim.bots.players import Player
from sim.config import BUILTIN_BOTS, BotSpec, Config, load_builtin
from sim.config.bots import CLUB
from sim.engine import ENGINE_VERSION
from sim.runner.match import Chunk, Match
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Manifest
from sim.runner.training.coach import Coach
from sim.runner.training.course import Course
from sim.runner.workers.pool import Pool
from sim.runner.workers.process import work
from sim.studies.registry import part_of
from sim.studies.shared.asking.requests import Request
from sim.studies.shared.playing.observer import Observer
from sim.studies.shared.playing.plan import Plan
from sim.studies.shared.playing.study_session import Order, StudySession

_TRIAL_SECONDS, _TRIAL_GAMES = 0.3, 1_500  # for all pairs of bots together
_OVERHEAD = 5  # seconds: starting up, and writing the report


class Forecast(NamedTuple):
    games: int
    seconds: float
    at_most: bool
    training_seconds: float  # among the seconds


class _FirstOrders(Exception):
    def __init__(self, orders: Sequence[Order]) -> None:
        self.orders = orders


class _Rehearsal(StudySession):
    """Hears what a study asks for first, and how much it expects to ask for in all. It writes nothing."""

    def __init__(self, request: Request) -> None:
        run = Run(Path(os.devnull), Manifest("", request.command, "", "", 1, request.tolerance, {}), Observer().note)
        super().__init__(run, Pool(1, run.note), Observer(), keep_manifest=True)
        self.games, self.at_most = 0, False

    def ready(self, player: Player, config: Config) -> Player:
        return _stand_in(player)

    def expect(self, games: int, at_most: bool = False) -> None:
        self.games, self.at_most = games, at_most

    def play(self, orders: Sequence[Order], task: str = "Playing") -> NoReturn:
        raise _FirstOrders(orders)


def forecast(request: Request, jobs: int | None) -> Forecast:
    rehearsal = _Rehearsal(request)
    orders: Sequence[Order] = ()
    plan = part_of(type(request), "play").plan(request)
    try:
        plan.play(rehearsal)
    except _FirstOrders as first:
        orders = first.orders
    games: Counter[tuple[str, ...]] = Counter()
    examples: dict[tuple[str, ...], Order] = {}
    for order in orders:
        pair = tuple(player.name for player in order.players)
        games[pair] += order.games
        examples.setdefault(pair, order)
    seconds = sum(games[pair] * _pace(order, 1 / len(examples)) for pair, order in examples.items())
    total = max(games.total(), rehearsal.games)
    cores = min(jobs or joblib.cpu_count(), joblib.cpu_count())
    training = (
        _training_seconds([*request.players, *(each for order in orders for each in order.players)], plan) / cores
    )
    playing = seconds * total / max(games.total(), 1) / cores
    return Forecast(total, _OVERHEAD + training + playing, rehearsal.at_most, training)


def _training_seconds(players: Sequence[Player], plan: Plan) -> float:
    """On one core."""
    coach, learners = Coach(), {each.source: replace(each, brains=None) for each in players if each.is_learned}
    lessons = [*itertools.product(learners.values(), plan.families), *plan.judges]
    courses = [
        Course.of(family, player.source)
        for player, family in lessons
        if player.is_learned and isinstance(player.source, BotSpec) and coach.must_train(player, family)
    ]
    return 2 * 60 * sum({course.id: course.usual_minutes for course in courses}.values())


def _stand_in(player: Player) -> Player:
    """A learned bot is as quick with the brains that are shipped as with those that it has yet to be trained for."""
    return replace(player, brains=_shipped_club().brains) if player.is_learned else player


@cache
def _shipped_club() -> Player:
    return Coach().ready(Player(CLUB, BUILTIN_BOTS[CLUB]), [load_builtin("retail")])


def _pace(order: Order, share: float) -> float:
    first, second = map(_stand_in, order.players)
    trial = Chunk(Match(order.config, (first, second), 1), range(math.ceil(_TRIAL_GAMES * share)))
    played, seconds = work(trial, _TRIAL_SECONDS * share, ENGINE_VERSION)
    return seconds / len(played.games)
