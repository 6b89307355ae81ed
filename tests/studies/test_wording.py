"""What an answer says, and in which order, from figures made by hand."""

import math

import pytest

from sim.analysis.deals.scores import Spread
from sim.analysis.fairness import Fairness
from sim.analysis.metrics import METRICS
from sim.analysis.stats.estimate import Estimate
from sim.report.changes import balance_move, comparison_sentences, pace_sentences
from sim.report.formatting import interval
from sim.studies.findings.groups import Difference
from sim.studies.layouts.study import spread_verdict

EQUALS = ("tactician", "tactician")


def around(value, reach=0.01):
    return Estimate(value, value - reach, value + reach, 10_000)


def scoring(value, obstacles=()):
    edge = "first" if value > 0.51 else "second" if value < 0.49 else None
    verdict = "no_verdict" if obstacles else "undecided"
    return Fairness(verdict, around(value), edge, obstacles, None, 0.02, verdict)


def differences(**changed):
    found = {name: Difference(name, 0.3, 0.3, around(0), "same", None) for name in METRICS}
    for name, (before, after) in changed.items():
        found[name] = Difference(
            name, before, after, around(after - before), "higher" if after > before else "lower", None
        )
    return found


@pytest.mark.parametrize(
    ("before", "after", "told"),
    [
        (0.539, 0.508, "moves closer to even"),
        (0.539, 0.495, "moves closer to even"),
        (0.40, 0.45, "moves closer to even"),
        (0.539, 0.47, "swings past even to the second player"),
        (0.505, 0.46, "moves towards the second player"),
        (0.53, 0.58, "moves towards the first player"),
    ],
)
def test_a_move_of_the_balance_is_told_from_even(before, after, told):
    verdict = "higher" if after > before else "lower"
    assert balance_move(scoring(before), scoring(after), verdict, EQUALS) == f"the balance {told}"


@pytest.mark.parametrize("obstacle", ["draws", "repeats"])
def test_a_half_made_of_draws_or_copies_is_not_closer_to_even(obstacle):
    assert balance_move(scoring(0.6), scoring(0.5, (obstacle,)), "lower", EQUALS).startswith("there is no verdict")


def test_a_doubling_of_wipeouts_comes_before_larger_changes_that_matter_less():
    counts = dict.fromkeys(["tokens_drawn", "births", "growths", "wreck_passes", "branching", "lead_changes"], (2, 9))
    found = differences(**counts, turns=(30, 50), margin=(1, 3), wipeout_rate=(0.11, 0.22))
    changed, also, *_ = comparison_sentences(found, EQUALS)
    assert changed.startswith("Changed: won by wipeout 22.0% (was 11.0%); lead changes 9.00 a game (was 2.00);")
    assert also == "Also: growths (up), wreck passes (up) and mean length (up)."
    assert pace_sentences({"x": found}) == ["With x, wipeouts are more common."]


def test_an_open_end_is_not_printed_as_infinity():
    assert interval(None, Estimate(-1475, -math.inf, -876, 0)) == "at most -876"
    assert interval(None, Estimate(1475, 876, math.inf, 0)) == "at least 876"


def test_shorter_goes_by_the_median():
    assert pace_sentences({"x": differences(turns=(30, 27))}) == []
    assert pace_sentences({"x": differences(turns=(30, 27), turns_p50=(24, 26))}) == ["With x, games are longer."]


@pytest.mark.parametrize(
    ("sd", "p", "fresh_p", "ends", "reach", "verdict"),
    [
        ((0.02, 0, 0.09), 0.3, 0.001, (0.40, 0.72), 0.08, "outliers"),
        ((0.02, 0, 0.09), 0.3, 0.2, (0.40, 0.72), 0.2, "unsettled"),
        ((0.01, 0.005, 0.015), 0.01, 0.001, (0.40, 0.72), 0.02, "outliers"),
        ((0.01, 0.005, 0.015), 0.01, 0.001, (0.48, 0.52), 0.01, "slight"),
        ((0.03, 0.01, 0.05), 0.01, 0.01, (0.46, 0.54), 0.03, "some"),
        ((0.09, 0.08, 0.10), 0.0, 0.0, (0.30, 0.70), 0.01, "matters"),
        ((0, 0, 0.02), 0.6, 0.5, (0.49, 0.51), 0.015, "none"),
        ((math.nan,) * 3, math.nan, 0.5, (0.5, 0.5), 0.3, "unsettled"),
    ],
)
def test_no_spread_is_never_said_above_deals_that_lie_apart(sd, p, fresh_p, ends, reach, verdict):
    screen = Spread(Estimate(*sd, 50), around(0), p)
    assert spread_verdict(screen, fresh_p, [around(end, reach) for end in ends], 0.02) == verdict
