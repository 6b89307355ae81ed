from itertools import permutations

import numpy as np
import pandas as pd
import pytest

from sim.analysis.average_effects import main_effects
from sim.analysis.comparison import compare
from sim.analysis.deals.scores import deal_scores, spread, tile_effects
from sim.analysis.fairness import fairness
from sim.analysis.goals import Goal, fair_goal
from sim.analysis.ranking import rank
from sim.analysis.ratings import cross_table, ratings
from sim.analysis.summary import estimate, summarize
from tests.analysis.synthetic import table


def copies(distinct, n, variant="base"):
    which = np.arange(n) % distinct
    return table(which % 2, variant, fingerprint=which, layout="a@0", actions=70, step_options=400 + which)


@pytest.mark.parametrize(
    ("distinct", "n", "repeated"),
    [
        (1, 100, True),
        (1, 2, True),
        (4, 100, True),
        (256, 5000, True),
        (1, 1, False),
        (90, 100, False),
        (1000, 9000, False),
    ],
)
def test_games_are_repeated_when_most_are_copies_of_few(distinct, n, repeated):
    found = fairness(copies(distinct, n))
    assert (found.obstacles, found.distinct_games) == ((("repeats",), distinct) if repeated else ((), None))
    assert (found.verdict == "no_verdict") == np.isnan(found.score.low) == repeated


def test_equal_rows_of_different_games_are_no_copies():
    assert fairness(copies(2, 100).assign(fingerprint=range(100))).obstacles == ()


@pytest.mark.parametrize(
    "old", [lambda games: games.drop(columns="fingerprint"), lambda games: games.assign(fingerprint=pd.NA)]
)
def test_without_fingerprints_rows_must_repeat_far_more(old):
    assert fairness(old(copies(4, 100))).distinct_games == 4
    assert fairness(old(copies(200, 5000))).obstacles == ()
    one_game_a_deal = copies(200, 5000).assign(layout=[f"{game % 200}@0" for game in range(5000)])
    assert fairness(old(one_game_a_deal)).distinct_games == 200


def test_summarize_warns_and_gives_no_interval():
    with pytest.warns(UserWarning, match="100 games of 'base' are repeated: they are copies of only 1,"):
        summary = summarize(copies(1, 100))
    assert summary[["low", "high"]].isna().all(axis=None)
    assert summary["value"][0] == 1


def test_nothing_is_settled_by_copies():
    tables = {"copies": copies(1, 500, "copies"), "varied": copies(500, 500)}
    for compared in (compare(*tables.values()), compare(*reversed(tables.values()))):
        assert set(zip(compared["verdict"], compared["obstacle"], strict=True)) == {("undecided", "repeats")}
        assert compared[["low", "high", "p_adjusted", "games_needed"]].isna().all(axis=None)
    settings = pd.DataFrame({"a": [1, 2]}, index=list(tables))
    assert main_effects(settings, tables.__getitem__, ["first_score"])["verdict"].tolist() == ["reference", "undecided"]
    goal, turns = Goal("turns", 20, 40), estimate(tables["copies"], "turns")
    assert (goal.status(turns), goal.obstacle(turns)) == ("undecided", "repeats")
    tables["copies"] = copies(2, 500)  # scores exactly a half
    assert rank(list(tables), tables.__getitem__, [fair_goal()])["variant"].tolist() == ["varied", "copies"]


def test_a_ladder_of_copies_has_no_intervals():
    matches = {pair: copies(2, 100) for pair in permutations("ab")}
    assert cross_table(matches)["low"].isna().all()
    assert ratings(matches, "a").set_index("bot")["high"].isna().to_dict() == {"a": False, "b": True}


def test_deals_that_always_go_the_same_way_have_no_intervals():
    layouts = [" ".join(f"{tile}@0" for tile in order) for order in permutations("abcdefg")][:1200]
    games = copies(1200, 4800).assign(layout=layouts * 4)
    assert deal_scores(games)["low"].isna().all() and tile_effects(games)["p_adjusted"].isna().all()
    assert np.isnan(spread(games).sd.value)
    assert deal_scores(games.assign(fingerprint=range(4800)))["low"].notna().all()
