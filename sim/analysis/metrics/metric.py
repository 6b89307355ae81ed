"""What a metric is, and the ways in which one reads a games table."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from sim.analysis.columns import Columns

PerGame = Callable[["Columns"], "NDArray[Any]"]

HEADLINE = "first_score"
DEAL_SPREAD = "deal_spread"
STANDOFF_RATE = "standoff_rate"
MOST_STANDOFFS = 0.1  # a game with a higher rate is called a stand-off
FAIR_SCORE = 0.5
DEFAULT_TOLERANCE = 0.02


@dataclass(frozen=True)
class Metric:
    """The sum of `values` over the sum of `per`, or a quantile of `values`."""

    name: str
    label: str
    definition: str
    tolerance: float  # the largest change that still counts as no change
    kind: Literal["rate", "score", "share", "mean", "quantile", "spread"]  # a share is of something other than games
    values: PerGame
    per: PerGame | None = None  # booleans pick the games that count, numbers weigh them; None is every game once
    unit: str = ""
    quantile: float = math.nan
    lowest: float = 0.0
    ceiling: str | None = None  # which of the config's ceilings holds for it
    most: float = math.inf  # whatever the rules
    learned: bool = False  # only games with a learned bot have it
    has_own_games: bool = False  # a study plays further games for it, so no table of the usual ones gives it

    @property
    def is_rate(self) -> bool:
        """Whether it runs from 0 to 1 and reads best as a percentage."""
        return self.kind in ("rate", "score", "share", "spread")

    @property
    def is_usual(self) -> bool:
        """Whether every table of games has it."""
        return not self.learned and not self.has_own_games

    @property
    def highest(self) -> float:
        return 1.0 if self.is_rate else self.most


def column(name: str) -> PerGame:
    return lambda games: games.numbers(name)


def flag(name: str) -> PerGame:
    return lambda games: games.numbers(name) != 0


def equals(name: str, word: str) -> PerGame:
    return lambda games: games.equals(name, word)


def decisive(games: Columns) -> NDArray[Any]:
    return ~games.equals("winner", "draw")
