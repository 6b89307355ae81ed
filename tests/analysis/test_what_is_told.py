"""What the commands say when more games would not help."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from sim.runner.store.folder import Run
from tests.analysis.synthetic import seats
from tests.support import page_text

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("short_replays")]

STUBBORN = """
class Stubborn:
    def choose(self, game):
        return game.legal_actions()[0]

BOTS = {"stubborn": Stubborn()}
"""


@pytest.fixture
def divided_club(monkeypatch):
    """Each variant's games get members who disagree widely, and in their own way, about who wins."""
    stored = Run.games

    def games(run, series, numbers=None):
        table = stored(run, series, numbers).copy()
        first, second = seats(len(table))
        scores = np.roll(np.linspace(0.1, 0.9, 8), 4 * series.config.win.captures.first)
        loses = np.random.default_rng(1).random(len(table)) > (scores[first] + scores[second]) / 2
        return table.assign(first_member=first, second_member=second, winner=np.where(loses, "second", "first"))

    monkeypatch.setattr(Run, "games", games)


def told(outcome):
    return " ".join(outcome.out.split())


def test_a_precision_that_the_members_rule_out_stops_the_run(lbf, divided_club):
    answer = told(lbf("run retail --bots random --jobs 1 --precision 0.01 --games 5000 --out here"))
    assert "stopped short of the precision of 0.01" in answer and "more games cannot settle it" in answer
    assert len(pd.read_csv("here/games.csv")) <= 500


def test_goals_and_comparisons_say_when_the_members_leave_them_open(lbf, divided_club):
    required = told(lbf("run retail --bots random --jobs 1 --games 1000 --require first_score=0.45..", status=1))
    assert "and more games cannot settle it, as the club's members differ too much" in required
    Path("four.yaml").write_text("extends: retail\nwin: {captures: 4}\n")
    lbf("compare retail four.yaml --bots random --jobs 1 --games 1000 --out here")
    compared = page_text("here")
    assert "first player's score (more games cannot settle it, as the club's members react too differently)" in compared


def test_a_precision_is_not_pursued_with_copies_of_one_game(lbf):
    Path("bots.py").write_text(STUBBORN)
    fixed = "--set board.shuffle=false --set board.rotate=false --set win.turn_limit=2"
    answer = told(lbf(f"run {fixed} --plugin bots.py --bots stubborn --jobs 1 --precision 0.01 --games 500 --out here"))
    assert "250 games are copies of only 1 game" in answer
    assert "stopped short of the precision" in page_text("here")
    assert pd.read_csv("here/variants.csv")["fairness"].tolist() == ["no_verdict"]


@pytest.mark.parametrize(
    "command",
    [
        "run --require drama=10..",
        "sweep --vary win.captures=3,4 --goal swings=2..",
        "ladder --require decided_turn=..30",
    ],
)
def test_a_goal_that_needs_a_learned_bot_is_refused_before_any_play(lbf, command):
    assert "needs a learned bot" in lbf(f"{command} --bots random,greedy --out here", status=2).err
    assert not Path("here").exists()


def test_a_sweeps_effects_match_a_recount_of_its_games(lbf):
    axes = "--vary win.captures=3,4 --vary turn.opening_steps=null,1 --vary turn.backtrack=true,false"
    lbf(f"sweep retail --bots random --jobs 1 --games 30 {axes} --out here")
    games, variants, effects = (
        pd.read_csv(f"here/{name}.csv", dtype=str, keep_default_na=False) for name in ("games", "variants", "effects")
    )
    points = games["winner"].map({"first": 1, "draw": 0.5, "second": 0}).groupby(games["variant"]).mean()
    grid = variants.set_index("variant").assign(score=points).query("`win.captures` != '5'")
    rows = effects.query("metric == 'first_score'")
    assert sorted(rows["level"]) == ["", "1", "3", "4", "False", "True"]
    for setting, levels in rows.groupby("setting"):
        means = grid.groupby(setting)["score"].mean()
        expected = means[levels["level"]] - means[levels.query("verdict == 'reference'")["level"].item()]
        assert levels["effect"].astype(float).tolist() == pytest.approx(expected.tolist())
