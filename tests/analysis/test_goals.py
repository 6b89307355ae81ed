import math

import pytest

from sim.analysis.goals import Goal, fair_goal, parse_goal
from sim.analysis.stats.estimate import BLANK, Estimate
from sim.config import ConfigError


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("turns=20..30", Goal("turns", 20, 30)),
        (" Comeback-Rate = 0.15 .. ", Goal("comeback_rate", 0.15, None)),
        ("draw_rate=..0.00001", Goal("draw_rate", None, 0.00001)),
        ("first_score=45%..55.125%", Goal("first_score", 0.45, 0.55125)),
        ("margin=-1..1.1250", Goal("margin", -1, 1.125)),
        ("turns_p50=100..100", Goal("turns_p50", 100, 100)),
    ],
)
def test_goals_are_read_and_written_back(text, goal):
    assert parse_goal(text) == goal
    assert parse_goal(str(goal)) == goal


@pytest.mark.parametrize(
    ("text", "mend"),
    [
        ("turnz=20..30", "'turns'"),
        ("turns", "METRIC=LOW..HIGH"),
        ("turns=25", "METRIC=LOW..HIGH"),
        ("turns=20-30", "METRIC=LOW..HIGH"),
        ("turns=..", "METRIC=LOW..HIGH"),
        ("draw_rate=0...5", "METRIC=LOW..HIGH"),
        ("turns=1..2..3", "METRIC=LOW..HIGH"),
        ("first_score=0,5..", "0.5"),
        ("turns=30..20", "turns=20..30"),
        ("first_score=45..55", "0.45 or 45%"),
        ("draw_rate=..120%", "0 to 1"),
        ("turns=20%..", "not a rate"),
        ("turns=-5..", "negative"),
        ("turns=nan..", "not a number"),
    ],
)
def test_a_bad_goal_is_told_with_its_flag_and_mend(text, mend):
    with pytest.raises(ConfigError) as error:
        parse_goal(text, "--require")
    assert "--require" in str(error.value)
    assert mend in str(error.value).replace(text, "")


def test_the_fair_goal_has_no_rounding_noise():
    assert str(fair_goal(0.07)) == "first_score=0.43..0.57"


@pytest.mark.parametrize(
    ("low", "high", "status"), [(20, 30, "met"), (19, 25, "undecided"), (10, 40, "undecided"), (31, 33, "failed")]
)
def test_status_judges_the_whole_interval(low, high, status):
    assert Goal("turns", 20, 30).status(Estimate((low + high) / 2, low, high, 100)) == status


def test_a_blank_meets_nothing():
    assert Goal("margin", None, 3).status(BLANK) == "undecided"
    assert Goal("margin", None, 3).miss(math.nan) == math.inf


def test_miss_is_in_tolerances():
    assert [fair_goal().miss(value) for value in (0.44, 0.49, 0.53)] == pytest.approx([2, 0, 0.5])
    assert Goal("turns", 20, None).miss(500) == 0
