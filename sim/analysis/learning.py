"""Whether a club has learned its game, by its games against a hand-set bot."""

import math
from collections.abc import Sequence
from itertools import starmap
from typing import Literal

from sim.analysis.metrics import FAIR_SCORE
from sim.analysis.stats.estimate import Estimate
from sim.analysis.stats.intervals import score_interval
from sim.bots.network.weights import Exam

Grade = Literal["learned", "rising", "level", "drawn", "behind"]

# Exams on each side of the question whether the curve still rises. They are short, so a rise of under about 5 points
# goes unseen.
_POOLED = 2


def exam_score(*exams: Exam) -> Estimate:
    """Of all their games together."""
    wins, draws = sum(exam.wins for exam in exams), sum(exam.draws for exam in exams)
    return score_interval(wins + draws / 2, wins + draws / 4, sum(exam.games for exam in exams))


def grade(exams: Sequence[Exam], score: Estimate, draws: float) -> Grade:
    """`score` and the share of `draws` are those of the finished club.

    "level" is no failure in itself: in a game of pure chance nobody can do better.
    """
    if score.high < FAIR_SCORE:
        return "behind"
    if not score.low > FAIR_SCORE:
        return "drawn" if draws > FAIR_SCORE else "level"
    return "rising" if _still_rises(exams) else "learned"


def _still_rises(exams: Sequence[Exam]) -> bool:
    """Above the exams just before, and above all before, so that the end of an unlucky dip is no rise."""
    later, earlier = exam_score(*exams[-_POOLED:]), (exams[-2 * _POOLED : -_POOLED], exams[:-_POOLED])
    return all(
        later.value - before.value > math.hypot(before.half_width, later.half_width)
        for before in starmap(exam_score, earlier)
    )
