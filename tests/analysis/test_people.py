"""The statistics of playtests, on sheets made by bots."""

import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import sim
from sim.analysis.people import bot_fit, disagreement
from sim.analysis.people.figures import edges, mean_length, pace, people_estimates, seat_bound_player
from sim.config.bots import MISTAKE_LEVELS

COLUMNS = ["winner", "reason", "turns", "first_captures", "second_captures"]
KNOWN_SHARES = (0, 0.08, 0.25, 0.47, 1)  # three of them lie between the rungs


def sheet(**columns):
    return pd.DataFrame(columns).reindex(columns=[*COLUMNS, "minutes", "first", "second"])


def by_bots(share, games, seed):
    config = sim.load("retail", {"bots.sloppy": {"kind": "greedy", "mistakes": share}})
    return sim.simulate(config, games, seed, "sloppy", jobs=1)[COLUMNS].astype({"winner": object, "reason": object})


@pytest.fixture(scope="module")
def pools():
    return {share: by_bots(share, 2_000, seed=1) for share in {*MISTAKE_LEVELS, *KNOWN_SHARES}}


def drawn(pool, games, dice):
    return pool.iloc[dice.integers(len(pool), size=games)].reset_index(drop=True)


def fitted(people, pools, dice):
    rungs = [drawn(pools[share], 500, dice) for share in MISTAKE_LEVELS]
    return bot_fit.bot_fits([people], {"greedy": [rungs]})[0]


def test_each_figure_comes_from_the_games_that_have_its_cells():
    found = people_estimates(
        sheet(
            winner=["first", "first", "second", "draw"],
            turns=[20, None, 40, None],
            minutes=[10, 99, 30, None],
            first_captures=[5, 5, 2, 1],
            second_captures=[1, None, 5, 1],
        )
    )
    seen = {name: (found[name].value, found[name].n) for name in ("first_score", "turns", "margin", "seconds_per_turn")}
    assert seen == {"first_score": (0.625, 4), "turns": (30, 2), "margin": (3.5, 2), "seconds_per_turn": (40, 2)}
    wilson = stats.binomtest(2, 4).proportion_ci(method="wilson")
    assert (found["first_win_rate"].low, found["first_win_rate"].high) == pytest.approx(tuple(wilson))
    assert (found["wipeout_rate"].n, found["comeback_rate"].n) == (0, 0)
    assert "minutes" not in people_estimates(sheet(winner=["first"], turns=[20]))


@pytest.mark.slow
@pytest.mark.parametrize("games", [4, 10, 30])
def test_lengths_and_paces_of_a_few_games_are_covered(games, pools):
    dice, turns = np.random.default_rng(games), pools[0]["turns"].to_numpy(float)
    covered = []
    for _ in range(300):
        own = dice.choice(turns, games)
        length = mean_length(own)
        seconds = pace(pd.DataFrame({"turns": own, "minutes": own * dice.gamma(9, 30 / 9, games) / 60}))
        covered.append((length.low <= turns.mean() <= length.high, seconds.low <= 30 <= seconds.high))
    assert min(np.mean(covered, axis=0)) >= 0.92


@pytest.mark.slow
@pytest.mark.parametrize(("games", "widest"), [(12, 0.8), (60, 0.45), (1_000, 0.25)])
def test_known_shares_of_mistakes_are_fitted_within_their_intervals(games, widest, pools, monkeypatch):
    monkeypatch.setattr(bot_fit, "_MOCK_SHEETS", 300)
    dice, found = np.random.default_rng(games), []
    for share in KNOWN_SHARES * 12:
        people = drawn(pools[share], games, dice)
        people[["first_captures", "second_captures"]] = people[COLUMNS[3:]].where(people.index.to_series() % 4 > 0)
        fit = fitted(people, pools, dice)
        found.append((fit.mistakes.low <= share <= fit.mistakes.high, fit.fits, 2 * fit.mistakes.half_width))
    coverage, fits, width = np.mean(found, axis=0)
    assert coverage >= 0.93
    assert fits >= 0.95
    assert width < widest


@pytest.mark.slow
@pytest.mark.parametrize("games", [20, 2_000])
def test_winners_alone_cannot_tell_shares_apart(games, pools):
    dice = np.random.default_rng(1)
    fit = fitted(sheet(winner=drawn(pools[0.25], games, dice)["winner"]), pools, dice).mistakes
    assert (math.isnan(fit.value), fit.low, fit.high) == (True, 0, 1)


@pytest.mark.slow
def test_no_bot_fits_a_sheet_that_counts_rounds_for_turns(pools):
    dice = np.random.default_rng(1)
    people = drawn(pools[0.08], 30, dice)
    assert fitted(people, pools, dice).fits
    assert not fitted(people.assign(turns=people["turns"] // 2), pools, dice).fits


def test_the_permutation_test_is_fishers_for_a_rate():
    ours, theirs = np.repeat([1, 0], [4, 8]), np.repeat([1, 0], [50, 450])
    exact = stats.fisher_exact([[4, 8], [50, 450]], alternative="greater").pvalue
    assert disagreement.permutation_p(ours, theirs) == pytest.approx(2 * exact, rel=0.1)
    assert disagreement.permutation_p(ours, theirs, slack=0.2) > 0.5


@pytest.mark.slow
def test_few_sheets_of_the_same_bot_disagree_anywhere_and_a_planted_difference_is_found(pools, monkeypatch):
    monkeypatch.setattr(disagreement, "_SHUFFLES", 1_000)
    dice, pool = np.random.default_rng(1), pools[0.08]

    def verdicts(change):
        tables = {name: (change(drawn(pool, 15, dice)), drawn(pool, 300, dice)) for name in "ab"}
        return {(each.metric, each.verdict) for each in disagreement.disagreements(tables) if each.p_adjusted < 0.05}

    assert np.mean([bool(verdicts(lambda games: games)) for _ in range(80)]) <= 0.075
    assert ("turns", "higher") in verdicts(lambda games: games.assign(turns=games["turns"] * 2))


def test_an_edge_must_survive_the_number_of_variants():
    nine_of_ten, even = sheet(winner=["second"] * 9 + ["first"]), sheet(winner=["first", "second", "draw"])
    assert edges([nine_of_ten]) == ["second"]  # p = 22 / 1024
    assert edges([nine_of_ten, even, even]) == [None] * 3


def test_a_strong_player_who_mostly_had_one_seat_is_named():
    seats = {"first": ["bot a"] * 8 + ["bot b"] * 2, "second": ["bot b"] * 8 + ["BOT A"] * 2}
    assert seat_bound_player(sheet(winner=["first"] * 7 + ["second"] * 3, **seats)) == ("bot a", "first", 8, 10, 0.9)
    swapping = {"first": ["bot a", "bot b"] * 5, "second": ["bot b", "bot a"] * 5}
    assert seat_bound_player(sheet(winner=["first", "second"] * 5, **swapping)) is None
    assert seat_bound_player(sheet(winner=["first"] * 10)) is None
