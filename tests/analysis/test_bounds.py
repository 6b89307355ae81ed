import random

import numpy as np
import pandas as pd
import pytest

import sim
from sim.analysis.columns import Columns
from sim.analysis.metrics import METRICS
from sim.analysis.summary import estimate
from sim.config.ceilings import ceilings
from tests.analysis.synthetic import row, table
from tests.variants import composed_variant, invented_variant, plain_variant


def under(games, **overrides):
    games.attrs["ceilings"] = ceilings(sim.load("base", overrides=overrides))
    return games


def test_the_ceilings_of_base_follow_from_its_rules():
    config = sim.load("base")
    assert ceilings(config) == {
        "turns": config.win.turn_limit,
        "captures": 5,
        "lead_changes": 5,
        "step_options": 12 * 36,
        "tokens_drawn": sum(config.tokens.values()),
        **{f"tokens.{name}": count for name, count in config.tokens.items() if count},
        "births": 2 * (12 - 3),
        "growths": 2 * 12 * 2,
        "rule_wins": 0,
        "quiet_endings": 0,
    }


@pytest.mark.parametrize(
    ("overrides", "lifted"),
    [
        ({"rules.empty_pile": "reshuffle"}, "tokens_drawn"),
        ({"rules.lost_figures": "return"}, "births"),
        ({"win.quiet_turns": 9}, "quiet_endings"),
        ({"house_rules.x": {"when": "step", "do": ["win"]}}, "rule_wins"),
        ({"house_rules.x": {"when": "step", "do": ["shrink"]}}, "growths"),
        ({"house_rules.x": {"when": "step", "do": ["lose_score"]}}, "lead_changes"),
    ],
)
def test_a_rule_lifts_its_ceiling(overrides, lifted):
    assert lifted not in ceilings(sim.load("base", overrides=overrides))


@pytest.mark.slow
@pytest.mark.parametrize("draw", [plain_variant, invented_variant, composed_variant])
def test_no_game_of_a_random_variant_passes_a_ceiling(draw):
    for seed in range(20):
        config = draw(random.Random(seed))
        games = Columns(sim.simulate(config, 30, bots="random", jobs=1))
        assert games.ceilings == ceilings(config)
        for metric in METRICS.values():
            if metric.ceiling in games.ceilings and not metric.learned:
                counted = 1 if metric.per is None else metric.per(games)
                most = games.ceilings[metric.ceiling] * counted
                assert (np.abs(metric.values(games)) * (counted != 0) <= most).all(), (seed, metric.name)


def test_few_games_keep_their_intervals_within_the_rules():
    few = {"turns": [12, 25, 38, 39], "first_captures": [5, 5, 5, 0], "second_captures": [0, 0, 4, 5]}
    games = under(table("fffs", **few), **{"win.turn_limit": 40})
    summary = sim.summarize(games)
    assert [row(summary, metric=name)["high"] for name in ("turns", "turns_p90", "margin", "quiet_rate")] == [
        40,
        40,
        5,
        0,
    ]
    compared = sim.compare(games, under(table("fffs", turns=[9, 1, 2, 9]), **{"win.turn_limit": 10}))
    assert row(compared, metric="turns_p90")[["low", "high"]].tolist() == [1 - 40, 10 - 1]
    assert row(compared, metric="quiet_rate")[["low", "high", "p_adjusted", "verdict"]].tolist() == [0, 0, 1, "same"]


def test_a_table_without_its_rules_learns_the_limit_from_a_game_that_reached_it():
    games = table("fsfd", turns=[12, 25, 38, 40], reason=["captures"] * 3 + ["turn_limit"])
    assert estimate(games, "turns").high == 40


def test_a_ceiling_that_the_games_break_is_not_theirs():
    short = under(table("fs", turns=[9, 10]), **{"win.turn_limit": 10})
    edited = short.assign(turns=pd.Series([9, 11]))
    assert estimate(short, "turns").high == 10 and estimate(edited, "turns").high > 11
