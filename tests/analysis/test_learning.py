"""When a club counts as having learned its game."""

import pytest

from sim.analysis.learning import exam_score, grade
from sim.bots.network.weights import Exam


def exams(*scores, draws=0.0):
    sizes = [240] * (len(scores) - 1) + [960]
    return [
        Exam(0, n, round((score - draws / 2) * n), round(draws * n)) for score, n in zip(scores, sizes, strict=True)
    ]


def test_a_draw_counts_half_and_exams_pool():
    found = exam_score(Exam(0, 10, 6, 2), Exam(0, 30, 12, 2))
    assert (found.value, found.n) == (0.5, 40)


# 960 games give about 3 points to each side, and the test for a rise about 5.
@pytest.mark.parametrize(
    ("curve", "draws", "expected"),
    [
        ((0.7,) * 7, 0, "learned"),
        ((0.3, 0.5, 0.7, 0.7, 0.7, 0.7, 0.72), 0, "learned"),
        ((0.3, 0.4, 0.5, 0.55, 0.6, 0.65, 0.7), 0, "rising"),
        ((0.75, 0.75, 0.75, 0.6, 0.6, 0.7, 0.7), 0, "learned"),
        ((0.5,) * 6 + (0.52,), 0, "level"),
        ((0.5,) * 7, 0.8, "drawn"),
        ((0.3,) * 6 + (0.45,), 0, "behind"),
    ],
)
def test_grades(curve, draws, expected):
    taken = exams(*curve, draws=draws)
    assert grade(taken, exam_score(taken[-1]), draws) == expected
