"""Is the game fair to both seats?"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from sim.analysis.columns import Columns
from sim.analysis.metrics import DEFAULT_TOLERANCE, FAIR_SCORE, HEADLINE, METRICS
from sim.analysis.repeats import distinct_if_repeated
from sim.analysis.significance import check_tolerance, games_to_narrow, practical_games
from sim.analysis.stats.estimate import Estimate
from sim.analysis.stats.sample import sample_of
from sim.analysis.summary import estimate_sample

FairnessVerdict = Literal["fair", "favours_first", "favours_second", "undecided", "no_verdict"]
Obstacle = Literal["different_bots", "turn_limit", "draws", "repeats"]

MOST_CUT_OFF = 0.05
MOST_DRAWN = 0.5


@dataclass(frozen=True)
class Fairness:
    verdict: FairnessVerdict
    score: Estimate
    edge: Literal["first", "second"] | None  # the seat that is ahead, by however little
    obstacles: tuple[Obstacle, ...]
    games_needed: int | None  # the total that would settle an undecided `balance`, if any practical one would
    tolerance: float
    balance: FairnessVerdict  # the verdict with different bots allowed: is this match even?
    distinct_games: int | None = None  # with the obstacle `repeats`: how many games the rest are copies of
    members_differ: bool = False  # so much that, if the score stays put, no number of games settles the `balance`


def fairness(games: pd.DataFrame, tolerance: float = DEFAULT_TOLERANCE) -> Fairness:
    return fairness_of(Columns(games), tolerance)


def fairness_of(columns: Columns, tolerance: float) -> Fairness:
    check_tolerance(tolerance)
    score = estimate_sample(sample_of(columns, METRICS[HEADLINE]))
    stalls = stalling(columns)
    obstacles: tuple[Obstacle, ...] = ("different_bots", *stalls) if _bots_differ(columns) else stalls
    balance = "no_verdict" if stalls else _balance(score, tolerance)
    return Fairness(
        verdict="no_verdict" if obstacles else balance,
        score=score,
        edge="first" if score.low > FAIR_SCORE else "second" if score.high < FAIR_SCORE else None,
        obstacles=obstacles,
        games_needed=_games_needed(score, tolerance) if balance == "undecided" else None,
        tolerance=tolerance,
        balance=balance,
        distinct_games=columns.once(distinct_if_repeated),
        members_differ=balance == "undecided"
        and score.floor > 0
        and score.floor >= _margin_to_tolerance(score, tolerance),
    )


def stalling(games: Columns) -> tuple[Obstacle, ...]:
    """The reasons why the score says nothing about balance: the games do not get decided, or are copies of a few."""
    found: list[Obstacle] = []
    if np.count_nonzero(games.equals("reason", "turn_limit")) > MOST_CUT_OFF * len(games):
        found.append("turn_limit")
    if np.count_nonzero(games.equals("winner", "draw")) > MOST_DRAWN * len(games):
        found.append("draws")
    if games.once(distinct_if_repeated):
        found.append("repeats")
    return tuple(found)


def _bots_differ(games: Columns) -> bool:
    first_codes, first_names = games.labels("first_bot")
    return any(
        ((first_codes == code) & ~games.equals("second_bot", name)).any() for code, name in enumerate(first_names)
    )


def _balance(score: Estimate, tolerance: float) -> FairnessVerdict:
    band = FAIR_SCORE - tolerance, FAIR_SCORE + tolerance
    if score.inside(*band):
        return "fair"
    if score.outside(*band):
        return "favours_first" if score.value > FAIR_SCORE else "favours_second"
    return "undecided"


def _games_needed(score: Estimate, tolerance: float) -> int | None:
    lean = score.value - FAIR_SCORE
    towards_top = (lean >= 0) == (abs(lean) < tolerance)
    reach = score.high - score.value if towards_top else score.value - score.low
    return practical_games(
        games_to_narrow(score.n, reach, _margin_to_tolerance(score, tolerance), score.floor), score.n
    )


def _margin_to_tolerance(score: Estimate, tolerance: float) -> float:
    """From the score to the nearer end of the tolerance."""
    return abs(abs(score.value - FAIR_SCORE) - tolerance)
