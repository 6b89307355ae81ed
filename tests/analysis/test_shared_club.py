"""The intervals of games that a shared club played cover its error."""

import math

import numpy as np
import pytest

import sim
from sim.analysis.columns import Columns
from sim.analysis.stats.contrasts import Contrasts, Term
from sim.analysis.stats.estimate import Estimate, Z
from sim.analysis.stats.shared_club import error_from
from sim.analysis.summary import estimate


@pytest.fixture(scope="module")
def games():
    return sim.simulate("retail", 2000, bots="random", jobs=1)


def shared(games, club="a", name="other", error=0.1):
    table = games.assign(variant=name)
    table.attrs = games.attrs | {"shared_club": (club, {"turns": error})}
    return table


def gap(value, error):
    return Estimate(value, value - Z * error, value + Z * error, 1000)


def test_the_error_is_what_luck_leaves_of_the_gaps_and_never_below_the_floor():
    # (5² - 3²) / 20² and (3² - 3²) / 10² average 0.02.
    assert error_from("turns", [(gap(5, 3), 400), (gap(-3, 3), 100)]) == pytest.approx(math.sqrt(0.02))
    for gaps in ([(gap(1, 3), 400)], [(gap(0, 0), 0)], []):
        assert (error_from("first_score", gaps), error_from("turns", gaps)) == pytest.approx((0.025, 0.05))


def test_an_interval_grows_by_the_error_in_squares(games):
    own, screened = estimate(games, "turns"), estimate(shared(games), "turns")
    reach = Z * 0.1 * games["turns"].std(ddof=0)
    assert screened.value == own.value
    assert (screened.half_width, screened.floor) == pytest.approx((math.hypot(own.half_width, reach), reach))


def test_a_gap_that_the_club_could_explain_is_no_change(games):
    longer = games.assign(turns=games["turns"] + 2)
    reach = Z * 0.5 * games["turns"].std(ddof=0)
    assert reach > 2
    verdicts = [
        sim.compare(games, shared(longer, error=error)).set_index("metric").loc["turns", "verdict"]
        for error in (0, 0.5)
    ]
    assert verdicts == ["higher", "undecided"]


@pytest.mark.parametrize(("clubs", "kept"), [("aa", 3 / 4), ("ab", 1 / 2)])
def test_a_mean_of_variants_keeps_more_of_the_error_if_one_club_played_them(games, clubs, kept):
    def half_width(error):
        contrasts = Contrasts(2, ["turns"])
        for number, club in enumerate(clubs):
            contrasts.add(number, Columns(shared(games, club, error=error)))
        return contrasts.estimate(Term("turns", np.arange(2), np.full(2, 0.5)))[0].half_width

    reach = Z * 0.1 * games["turns"].std(ddof=0)
    assert half_width(0.1) ** 2 - half_width(0) ** 2 == pytest.approx(kept * reach**2, rel=0.01)
