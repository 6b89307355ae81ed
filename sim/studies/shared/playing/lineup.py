"""Variants played side by side on the same game numbers, by one pair of bots or by a whole panel."""

import math
from collections.abc import Iterator, Sequence

from sim.analysis.metrics import HEADLINE
from sim.analysis.summary import estimate
from sim.config import Config
from sim.config.limits import MAX_GAMES
from sim.engine.compiled.streams import MAIN_STAGE
from sim.runner.store.manifest import Series
from sim.studies.shared.asking.requests import LineupRequest
from sim.studies.shared.playing.study_session import Order, StudySession

_CHECK_EVERY = 250
_CHECK_GROWTH = 1.1
_GAMES_FOR_PRECISION_ONE = 0.97  # without draws, a half-width h takes this many games / h**2


def play_lineup(
    session: StudySession, request: LineupRequest, configs: Sequence[Config], games: int, stage: str = MAIN_STAGE
) -> list[Series]:
    """The first config is the baseline."""
    session.details["panel"] = [player.name for player in request.panel_players]
    orders: list[Order] = []
    for pair in request.pairs:
        for config in configs:
            traced = stage == MAIN_STAGE and not orders
            orders.append(Order(request.series_name(config.name, pair), config, pair, games, stage, traced=traced))
    return session.play(orders, "Playing" if stage == MAIN_STAGE else "Confirming")


def play_enough(
    session: StudySession, request: LineupRequest, configs: Sequence[Config], games: int, after: int = 0
) -> int:
    """Play `games` of each, or as many as --precision takes, and return that number.

    Each pair of bots is expected to play `after` more games later.
    """
    session.expect(len(request.pairs) * (len(configs) * likely_games(request, games) + after))
    if request.precision is None:
        play_lineup(session, request, configs, games)
        return games
    for games in _checkpoints(request.games or MAX_GAMES):
        series = play_lineup(session, request, configs, games)
        widths = (estimate(session.run.games(each), HEADLINE).half_width for each in series)
        if all(width <= request.precision for width in widths):
            return games
    session.run.manifest.cautions.append(f"--games {games} was reached before the precision of {request.precision:g}.")
    return games


def likely_games(request: LineupRequest, games: int) -> int:
    """How many games each variant will probably play."""
    if request.precision is None:
        return games
    return min(request.games or MAX_GAMES, math.ceil(_GAMES_FOR_PRECISION_ONE / request.precision**2))


def _checkpoints(most: int) -> Iterator[int]:
    """The game numbers at which the precision is checked. They depend on nothing that the games show."""
    games = _CHECK_EVERY
    while games < most:
        yield games
        games = math.ceil(games * _CHECK_GROWTH / _CHECK_EVERY) * _CHECK_EVERY
    yield most
