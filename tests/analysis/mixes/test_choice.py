"""Which piles are played, and which are thought best."""

import itertools

import numpy as np
import pytest

from sim.analysis.goals import parse_goal
from sim.analysis.mixes.choice import best_first, expected_miss
from sim.analysis.mixes.geometry import Coordinates, spread_out, tokens_changed
from sim.analysis.mixes.model import Predictions

FAIR = parse_goal("first_score=48%..52%")


def predictions(values, error=0.005):
    values = np.array(values, float)
    return Predictions(values, values - 1.96 * error, values + 1.96 * error)


@pytest.mark.parametrize("value", [0.45, 0.5, 0.52])
def test_the_expected_miss_is_the_average_miss(value):
    drawn = np.random.default_rng(1).normal(value, 0.02, 20_000)
    assert expected_miss(FAIR, predictions([value], 0.02))[0] == pytest.approx(
        np.mean([FAIR.miss(each) for each in drawn]), abs=0.015
    )


def test_of_fair_piles_the_smallest_change_leads_and_unfair_ones_follow_by_their_miss():
    scores = {"first_score": predictions([0.56, 0.5, 0.51, 0.54])}
    assert best_first(scores, [FAIR], changed=np.array([0, 3, 2, 1])).tolist() == [2, 1, 3, 0]


def test_a_wish_is_not_bought_with_fairness():
    figures = {"first_score": predictions([0.5, 0.51, 0.55]), "turns": predictions([30, 25, 10])}
    changed = np.zeros(3, int)
    assert best_first(figures, [FAIR, parse_goal("turns=less")], changed).tolist() == [1, 0, 2]
    assert best_first(figures, [FAIR, parse_goal("turns=more")], changed).tolist() == [0, 1, 2]


def test_a_swap_changes_one_token_and_so_does_an_addition():
    piles = np.array([[2, 2], [3, 1], [3, 2], [0, 2], [5, 0]])
    assert tokens_changed(piles, np.array([2, 2])).tolist() == [0, 1, 1, 2, 3]


def test_the_corners_are_played_first_and_a_longer_list_begins_with_a_shorter():
    piles = np.array([pile for pile in itertools.product(range(7), repeat=3) if sum(pile) == 6])
    points, middle = Coordinates.for_piles(piles).of(piles), piles.tolist().index([2, 2, 2])
    few, every = spread_out(points, 4, middle), spread_out(points, 1000, middle)
    assert sorted(piles[few].tolist()) == [[0, 0, 6], [0, 6, 0], [2, 2, 2], [6, 0, 0]]
    assert every[:4] == few and sorted(every) == list(range(len(piles)))
