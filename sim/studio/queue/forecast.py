"""How long a study will take, before it is started."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

import joblib

from sim.config import Config
from sim.engine import ENGINE_VERSION
from sim.runner.match import Chunk, Match
from sim.runner.workers.process import work
from sim.studies.registry import part_of
from sim.studies.shared.asking.requests import Request
from sim.studies.shared.playing.study_session import Order, StudySession

_TRIAL_SECONDS = 0.3  # for all pairs of bots together
_TRIAL_GAMES = 2_000
_OVERHEAD = 5  # seconds: starting up, and writing the report


class Forecast(NamedTuple):
    games: int
    seconds: float
    at_most: bool


class _FirstOrders(Exception):
    def __init__(self, orders: Sequence[Order]) -> None:
        self.orders = orders


class _Rehearsal(StudySession):
    """Hears what a study asks for first, and how much it expects to ask for in all. It has no folder."""

    def __init__(self) -> None:
        self.seed, self.details, self.families = 1, {}, ()
        self.games, self.at_most = 0, False

    def prepare(self, families: Sequence[Sequence[Config]]) -> None:
        pass

    def expect(self, games: int, at_most: bool = False) -> None:
        self.games, self.at_most = games, at_most

    def play(self, orders: Sequence[Order], task: str = "Playing") -> NoReturn:
        raise _FirstOrders(orders)


def forecast(request: Request, jobs: int | None) -> Forecast:
    rehearsal = _Rehearsal()
    orders: Sequence[Order] = ()
    try:
        part_of(type(request), "play").plan(request).play(rehearsal)
    except _FirstOrders as first:
        orders = first.orders
    games: Counter[tuple[str, ...]] = Counter()
    examples: dict[tuple[str, ...], Order] = {}
    for order in orders:
        pair = tuple(player.name for player in order.players)
        games[pair] += order.games
        examples.setdefault(pair, order)
    seconds = sum(games[pair] * _pace(order, _TRIAL_SECONDS / len(examples)) for pair, order in examples.items())
    total = max(games.total(), rehearsal.games)
    cores = min(jobs or joblib.cpu_count(), joblib.cpu_count())
    return Forecast(total, _OVERHEAD + seconds * total / max(games.total(), 1) / cores, rehearsal.at_most)


def _pace(order: Order, allowed: float) -> float:
    played, seconds = work(Chunk(Match(order.config, order.players, 1), range(_TRIAL_GAMES)), allowed, ENGINE_VERSION)
    return seconds / len(played.games)
