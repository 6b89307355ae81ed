"""How long games and training take: before they begin, and while they go on. It does not load the engine."""

import math
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sim.runner.match import Chunk, Match
    from sim.runner.training.schedule import Schedule

_PILOT_SECONDS = 0.25  # for all pilots together; the first hundredths of a second are too slow to estimate from
_SHORTEST_PILOT_SECONDS = 0.03
_PILOTS_PER_PAIR = 3
_LARGEST_PILOT = 2_000
_POSITIONS_A_SECOND = 150_000  # of each member, on one core
_LARGE_BOARD, _LARGE_BOARD_FACTOR = 64, 3  # spaces, and how much slower training is beyond them
_SECONDS_TO_KNOW_BETTER = 10  # than the pilots


class Pace:
    """The seconds that a game takes on one core, learned from those that have been played."""

    def __init__(self) -> None:
        self._by_match: dict[str, float] = {}
        self._by_pair: dict[tuple[str, ...], tuple[float, int]] = {}  # seconds and games, by pair of bots

    def pilots(self, orders: Sequence["Chunk"]) -> list[tuple["Chunk", float]]:
        """What must be played and recorded before `seconds` knows these orders, and for how long each."""
        new: dict[tuple[str, ...], list[Chunk]] = {}
        for order in orders:
            if _pair(order.match) not in self._by_pair:
                new.setdefault(_pair(order.match), []).append(order)
        chosen = [order for group in new.values() for order in group[:: math.ceil(len(group) / _PILOTS_PER_PAIR)]]
        each = max(_PILOT_SECONDS / max(len(chosen), 1), _SHORTEST_PILOT_SECONDS)
        return [(order._replace(games=order.games[:_LARGEST_PILOT]), each) for order in chosen]

    def record(self, match: "Match", games: int, seconds: float) -> None:
        self._by_match[match.key] = seconds / games
        total_seconds, total_games = self._by_pair.get(_pair(match), (0.0, 0))
        self._by_pair[_pair(match)] = total_seconds + seconds, total_games + games

    def seconds(self, order: "Chunk") -> float:
        seconds, games = self._by_pair[_pair(order.match)]
        return len(order.games) * self._by_match.get(order.match.key, seconds / games)


def training_seconds(schedule: "Schedule") -> float:
    """On one core."""
    is_large = any(variant.board.width * variant.board.height > _LARGE_BOARD for variant in schedule.variants)
    return schedule.positions / _POSITIONS_A_SECOND * (_LARGE_BOARD_FACTOR if is_large else 1)


class Countdown:
    """The time left of work that is under way. `expected` seconds a unit count until the clock knows better."""

    def __init__(self, expected: float | None = None, clock: Callable[[], float] = time.monotonic) -> None:
        self._pace, self._clock = expected, clock
        self._patience = _SECONDS_TO_KNOW_BETTER if expected else 0
        self._started: float | None = None
        self._done = 0

    def advance(self, units: int) -> None:
        """The first units only start the clock: they waited for the compiler, or were done before a stop."""
        if self._started is None:
            self._started = self._clock()
            return
        self._done += units
        if (elapsed := self._clock() - self._started) > self._patience:
            self._pace = elapsed / self._done

    def seconds_for(self, units: int) -> float | None:
        return self._pace and self._pace * units


def duration(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if seconds >= 1.5 * length:
            return f"{round(seconds / length)} {unit}s"
    return f"{max(round(seconds), 2)} seconds"


def _pair(match: "Match") -> tuple[str, ...]:
    return tuple(player.name for player in match.players)
