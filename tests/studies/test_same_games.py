"""Variants that are the same game are played once."""

from pathlib import Path

import pytest

import sim
from sim.config import ConfigError, change
from sim.runner.store.folder import open_run
from sim.studies.design.remedies import Remedy
from sim.studies.findings.same_games import SAME
from sim.studies.sweep.request import SweepRequest
from sim.studies.tune.request import TuneRequest
from tests.support import page_text, table

QUICK = {"bots": "random", "out": "here", "jobs": 1}
ORDERS = "board.layout=blue red/yellow green,green yellow/red blue"
HOOKS = ["tokens.fisherman=0,2", "rules.fisherman_scores=true,false"]
TWIN, PLAYED = "fisherman=0 rules.fisherman_scores=true", "fisherman=0 rules.fisherman_scores=false"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def matches():
    return len([each for each in Path("here/store").iterdir() if any(each.glob("*.npz"))])


@pytest.mark.parametrize("study", [SweepRequest, TuneRequest])
@pytest.mark.parametrize(
    ("vary", "cause"),
    [
        ([ORDERS], "board.shuffle"),
        (["win.captures=3,4", ORDERS], "board.shuffle"),
        (["token_effects.blank=[score],[win]"], "no blank token"),
        (["win.quiet_turns=200,300"], "win.turn_limit"),
    ],
)
def test_levels_that_are_all_one_game_are_refused(study, vary, cause):
    with pytest.raises(ConfigError, match=cause):
        study("retail", vary=tuple(vary)).check()


def test_mixes_that_are_never_drawn_are_refused():
    tiles = tuple(f"board.tiles.{name}=.../PB./..." for name in ("blue", "red", "yellow", "green"))
    with pytest.raises(ConfigError, match=r"--token-mixes.*surprise space"):
        SweepRequest("retail", sets=tiles, token_mixes=2).check()


@pytest.mark.parametrize("study", [SweepRequest, TuneRequest])
def test_levels_that_matter_only_beside_another_change_are_not(study):
    study("retail", sets=("board.shuffle=false",), vary=(ORDERS,)).check()
    study("retail", vary=("token_effects.blank=[score],[win]", "tokens.blank=0,1")).check()


@pytest.mark.slow
def test_a_sweep_ranks_each_game_once_and_averages_over_its_whole_grid():
    result = sim.sweep("retail", vary=HOOKS, games=100, **QUICK)
    assert f"{TWIN} is the same game as {PLAYED}" in page_text(result.folder)
    assert len(table("here", "ranking")) == table("here", "games")["variant"].nunique() == 3
    assert table("here", "skipped")["variant"].tolist() == [TWIN]
    turns = table("here", "games").groupby("variant")["turns"].mean()
    effect = table("here", "effects").query("setting == 'rules.fisherman_scores' and metric == 'turns' and pairs > 0")
    with_hooks = turns["fisherman=2 rules.fisherman_scores=true"] - turns["retail"]
    assert effect["effect"].item() == pytest.approx((with_hooks + 0) / 2)


@pytest.mark.slow
def test_tune_passes_over_a_change_that_changes_nothing():
    result = sim.tune("retail", vary=HOOKS, goals=["turns=1..2"], budget=2000, **QUICK)
    assert f"{TWIN} is the same game as fisherman=0" in page_text(result.folder)
    assert set(table("here", "games")["variant"]) == {"retail", "fisherman=0", "rules.fisherman_scores=true"}


def test_a_remedy_must_change_the_game():
    present = sim.load("retail", {"board.tiles.red": ".W./WBW/.W."})
    limited = [Remedy("limited turns", change(present, {f"board.turns.{tile}": [0]})) for tile in ("red", "blue")]
    assert [each.changes(present) for each in limited] == [False, True]
    assert Remedy("fair set-ups", present, ("blue@0 red@0/yellow@0 green@0",)).changes(present)


def variants():
    turned = {"board.layout": "green yellow/red blue"}
    changes = {"turned": turned, "short": {"win.captures": 3}, "both": {"win.captures": 3, **turned}}
    return [sim.load("retail", {"name": name, **each}) for name, each in changes.items()]


@pytest.mark.slow
def test_compare_gives_a_twin_the_same_games():
    result = sim.compare_configs("retail", *variants(), games=100, **QUICK)
    assert "board.shuffle" in result.answer
    assert matches() == 2
    games = {
        name: each.drop(columns="variant").values.tolist() for name, each in table("here", "games").groupby("variant")
    }
    assert games["retail"] == games["turned"] != games["short"] == games["both"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "study",
    [
        lambda games: sim.compare_configs("retail", *variants(), games=games, **QUICK),
        lambda games: sim.sweep("retail", vary=HOOKS, games=games, **QUICK),
    ],
)
def test_a_stored_run_that_played_each_variant_is_extended_so(study, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sim.studies.execute.is_of_earlier_release", lambda folder: True)
        study(20)
    assert SAME not in open_run(Path("here")).manifest.details
    before = table("here", "games")
    assert before["variant"].nunique() == 4
    assert "is luck" in page_text(study(30).folder)
    assert table("here", "games").query("game < 20").reset_index(drop=True).equals(before)


@pytest.mark.slow
def test_only_a_stored_sweep_of_one_game_is_not_refused(lbf, monkeypatch):
    sweep = f"sweep retail --vary '{ORDERS}' --bots random --jobs 1 --out here"
    assert "board.shuffle" in lbf(sweep, status=2).err
    assert not Path("here").exists()
    with monkeypatch.context() as patch:
        patch.setattr(SweepRequest, "_check_differences", lambda self: None)
        patch.setattr("sim.studies.execute.is_of_earlier_release", lambda folder: True)
        lbf(f"{sweep} --games 20")
    lbf(f"{sweep} --games 30")
    assert len(table("here", "games")) == 60
    assert "board.shuffle" in lbf(f"{sweep} --seed 2 --force", status=2).err
