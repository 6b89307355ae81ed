"""Intervals for club games must cover the figure of all possible members, whichever few the club has."""

import math

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats

from sim.analysis.average_effects import main_effects
from sim.analysis.columns import Columns
from sim.analysis.comparison import compare
from sim.analysis.fairness import fairness
from sim.analysis.goals import Goal, fair_goal, refuse_learned
from sim.analysis.metrics import METRICS
from sim.analysis.ranking import rank
from sim.analysis.ratings import cross_table, ratings
from sim.analysis.stats.paired import difference
from sim.analysis.stats.sample import sample_of
from sim.analysis.summary import estimate, estimates, summarize
from sim.config import ConfigError
from tests.analysis.synthetic import club_table, covers, dice, lean, play, row, seats

N = 56 * 40
SEATING = seats(N)


def played(rng, leaning, score=0.5, longer=0.0, seating=SEATING, luck=None):
    """`leaning` moves the score, and the length by 50 times as much."""
    luck = rng.random((2, len(seating[0]))) if luck is None else luck
    turns = np.rint(40 + longer + 50 * leaning + 8 * special.ndtri(luck[1])).clip(1).astype(int)
    return club_table(luck[0] > score + leaning, seating, turns=turns)


def without_members(games):
    return games.drop(columns=["first_member", "second_member"])


def exact(scores, n=5600):
    """Games in which each member leans by just so much, with no luck at all."""
    first, second = seats(n)
    chance = (np.take(scores, first) + np.take(scores, second)) / 2
    return club_table((np.arange(n) // 56 + 0.5) / (n // 56) > chance, (first, second))


def test_with_endless_games_the_interval_is_students_over_the_members():
    scores = [0.42, 0.46, 0.48, 0.5, 0.52, 0.52, 0.56, 0.62]
    found = estimate(exact(scores, 56 * 5000), "first_score")
    reference = stats.ttest_1samp(scores, 0).confidence_interval()
    assert (found.low, found.high) == pytest.approx(reference, abs=2e-4)
    assert 0.9 * found.half_width < found.floor < found.half_width


@pytest.mark.slow
@pytest.mark.parametrize(("members", "spread", "most"), [(8, 0, 0.995), (8, 0.04, 0.98), (6, 0.1, 0.98)])
def test_summaries_cover_the_truth(members, spread, most):
    rng, seating = np.random.default_rng(1), seats(N, members)
    truths = {"first_score": 0.55, "first_win_rate": 0.55, "turns": 40, "turns_p50": 40}
    tables = [played(rng, lean(rng, spread, seating, members), 0.55, seating=seating) for _ in range(300)]
    found = [estimates(games, truths) for games in tables]
    for name, truth in truths.items():
        coverage = np.mean([covers(each[name], truth) for each in found])
        assert 0.915 <= coverage <= (1 if name == "turns_p50" else most), name
    if spread:
        assert np.mean([covers(estimate(without_members(games), "first_score"), 0.55) for games in tables[:60]]) < 0.9


@pytest.mark.parametrize("n", [1, 2, 7, 30, 500])
def test_members_never_narrow_an_interval(n):
    rng = np.random.default_rng(n)
    first, second = seats(n)
    plain, other = play(dice(rng, n)), play(dice(rng, n), "other")
    club, other_club = (games.assign(first_member=first, second_member=second) for games in (plain, other))
    for before, after in [(summarize(plain), summarize(club)), (compare(plain, other), compare(club, other_club))]:
        assert not (after["low"] > before["low"]).any() and not (after["high"] < before["high"]).any()
        assert after["low"].isna().equals(before["low"].isna())


@pytest.mark.parametrize("nobody", [-1, pd.NA])
def test_nothing_changes_for_games_without_members(nobody):
    rng = np.random.default_rng(2)
    plain, other = play(dice(rng, 200)), play(dice(rng, 200), "other")
    marked, other_marked = (games.assign(first_member=nobody, second_member=nobody) for games in (plain, other))
    pd.testing.assert_frame_equal(summarize(marked), summarize(plain))
    pd.testing.assert_frame_equal(compare(marked, other_marked), compare(plain, other))


@pytest.mark.slow
@pytest.mark.parametrize("ensemble", ["shared", "separate", "another size", "one side only"])
def test_differences_cover_the_truth(ensemble):
    rng, results = np.random.default_rng(3), []
    for _ in range(200):
        luck, leaning = rng.random((2, N)), lean(rng, 0.05, SEATING)
        seating = seats(N, 6) if ensemble == "another size" else SEATING
        other_leaning = {"shared": leaning + lean(rng, 0.03, SEATING), "one side only": 0}.get(ensemble)
        if other_leaning is None:
            other_leaning = lean(rng, 0.05, seating)
        other_luck = np.where(rng.random(N) < 0.5, luck, rng.random((2, N)))
        other = played(rng, other_leaning, 0.53, 2, seating, other_luck)
        sides = (
            Columns(without_members(other) if ensemble == "one side only" else other),
            Columns(played(rng, leaning, luck=luck)),
        )
        results.append(
            [
                covers(difference(*(sample_of(side, METRICS[name]) for side in sides)).change, truth)
                for name, truth in {"first_score": 0.03, "first_win_rate": 0.03, "turns": 2, "turns_p50": 2}.items()
            ]
        )
    coverage = np.mean(results, axis=0)
    assert (coverage >= 0.91).all() and (coverage[:3] <= 0.985).all()


def test_shared_leanings_cancel_in_a_comparison():
    scores = np.array([0.3, 0.4, 0.4, 0.5, 0.5, 0.6, 0.6, 0.7])
    assert row(compare(exact(scores), exact(scores + 0.05)), metric="first_score")["verdict"] == "higher"
    unrelated = row(compare(exact(scores), exact(scores[::-1] + 0.05)), metric="first_score")
    assert (unrelated["verdict"], unrelated["obstacle"]) == ("undecided", "members")
    assert pd.isna(unrelated["games_needed"])


@pytest.mark.slow
def test_effects_and_ranking_raise_no_false_alarms_when_members_react_differently():
    rng, settings = np.random.default_rng(4), pd.DataFrame({"a": [0, 1]}, index=["off", "on"])
    covered, alarms, dropped = [], [], []
    for _ in range(150):
        tables = {name: played(rng, lean(rng, 0.06, SEATING), 0.65) for name in settings.index}
        effect = row(main_effects(settings, tables.__getitem__, ["first_score"]), level=1)
        covered.append(effect["effect_low"] <= 0 <= effect["effect_high"])
        alarms.append(effect["verdict"] in ("higher", "lower"))
        dropped.append(not rank(list(tables), tables.__getitem__, [fair_goal()])["tied_with_best"].all())
    assert 0.91 <= np.mean(covered) <= 0.985
    assert alarms == [not each for each in covered]
    assert np.mean(dropped) <= 0.15  # one-sided at 5%, for whichever of the two came second


@pytest.mark.slow
def test_ratings_and_cross_table_cover_the_truth():
    rng, covered = np.random.default_rng(5), []
    n, nobody = 800, np.full(800, -1)
    first, second = seats(n)
    for _ in range(200):
        strength = 0.7 + 0.06 * rng.normal(size=8)
        luck = rng.random(n)
        matches = {
            ("club", "other"): club_table(luck > strength[first], (first, nobody)),
            ("other", "club"): club_table(luck < strength[second], (nobody, second)),
        }
        score, rating = row(cross_table(matches), bot="club"), row(ratings(matches, "other"), bot="club")
        true_rating = 400 * math.log10(0.7 / 0.3)
        covered.append([score["low"] <= 0.7 <= score["high"], rating["low"] <= true_rating <= rating["high"]])
    assert np.mean(covered, axis=0) == pytest.approx([0.95, 0.95], abs=0.04)


def test_more_games_cannot_settle_what_the_members_disagree_on():
    games = exact([0.3, 0.4, 0.4, 0.5, 0.5, 0.6, 0.6, 0.7])
    found = fairness(games)
    assert (found.verdict, found.members_differ, found.games_needed) == ("undecided", True, None)
    assert fair_goal().obstacle(found.score) == "members"
    assert Goal("first_score", 0.2, 0.8).obstacle(found.score) is None
    assert fairness(without_members(games)).verdict == "fair"


def test_games_needed_allow_for_the_part_that_does_not_shrink():
    scores, tolerance = [0.46, 0.46, 0.48, 0.5, 0.5, 0.52, 0.54, 0.54], 0.0275
    found = fairness(exact(scores, 56 * 1000), tolerance=0.0262)
    assert found.verdict == "undecided" and 0 < found.score.floor < found.score.half_width
    assert found.games_needed > 1.05 * found.score.n * (found.score.half_width / 0.0262) ** 2
    assert fairness(exact(scores, 56 * 1000), tolerance).verdict == "fair"


def test_luck_alone_seldom_makes_a_precision_look_out_of_reach():
    rng, seating = np.random.default_rng(7), seats(250)
    floors = [estimate(played(rng, 0, seating=seating), "first_score").floor for _ in range(200)]
    assert np.count_nonzero(floors) <= 6


def test_a_goal_that_needs_a_learned_bot_is_refused_for_others():
    refuse_learned([fair_goal()], ["tactician"])
    with pytest.raises(ConfigError, match=r"drama=10\.\. needs a learned bot.*of tactician have none.*club or master"):
        refuse_learned([fair_goal(), Goal("drama", 10, None)], ["tactician", "tactician"])
