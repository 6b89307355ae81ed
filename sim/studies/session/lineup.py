"""Variants played side by side on the same game numbers, by one pair of bots or by a whole panel."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence

from sim.analysis.metrics import HEADLINE
from sim.analysis.significance import games_to_narrow
from sim.analysis.stats.estimate import Estimate
from sim.analysis.summary import estimate
from sim.config import Config, rules_dict
from sim.config.limits import MAX_GAMES
from sim.engine.compiled.streams import MAIN_STAGE
from sim.run_file import Caution
from sim.runner.store.manifest import Series
from sim.studies.request.base import LineupRequest
from sim.studies.session.session import Order, StudySession

_CHECK_EVERY = 250
_CHECK_GROWTH = 1.1
_GAMES_FOR_PRECISION_ONE = 0.97  # without draws, a half-width h takes this many games / h**2
_MOST_FOR_MEMBERS = 10  # times as many, to make up for the differences between a club's members


Sharing = Callable[[Config], Sequence[Config]]  # gives `Order.shared`


def own_clubs(_: Config) -> Sequence[Config]:
    return ()


def play_lineup(
    session: StudySession,
    request: LineupRequest,
    configs: Sequence[Config],
    games: int,
    stage: str = MAIN_STAGE,
    shared: Sharing = own_clubs,
) -> list[Series]:
    """The first config is the baseline."""
    session.details["panel"] = [player.name for player in request.panel_players]
    orders: list[Order] = []
    # A variant that has the baseline's rules shares its games, and so is traced too.
    baseline = rules_dict(configs[0])
    for pair in request.bot_pairs:
        for config in configs:
            traced = stage == MAIN_STAGE and pair is request.pair and rules_dict(config) == baseline
            order = Order(
                request.series_name(config.name, pair), config, pair, games, stage, traced=traced, shared=shared(config)
            )
            orders.append(order._replace(seeks_standoffs=not order.shared or request.screens_standoffs))
    return session.play(orders, "Playing" if stage == MAIN_STAGE else "Confirming")


def play_enough(
    session: StudySession,
    request: LineupRequest,
    configs: Sequence[Config],
    games: int,
    after: int = 0,
    shared: Sharing = own_clubs,
) -> int:
    """Play `games` of each, or as many as --precision takes, and return that number.

    Each pair of bots is expected to play `after` more games later.
    """
    first = len(configs) * likely_games(request, games) * (1 + request.screens_spread)
    session.expect(len(request.bot_pairs) * (first + after * (1 + request.measures_spread)))
    if request.precision is None:
        play_lineup(session, request, configs, games, shared=shared)
        return games
    for games in _checkpoints(request.games or MAX_GAMES):
        series = play_lineup(session, request, configs, games, shared=shared)
        scores = {each.name: estimate(session.run.games(each), HEADLINE) for each in series}
        too_wide = {name: score for name, score in scores.items() if not score.half_width <= request.precision}
        if all(_is_out_of_reach(score, request.precision) for score in too_wide.values()):
            session.run.manifest.cautions.extend(_why_out_of_reach(too_wide, request.precision))
            return games
    session.run.manifest.cautions.append(
        {"code": "games_before_precision", "games": games, "precision": request.precision}
    )
    return games


def _is_out_of_reach(score: Estimate, precision: float) -> bool:
    needed = games_to_narrow(score.n, score.half_width, precision, score.floor)
    return score.floor > 0 and needed > _MOST_FOR_MEMBERS * _GAMES_FOR_PRECISION_ONE / precision**2


def _why_out_of_reach(scores: Mapping[str, Estimate], precision: float) -> Iterator[Caution]:
    if any(score.is_of_repeats for score in scores.values()):
        yield {"code": "repeats_limit_precision", "precision": precision}
    if floors := {name: score.floor for name, score in scores.items() if not score.is_of_repeats}:
        name = max(floors, key=floors.__getitem__)
        yield {"code": "members_limit_precision", "precision": precision, "variant": name, "floor": floors[name]}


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
