"""`deal_spread` in goals, comparisons and files."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import sim
from sim.analysis.deals.spread import spread_difference, spread_ratio
from sim.analysis.stats.estimate import Estimate

pytestmark = pytest.mark.usefixtures("without_page")

QUICK = {"bots": "greedy", "jobs": 1, "quiet": True, "out": "here"}
# Whoever has the plankton on their side grows first, so the deal matters; with two like tiles it cannot.
LOPSIDED = """
name: lopsided
board:
  tiles: {rich: ["...", "PPP", "..."], poor: ["...", "...", "..."]}
  layout: [[rich], [poor]]
  rotate: false
fish: {start: 2}
win: {captures: 1}
"""


@pytest.fixture(autouse=True)
def boards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("lopsided.yaml").write_text(LOPSIDED)
    Path("level.yaml").write_text('name: level\nextends: lopsided.yaml\nboard: {tiles: {poor: ["...", "PPP", "..."]}}')


def test_a_difference_adds_the_reaches_in_squares():
    change, p = spread_difference(Estimate(0.03, 0.0, 0.06, 50), Estimate(0.13, 0.09, 0.17, 60))
    assert (change.value, change.low, change.high) == pytest.approx((-0.1, -0.15, -0.05))
    assert p == pytest.approx(0.0000886, rel=0.01)  # twice as far from 0 as the interval reaches: z = 3.92


def test_at_the_ends_of_a_ratio_the_difference_just_reaches_zero():
    ours, theirs = Estimate(0.04, 0.028, 0.05, 50), Estimate(0.08, 0.07, 0.095, 50)
    ratio = spread_ratio(ours, theirs)
    for end, side in ((ratio.low, "low"), (ratio.high, "high")):
        scaled = Estimate(end * theirs.value, end * theirs.low, end * theirs.high, 50)
        assert getattr(spread_difference(ours, scaled)[0], side) == pytest.approx(0, abs=1e-12)


def test_it_is_measured_only_on_request_and_leaves_the_other_games_alone():
    plain = sim.compare_configs("lopsided.yaml", "level.yaml", games=1120, **QUICK)
    games = plain.tables["games"]
    assert "spread" not in plain.tables
    assert "deal_spread" not in set(plain.tables["comparison"]["metric"])

    asked = sim.compare_configs("lopsided.yaml", "level.yaml", games=1120, spread=True, **QUICK)
    pd.testing.assert_frame_equal(asked.tables["games"], games)
    spreads = pd.read_csv("here/spread.csv").set_index("variant")
    assert list(spreads) == ["value", "low", "high", "n"]
    # Two equally likely deals: the standard deviation is half of their gap, here from the ordinary games.
    scores = (games["winner"].map({"first": 1, "draw": 0.5, "second": 0})).groupby([games["variant"], games["layout"]])
    assert (
        0.25 < spreads.loc["lopsided", "low"] < np.ptp(scores.mean()["lopsided"]) / 2 < spreads.loc["lopsided", "high"]
    )
    assert spreads.loc["level", "low"] == 0
    assert asked.tables["comparison"].set_index("metric").loc["deal_spread", "verdict"] == "lower"
    assert "With level, the deal decides less." in asked.answer


def test_a_deal_lasts_for_56_games_however_the_games_are_cut():
    sim.run("retail", games=70, spread=True, **QUICK)
    extended = sim.run("retail", games=200, spread=True, **QUICK).tables["spread_games"]
    whole = sim.run("retail", games=200, spread=True, **QUICK | {"out": "there"}).tables["spread_games"]
    pd.testing.assert_frame_equal(extended, whole)
    assert whole.groupby("layout", sort=False).size().tolist() == [56, 56, 56, 32]


@pytest.mark.parametrize(("config", "games", "met"), [("level", 2000, 1), ("lopsided", 2000, 0), ("retail", 20, 0)])
def test_require(config, games, met):
    """One deal of many shows no spread, and must not pass for a spread of 0."""
    config += ".yaml" * (config != "retail")
    assert sim.run(config, games=games, require="deal_spread=..0.06", **QUICK).succeeded == bool(met)


@pytest.mark.slow
def test_sweep_and_tune_take_it_as_a_goal(lbf):
    asked = "lopsided.yaml --vary board.shuffle=true,false --goal deal_spread=..0.04 --bots greedy --jobs 1"
    lbf(f"sweep {asked} --games 600 --out swept")
    ranking = pd.read_csv("swept/ranking.csv")
    assert ranking[["variant", "goals_status", "tied_with_best"]].to_numpy().tolist() == [
        ["board.shuffle=false", "met", True],
        ["lopsided", "failed", False],
    ]
    lbf(f"tune {asked} --budget 8000 --out tuned")
    assert not sim.load("tuned/tuned.yaml").board.shuffle
    assert json.loads(Path("tuned/run.json").read_text())["games_done"] <= 8000
    lbf("report tuned")


@pytest.mark.slow
def test_layouts_takes_several_configs(lbf):
    both = lbf("layouts lopsided.yaml level.yaml --budget 6000 --bots greedy --jobs 1 --out both")
    assert "The deal decides less in level than in lopsided" in both.out
    assert sim.load("both/fairest-2.yaml").name == "level-fairest"
    lbf("layouts lopsided.yaml --budget 3000 --bots greedy --jobs 1 --out one --require deal_spread=..0.05", status=1)
    pd.testing.assert_frame_equal(pd.read_csv("both/spread.csv")[:1], pd.read_csv("one/spread.csv"))
    ours = pd.read_csv("both/layouts.csv").query("variant == 'lopsided'")
    pd.testing.assert_frame_equal(ours, pd.read_csv("one/layouts.csv"))
