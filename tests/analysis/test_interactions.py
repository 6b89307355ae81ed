"""Interactions, on games whose true values are known."""

import numpy as np
import pytest

from sim.analysis.interactions import interactions
from sim.config.modules import ModulePair
from tests.analysis.synthetic import club_table, covers, dice, lean, play, seats

PAIRS = [ModulePair(one + other, one, other) for one, other in ("ab", "ac", "bc")]
NAMES = ("base", "a", "b", "c", "ab", "ac", "bc")


def study(rng, n, redrawn=1.0, **excess):
    """Each module adds 2 turns and 1 point."""
    luck, tables = dice(rng, n), {}
    for name in NAMES:
        count = len(name) * (name != "base")
        own = dice(rng, n, luck, redrawn)
        tables[name] = play(own, name, score=0.5 + 0.01 * count, longer=2 * count + excess.get(name, 0))
    return {(each.pair.both, each.metric): each for each in interactions("base", PAIRS, tables.__getitem__)}


def test_more_and_less_than_the_sum_are_named_with_their_size():
    found = study(np.random.default_rng(1), 4000, ab=5, ac=-3)
    assert {key: each.reading for key, each in found.items() if each.is_clear} == {
        ("ab", "turns"): "more",
        ("ac", "turns"): "less",
    }
    planted = found["ab", "turns"]
    assert covers(planted.excess, 5)
    assert (planted.added_up, planted.together) == pytest.approx((4, 9), abs=0.7)


def test_games_that_go_alike_narrow_the_interval():
    paired, apart = (study(np.random.default_rng(2), 2000, share)["ab", "first_score"] for share in (0.1, 1))
    assert paired.excess.half_width < 0.6 * apart.excess.half_width


def test_pairs_that_add_up_are_seldom_named_however_many_are_tried():
    rng = np.random.default_rng(3)
    studies = [study(rng, 300).values() for _ in range(60)]
    outside = sum(any(each.excess.outside(0, 0) for each in found) for found in studies)
    assert sum(any(each.is_clear for each in found) for found in studies) <= 6 < outside


def test_intervals_cover_the_members_of_four_separate_clubs():
    rng, seating, covered = np.random.default_rng(4), seats(5600), 0
    for _ in range(40):
        tables = {name: club_table(rng.random(5600) > 0.5 + lean(rng, 0.05, seating), seating) for name in NAMES[:5]}
        covered += covers(interactions("base", PAIRS[:1], tables.__getitem__)[0].excess, 0)
    assert covered >= 35  # about 27 for the luck of the games alone
