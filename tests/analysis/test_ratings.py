import math
from itertools import permutations

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import special

from sim.analysis.ratings import cross_table, ratings
from sim.report.sheets.spreadsheets import write_csv
from tests.analysis.synthetic import row, table

ELO = {"weak": 0, "fair": 150, "good": 400}


def round_robin(rng, n):
    """Each deal has one roll of luck for the first seat, which all matches share."""
    luck = rng.logistic(size=n)
    return {
        (first, second): table(luck > (ELO[first] - ELO[second]) * math.log(10) / 400)
        for first, second in permutations(ELO, 2)
    }


def test_cross_table_counts_both_seats():
    found = cross_table({("a", "b"): table("ffds"), ("b", "a"): table("sssf"), ("a", "a"): table("ffff")})
    assert list(found.columns) == ["bot", "opponent", "score", "low", "high", "n"]
    assert found[["bot", "opponent", "score", "n"]].to_numpy().tolist() == [
        ["a", "b", 5.5 / 8, 8],
        ["b", "a", 2.5 / 8, 8],
    ]
    assert found["low"][0] == pytest.approx(1 - found["high"][1])


def test_the_interval_follows_the_deals():
    seat_decides = cross_table({("a", "b"): table("fs" * 200), ("b", "a"): table("fs" * 200)})
    deal_suits_a_bot = cross_table({("a", "b"): table("fs" * 200), ("b", "a"): table("sf" * 200)})
    assert 0 < seat_decides["high"][0] - 0.5 < 0.01
    assert deal_suits_a_bot["high"][0] - 0.5 == pytest.approx(1.96 * 0.5 / 20, rel=0.01)


def test_ratings_match_a_logistic_regression_clustered_by_deal():
    n = 3000
    matches = round_robin(np.random.default_rng(1), n)
    design = np.repeat(
        [[(first == bot) - (second == bot) for bot in ("good", "fair")] for first, second in matches], n, 0
    )
    won = np.concatenate([games["winner"] == "first" for games in matches.values()])
    fit = sm.Logit(won, design).fit(disp=0, cov_type="cluster", cov_kwds={"groups": np.tile(np.arange(n), 6)})
    found = ratings(matches, "weak")
    assert found["bot"].tolist() == ["good", "fair", "weak"]
    expected = np.vstack([np.column_stack([fit.params, fit.conf_int()]) * 400 / math.log(10), [0, 0, 0]])
    assert found[["rating", "low", "high"]].to_numpy() == pytest.approx(expected, abs=0.5)


def test_ratings_and_scores_cover_the_truth():
    rng = np.random.default_rng(2)
    covered = []
    for _ in range(120):
        matches = round_robin(rng, 200)
        rating, score = row(ratings(matches, "weak"), bot="good"), cross_table(matches).iloc[0]
        true_score = special.expit(-150 * math.log(10) / 400)
        covered.append([rating["low"] <= 400 <= rating["high"], score["low"] <= true_score <= score["high"]])
    assert np.mean(covered, axis=0) == pytest.approx([0.95, 0.95], abs=0.045)


@pytest.mark.parametrize("n", [1, 1000])
def test_a_clean_sweep_bounds_a_rating_on_one_side_only(n):
    matches = {(a, b): table(("f" if a > b else "s") * n) for a, b in permutations("abcd", 2)}
    found = ratings(matches, "b")
    assert found["bot"].tolist() == list("dcba")
    assert np.isfinite(found["rating"]).all()
    assert np.isinf(found["high"]).tolist() == [True, True, False, False]
    assert np.isinf(found["low"]).tolist() == [False, False, False, True]
    assert (found["low"] < found["rating"])[:2].all()


def test_a_point_taken_through_a_third_bot_bounds_a_sweep():
    matches = {pair: table("ffss") for pair in permutations("abc", 2)}
    matches |= {("a", "c"): table("ssss"), ("c", "a"): table("ffff")}
    assert np.isfinite(ratings(matches, "a")[["low", "high"]]).all(axis=None)


def test_an_unbounded_end_is_a_blank_cell(tmp_path):
    matches = {(a, b): table(("f" if a > b else "s") * 9) for a, b in permutations("abc", 2)}
    write_csv(tmp_path / "ratings.csv", [ratings(matches, "b")], decimal_comma=False)
    top, _, bottom = (line.split(",") for line in (tmp_path / "ratings.csv").read_text("utf-8").splitlines()[1:])
    assert (top[3], bottom[2]) == ("", "") and float(top[2]) < float(top[1])


def test_a_missing_seating_or_anchor_is_named():
    with pytest.raises(ValueError, match="both seats"):
        cross_table({("a", "b"): table("f")})
    with pytest.raises(ValueError, match="anchor 'c'"):
        ratings({("a", "b"): table("f"), ("b", "a"): table("f")}, "c")
