import pytest

from sim.analysis.fairness import fairness
from tests.analysis.synthetic import table


def results(first, second, draws=0, **columns):
    return table([0] * first + [1] * second + [2] * draws, **columns)


@pytest.mark.parametrize(
    ("first", "second", "verdict", "edge"),
    [
        (5000, 5000, "fair", None),
        (51_000, 49_000, "fair", "first"),
        (600, 400, "favours_first", "first"),
        (400, 600, "favours_second", "second"),
        (540, 460, "undecided", "first"),
        (1, 0, "undecided", None),
        (0, 0, "undecided", None),
    ],
)
def test_an_edge_and_whether_it_matters_are_separate_answers(first, second, verdict, edge):
    found = fairness(results(first, second))
    assert (found.verdict, found.balance, found.edge, found.obstacles) == (verdict, verdict, edge, ())


def test_the_tolerance_moves_the_verdict():
    assert fairness(results(600, 400), tolerance=0.15).verdict == "fair"
    with pytest.raises(ValueError, match="tolerance"):
        fairness(results(1, 1), tolerance=2)


def test_different_bots_block_the_verdict_but_not_the_balance():
    found = fairness(results(5000, 5000, bots=("parent", "child")))
    assert (found.verdict, found.obstacles, found.balance) == ("no_verdict", ("different_bots",), "fair")


@pytest.mark.parametrize(("cut_off", "obstacles"), [(5, ()), (6, ("turn_limit",))])
def test_more_than_one_game_in_twenty_cut_off_is_an_obstacle(cut_off, obstacles):
    reasons = ["turn_limit"] * cut_off + ["captures"] * (100 - cut_off)
    assert fairness(results(50, 50, reason=reasons)).obstacles == obstacles


def test_mostly_drawn_games_are_not_called_fair():
    assert fairness(results(25, 25, 50)).obstacles == ()
    found = fairness(results(0, 0, 1000))
    assert (found.verdict, found.balance, found.games_needed) == ("no_verdict", "no_verdict", None)
    assert found.obstacles == ("draws",)


@pytest.mark.parametrize(("draws", "obstacles"), [(20, ()), (101, ("draws",))])
def test_games_ended_by_quiet_turns_are_no_stalls(draws, obstacles):
    assert fairness(results(50, 50, draws, reason="quiet")).obstacles == obstacles


def test_games_needed():
    # 1.96^2 x 0.25 / 0.01^2 = 9,604 games bring the half-width down to the 0.01 left on either side.
    assert fairness(results(510, 490)).games_needed == pytest.approx(9604, rel=0.03)
    assert fairness(results(470, 530)).games_needed == pytest.approx(9604, rel=0.03)
    assert fairness(results(520, 480)).games_needed is None
    assert fairness(results(5000, 5000)).games_needed is None
