"""Whether a seat's edge among people is more than chance, and whether it may be one player's."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from sim.analysis.judging import holm
from sim.analysis.stats.estimate import ALPHA
from sim.analysis.stats.intervals import binomial_cdf
from sim.config import SEATS, normalise

_FEWEST_GAMES = 3
_MOSTLY = 0.7  # of a player's games in one seat
_NEARLY_ALWAYS = 0.9
_STRONG = 0.6  # a score
_LEAST_WEIGHT = 0.2  # a player's surplus of games in one seat, as a share of all games


class Fixture(NamedTuple):
    """A player who mostly had one seat."""

    name: str
    seat: str
    in_seat: int
    games: int
    score: float

    @property
    def is_strong(self) -> bool:
        return self.score >= _STRONG


def edges(tables: Sequence[pd.DataFrame]) -> list[str | None]:
    """For each table, the seat that won more than chance explains: an exact sign test, with Holm's correction."""
    wins = [[int((games["winner"] == seat).sum()) for seat in SEATS] for games in tables]
    adjusted = holm([2 * float(binomial_cdf(min(each), sum(each), 0.5)) for each in wins])
    return [SEATS[each[1] > each[0]] if p < ALPHA else None for each, p in zip(wins, adjusted, strict=True)]


def fixture(games: pd.DataFrame) -> Fixture | None:
    """The highest scorer among those whose skill may pass for their seat's."""
    played: dict[str, list[tuple[str, str, float]]] = {}
    for winner, *names in games[["winner", *SEATS]].astype(object).fillna("").itertuples(index=False):
        if normalise(names[0]) != normalise(names[1]):
            for seat, name in zip(SEATS, names, strict=True):
                points = 0.5 if winner == "draw" else float(winner == seat)
                played.setdefault(normalise(name), []).append((name, seat, points))
    found = []
    for own in (each for name, each in played.items() if name):
        spellings, seats, scored = zip(*own, strict=True)
        seat = max(SEATS, key=seats.count)
        player = Fixture(spellings[0], seat, seats.count(seat), len(own), sum(scored) / len(own))
        weighs = player.games >= _FEWEST_GAMES and 2 * player.in_seat - player.games >= _LEAST_WEIGHT * len(games)
        if weighs and player.in_seat >= (_MOSTLY if player.is_strong else _NEARLY_ALWAYS) * player.games:
            found.append(player)
    return max(found, key=lambda player: player.score, default=None)
