from itertools import permutations, product

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from sim.analysis.deals.scores import deal_scores, predicted_scores, spread, tile_effects
from tests.analysis.synthetic import covers, row, table

DEALS = [
    "{}@{} {}@{}/{}@{} {}@0".format(*[part for pair in zip(tiles, turns, strict=False) for part in pair], tiles[3])
    for tiles in permutations(["blue", "red", "yellow", "green"])
    for turns in product([0, 90, 180, 270], repeat=3)
]


def dealt(rng, scores, games, layouts=DEALS):
    deal = np.repeat(np.arange(len(scores)), games)
    return table(rng.random(len(deal)) > np.asarray(scores)[deal], layout=pd.Categorical.from_codes(deal, layouts))


def test_deal_scores():
    found = deal_scores(table("ffsdf", layout=["b@0", "a@0", "b@0", "a@0", "b@0"]))
    assert found[["layout", "first_score", "n"]].to_numpy().tolist() == [["b@0", 2 / 3, 3], ["a@0", 0.75, 2]]
    assert found.loc[0, ["low", "high"]].tolist() == pytest.approx(proportion_confint(2, 3, method="agresti_coull"))


def test_spread_matches_the_textbook_analysis_of_variance():
    rng = np.random.default_rng(1)
    games = dealt(rng, rng.uniform(0.2, 0.8, 40), 15)
    results = (games["winner"] == "first").to_numpy(float).reshape(40, 15)
    reference = stats.f_oneway(*results)
    ratios = reference.statistic / np.array([1, *stats.f.ppf([0.975, 0.025], 39, 560)])
    found = spread(games)
    assert found.p == pytest.approx(reference.pvalue)
    assert [found.share.value, found.share.low, found.share.high] == pytest.approx((ratios - 1) / (ratios + 14))
    assert found.sd.value**2 == pytest.approx(results.var(axis=1, ddof=1).mean() * (reference.statistic - 1) / 15)


@pytest.mark.parametrize("sd", [0, 0.1])
def test_spread_covers_the_truth_with_unequal_counts(sd):
    rng = np.random.default_rng(2)
    found = [spread(dealt(rng, rng.normal(0.5, sd, 100), rng.integers(1, 30, 100))) for _ in range(200)]
    assert np.mean([covers(each.sd, sd) for each in found]) >= 0.92
    assert min(each.sd.high for each in found) > 0
    assert np.mean([each.p < 0.05 for each in found]) == pytest.approx(0.9 if sd else 0.05, abs=0.1 if sd else 0.04)


def test_two_deals_settle_the_spread_only_if_there_are_no_others():
    games = dealt(np.random.default_rng(3), [0.3, 0.7], 2000, ["a@0 b@0", "b@0 a@0"])
    whole = spread(games, every_deal=True).sd
    assert covers(whole, 0.2) and whole.half_width < 0.02
    assert spread(games).sd.high == 0.5
    found = tile_effects(games, every_deal=True)
    assert found["degrees"].isna().all() and (found["p_adjusted"] < 1e-6).all()
    assert row(found, tile="b", column=0)["effect"] == pytest.approx(0.2, abs=0.02)
    assert (tile_effects(games)["p_adjusted"] > 0.05).all()


def test_one_deal_has_no_spread_and_no_tile_effects():
    games = table("ffsd", layout="a@0 b@90")
    assert (spread(games).sd.high, spread(games).p) == (0, 1)
    assert tile_effects(games).empty
    assert predicted_scores(games).to_dict() == {"a@0 b@90": 0.625}


def test_one_game_a_deal_cannot_tell_deal_from_luck():
    games = table("fsf", layout=DEALS[:3])
    assert np.isnan([spread(games).sd.value, spread(games).p]).all()
    assert predicted_scores(games).between(0.6, 0.7).all()


@pytest.mark.parametrize("winners", ["dddd", "ffff", "ffss"])
def test_one_sided_deals_give_finite_figures(winners):
    games = table(winners, layout=[DEALS[0], DEALS[0], DEALS[-1], DEALS[-1]])
    found = tile_effects(games)
    assert 0 <= spread(games).sd.low < spread(games).sd.high <= 0.5
    assert ((found["low"] <= found["effect"]) & (found["effect"] <= found["high"])).all()
    assert predicted_scores(games).between(0, 1).all()


def test_a_planted_tile_is_found_in_its_place_and_turn():
    scores = [0.5 + 0.16 * ("red@90/" in deal) for deal in DEALS]
    found = tile_effects(dealt(np.random.default_rng(4), scores, 15))
    top = found.loc[found["p_adjusted"].idxmin()]
    assert top[["tile", "row", "column", "degrees", "n"]].tolist() == ["red", 0, 1, 90, len(DEALS) * 15 // 16]
    assert top["low"] < 0.15 < top["high"]
    any_turn = row(found[found["degrees"].isna()], tile="red", row=0, column=1)
    assert any_turn["low"] < 0.03 < any_turn["high"]


@pytest.mark.parametrize(("mean", "sd"), [(0.5, 0.15), (0.95, 0)])
def test_tiles_that_do_nothing_raise_few_alarms(mean, sd):
    rng = np.random.default_rng(5)
    runs = 50
    samples = [rng.choice(DEALS, 40, replace=False) for _ in range(runs)]
    found = [tile_effects(dealt(rng, rng.normal(mean, sd, 40), 15, layouts)) for layouts in samples]
    assert sum((each["p_adjusted"] < 0.05).any() for each in found) <= stats.binom.ppf(0.975, runs, 0.05)
    assert 0.93 <= np.mean([((each["low"] <= 0) & (each["high"] >= 0)).mean() for each in found]) <= 0.99


@pytest.mark.parametrize(("from_tiles", "own"), [(0.1, 0), (0.1, 0.05), (0, 0.1)])
def test_predictions_come_near_the_best_possible(from_tiles, own):
    rng = np.random.default_rng(6)
    signs = np.array([("red@90" in deal) - ("blue@0" in deal.split("/")[0]) for deal in DEALS])
    truth = 0.5 + from_tiles * signs + rng.normal(0, own, len(DEALS))
    error = predicted_scores(dealt(rng, truth, 15))[DEALS] - truth
    noise = 0.25 / 15
    knowing_the_tile_effects = np.sqrt(own**2 * noise / (own**2 + noise))
    assert np.sqrt(np.mean(error**2)) < np.hypot(knowing_the_tile_effects, 0.03)
