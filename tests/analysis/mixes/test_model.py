"""The model of a metric over piles, on surfaces whose true values are known."""

import itertools

import numpy as np
import pytest

from sim.analysis.metrics import METRICS
from sim.analysis.mixes.geometry import Coordinates, spread_out
from sim.analysis.mixes.model import PileModel, Readings
from sim.analysis.mixes.swaps import one_for_each_kind, swaps

KINDS = ["a", "b", "c", "d"]
PILES = np.array([pile for pile in itertools.product(range(9), repeat=4) if sum(pile) == 8])
COORDINATES = Coordinates.for_piles(PILES)
EVEN = np.array([2, 2, 2, 2])
SOME = spread_out(COORDINATES.of(PILES), 80, first=0)


def fitted(metric, truth, games=400, rows=SOME, deviation=10):
    random, truth, counts = np.random.default_rng(1), truth[rows], np.full(len(rows), games)
    if METRICS[metric].is_rate:
        values, variances = random.binomial(games, truth) / games, truth * (1 - truth)
    else:
        values, variances = random.normal(truth, deviation / games**0.5), np.full(len(rows), deviation**2)
    return PileModel(METRICS[metric], Readings(PILES[rows], values, variances, counts), COORDINATES)


def covered(found, truth):
    return np.mean((found.low <= truth) & (truth <= found.high))


def test_pooled_piles_are_surer_than_each_by_itself_even_those_never_played():
    truth = 0.4 + 0.02 * PILES[:, 0]
    found = fitted("first_score", truth).predict(PILES)
    assert np.sqrt(np.mean((found.value - truth) ** 2)) < 0.5 * 0.5 / 400**0.5
    assert covered(found, truth) > 0.9


def test_a_sharp_corner_is_followed_where_a_quadratic_misses_it():
    truth = 25 + 45 * (PILES[:, 1] / 8) ** 6
    found, corner = fitted("turns", truth).predict(PILES), PILES[:, 1].argmax()
    quadratic = np.polyval(np.polyfit(PILES[:, 1], truth, 2), 8)
    assert abs(found.value[corner] - 70) < 1.5 < 10 < abs(quadratic - 70)
    assert covered(found, truth) > 0.9


def test_what_no_smooth_model_can_follow_widens_the_intervals():
    truth = 0.5 + 0.06 * np.random.default_rng(2).standard_normal(len(PILES))
    model = fitted("wipeout_rate", truth, games=4000)
    unseen = np.setdiff1d(np.arange(len(PILES)), SOME)
    assert covered(model.predict(PILES[unseen]), truth[unseen]) > 0.88
    assert model.held_out.typical_miss > 5 * model.held_out.typical_luck


def test_what_never_happened_may_still_happen():
    found = fitted("draw_rate", np.zeros(len(PILES))).predict(PILES)
    assert (found.value == 0).all() and (found.low == 0).all()
    assert (found.high > 0.001).all() and (found.high < 0.01).all()


def test_other_players_error_adds_in_squares():
    model = fitted("first_score", np.full(len(PILES), 0.5))
    before, after = (each.predict(PILES).error for each in (model, model.with_players_error(0.04)))
    assert np.sqrt(after**2 - before**2) == pytest.approx(0.04 * 0.5, rel=0.02)


def test_swaps_find_each_kinds_part_and_name_no_other():
    models = [fitted("first_score", 0.4 + 0.03 * PILES[:, 2]), fitted("turns", 30 - 1.0 * PILES[:, 0])]
    found = {(swap.more, swap.fewer): swap for swap in swaps(models, KINDS, PILES, EVEN)}
    assert set(found) == set(itertools.permutations(KINDS, 2))
    assert found["c", "a"].changes["first_score"].value == pytest.approx(0.03, abs=0.004)
    assert found["a", "c"].changes["turns"].value == pytest.approx(-1, abs=0.15)
    assert found["b", "d"].clear == []
    leading = one_for_each_kind(list(found.values()), held=["a", "b", "c"])
    assert [(swap.more, swap.fewer, swap.clear) for swap in leading] == [
        ("c", "b", ["first_score"]),
        ("a", "b", ["turns"]),
        ("d", "b", []),
    ]


def test_where_sizes_differ_a_token_can_simply_be_added():
    piles = np.arange(1, 9)[:, None]
    readings = Readings(piles, 20 + 2.0 * piles[:, 0], np.full(8, 100.0), np.full(8, 10_000))
    model = PileModel(METRICS["turns"], readings, Coordinates.for_piles(piles))
    (swap,) = swaps([model], ["a"], piles, piles[3])
    assert (swap.fewer, swap.changes["turns"].value) == (None, pytest.approx(2, abs=0.1))
