"""Deals played by a club whose members each have their own view of each deal."""

from itertools import permutations

import numpy as np
import pytest

from sim.analysis.deals.scores import deal_scores, predicted_scores, spread, tile_effects
from tests.analysis.synthetic import club_table, covers, seats

LAYOUTS = [f"{a}@0 {b}@0/{c}@0 {d}@0" for a, b, c, d in permutations("abcde", 4)]


def screen(rng, deals, each, between=0.0, on_a_deal=0.0, overall=0.0, on_a_tile=0.0):
    """The games, and each deal's true score. The arguments are standard deviations."""
    layouts = np.array(LAYOUTS)[rng.permutation(len(LAYOUTS))[:deals]]
    truth = 0.5 + between * rng.normal(size=deals)
    leanings = on_a_deal * rng.normal(size=(deals, 8)) + overall * rng.normal(size=8)
    tiles = np.array([["abcde".index(layout[at]) for at in (0, 4, 8, 12)] for layout in layouts])
    leanings += on_a_tile * rng.normal(size=(4, 5, 8))[np.arange(4), tiles].sum(axis=1)
    deal = np.repeat(np.arange(deals), each)
    first, second = seats(deals * each)
    chance = truth[deal] + (leanings[deal, first] + leanings[deal, second]) / 2
    return club_table(rng.random(len(deal)) > chance, (first, second), layout=layouts[deal]), truth


def without_members(games):
    return games.drop(columns=["first_member", "second_member"])


@pytest.mark.slow
@pytest.mark.parametrize(("deals", "each", "overall"), [(30, 560, 0), (30, 560, 0.06), (120, 20, 0.03), (3, 560, 0.03)])
def test_deal_scores_cover_the_truth(deals, each, overall):
    rng, covered = np.random.default_rng(1), []
    for _ in range(40 if deals > 3 else 150):
        games, truth = screen(rng, deals, each, 0.04, 0.1, overall)
        found = deal_scores(games)
        covered += ((found["low"] <= truth) & (truth <= found["high"])).tolist()
    assert 0.93 <= np.mean(covered) <= 0.98


@pytest.mark.slow
@pytest.mark.parametrize(("deals", "each", "between"), [(30, 280, 0), (30, 280, 0.05), (120, 20, 0.05), (120, 4, 0.05)])
def test_the_spread_leaves_out_what_single_members_make_of_a_deal(deals, each, between):
    rng = np.random.default_rng(2)
    tables = [screen(rng, deals, each, between, 0.12, 0.04)[0] for _ in range(100)]
    found = [spread(games) for games in tables]
    assert np.mean([covers(one.sd, between) for one in found]) >= 0.91
    if each > 100:
        assert np.sqrt(np.mean([one.sd.value**2 for one in found])) == pytest.approx(
            between, abs=0.003 if between else 0.02
        )
        assert np.mean([covers(spread(without_members(games)).sd, between) for games in tables[:20]]) < 0.7


@pytest.mark.slow
def test_tile_effects_cover_members_who_favour_a_tile():
    rng, covered, plainly = np.random.default_rng(3), [], []
    for _ in range(30):
        games, _ = screen(rng, 120, 112, on_a_deal=0.03, on_a_tile=0.04)
        for results, table in ((covered, games), (plainly, without_members(games))):
            found = tile_effects(table, every_deal=True)
            results += ((found["low"] <= 0) & (found["high"] >= 0)).tolist()
    assert 0.92 <= np.mean(covered) <= 0.985 and np.mean(plainly) < 0.85


@pytest.mark.parametrize(("deals", "each"), [(1, 1), (1, 100), (2, 1), (2, 2), (5, 3), (40, 8)])
def test_members_never_narrow_a_deals_interval(deals, each):
    games, _ = screen(np.random.default_rng(4), deals, each, 0.1, 0.1)
    club, plain = deal_scores(games), deal_scores(without_members(games))
    assert (club["low"] <= plain["low"] + 1e-12).all() and (club["high"] >= plain["high"] - 1e-12).all()
    assert predicted_scores(games).between(0, 1).all() and tile_effects(games)["p_adjusted"].notna().all()
    assert np.isnan(spread(games).p) == np.isnan(spread(without_members(games)).p)
