import numpy as np
import pytest

from sim.analysis.goals import Goal, fair_goal
from sim.analysis.ranking import rank
from tests.analysis.synthetic import dice, play, table


def ranked(tables, *goals):
    return rank(list(tables), tables.__getitem__, goals).set_index("variant")


def wins(count, n=10_000, **columns):
    return table(np.random.default_rng(0).permutation(n) >= count, **columns)


def test_order_is_by_miss_then_by_nearness_to_the_middle():
    found = ranked({"far": wins(6000), "edge": wins(5150), "middle": wins(4990), "near": wins(4700)}, fair_goal())
    assert found.index.tolist() == ["middle", "edge", "near", "far"]
    assert found["rank"].tolist() == [1, 2, 3, 4]
    assert found["miss"].tolist() == pytest.approx([0, 0, 0.5, 4])
    assert found["goals_status"].tolist() == ["met", "undecided", "failed", "failed"]
    assert found["tied_with_best"].tolist() == [True, True, False, False]
    assert found.loc["far", ["first_score", "first_score_low", "first_score_high"]].tolist() == pytest.approx(
        [0.6, 0.5904, 0.6096], abs=1e-4
    )


def test_further_inside_is_better_with_one_end():
    tables = {str(count): wins(count) for count in (3000, 5000, 7000)}
    assert ranked(tables, Goal("first_score", 0.2, None)).index.tolist() == ["7000", "5000", "3000"]
    assert ranked(tables, Goal("first_score", None, 0.8)).index.tolist() == ["3000", "5000", "7000"]


def test_misses_add_up_over_goals():
    found = ranked({"long": wins(5000, turns=33), "both": wins(5400, turns=31)}, fair_goal(), Goal("turns", 20, 30))
    assert found["miss"].to_dict() == pytest.approx({"both": 2, "long": 3})


def test_drawing_every_game_does_not_win_a_fairness_goal():
    tables = {"stalls": table("d" * 1000), "lopsided": wins(700, 1000)}
    found = ranked(tables, fair_goal())
    assert found.index.tolist() == ["lopsided", "stalls"]
    assert found.loc["stalls", ["stalled", "tied_with_best", "goals_status"]].tolist() == [True, False, "failed"]
    assert not ranked(tables, Goal("turns", 20, 40))["stalled"].any()


def test_a_blank_metric_ranks_last_and_one_game_separates_nothing():
    found = ranked({"blank": table("d"), "one": table("f"), "two": table("f", first_captures=3)}, Goal("margin", 2, 4))
    assert found["tied_with_best"].to_dict() == {"two": True, "one": True, "blank": False}
    assert found.index.tolist() == ["two", "one", "blank"]


def test_pairing_separates_variants_whose_own_intervals_overlap():
    found = ranked({"best": wins(600, 1000), "worse": wins(620, 1000), "twin": wins(600, 1000)}, fair_goal())
    assert found.loc["best", "first_score_high"] > found.loc["worse", "first_score"]
    assert found["tied_with_best"].to_dict() == {"best": True, "twin": True, "worse": False}


def test_shared_luck_may_hide_which_side_of_the_middle_the_best_is_on():
    # The 0.015 between them is certain, but their true scores could well be 0.487 and 0.502.
    assert ranked({"best": wins(1002, 2000), "other": wins(1032, 2000)}, fair_goal())["tied_with_best"].all()


@pytest.mark.parametrize("goal", [fair_goal(), Goal("turns_p50", None, 20)])
def test_an_equally_good_variant_is_seldom_dropped_by_a_lucky_best(goal):
    rng = np.random.default_rng(1)
    pool = [play(dice(rng, 300), score=0.6) for _ in range(120)]
    tied = [ranked({str(at): pool[at] for at in range(start, start + 20)}, goal) for start in range(0, 101, 10)]
    assert np.mean([found["tied_with_best"].mean() for found in tied]) >= 0.95
