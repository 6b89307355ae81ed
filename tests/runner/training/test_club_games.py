"""Games of the learned bots, and the run folders that hold their brains."""

import itertools
import json
import shutil
from collections import Counter
from pathlib import Path

import pytest

import sim
from sim.runner.training import trainer
from tests.support import manifest, table

pytestmark = pytest.mark.slow


def score(config, bot, opponent, games):
    first, second = (sim.simulate(config, games, bots=seats, jobs=1) for seats in ((bot, opponent), (opponent, bot)))
    points = {"draw": 0.5, "first": 1, "second": 0}
    return (first["winner"].map(points).mean() + 1 - second["winner"].map(points).mean()) / 2


@pytest.mark.parametrize("config", ["base", "retail"])
def test_the_club_beats_tactician_and_rarely_stalls(config):
    assert score(config, "club", "tactician", 500) >= 0.7
    assert (sim.simulate(config, 1_000, bots="club", jobs=1)["reason"] == "turn_limit").mean() <= 0.02


def test_master_beats_the_club_and_mistakes_cost_both():
    sloppy = {f"bots.sloppy_{kind}": {"kind": kind, "mistakes": 0.3} for kind in ("club", "master")}
    config = sim.load("retail", sloppy | {"bots.hasty": {"kind": "master", "nodes": 1}})
    assert score(config, "master", "club", 60) > 0.6
    assert score(config, "sloppy_club", "club", 60) < 0.3
    assert score(config, "sloppy_master", "club", 30) < 0.4
    assert score(config, "hasty", "master", 40) < 0.4


def test_every_pair_of_members_is_seated_and_they_vary_on_one_deal():
    fixed = sim.load("retail", {"board.shuffle": False, "board.rotate": False})
    games = sim.simulate(fixed, 112, bots="club", jobs=1)
    pairs = Counter(zip(games["first_member"], games["second_member"], strict=True))
    assert pairs == dict.fromkeys(itertools.permutations(range(8), 2), 2)
    assert games["fingerprint"].nunique() == 112
    assert set(sim.simulate("retail", 9, bots=("greedy", "club"))["first_member"]) == {-1}
    assert "drama" not in sim.simulate("retail", 2, bots="greedy")


def test_the_columns_of_a_games_course_fit_its_result():
    games = sim.simulate("retail", 300, bots="club", jobs=1)
    assert games["drama"].between(0, 500).all()
    assert (games["decided_turn"] <= games["turns"]).all()
    assert (games["decisions_mattered"] <= games["decisions"]).all()
    assert games["decisions"].between(games["steps"] // 2, games["actions"]).all()
    assert (games["swings"][games["drama"] >= 51] >= 1).all()  # the loser was the favourite, and then was not
    came_back = games["comeback"] == 1
    assert games["drama"][came_back].mean() > 1.5 * games["drama"][~came_back].mean()


@pytest.mark.parametrize("kind", ["random", "tactician", "club"])
@pytest.mark.parametrize(("thing", "column"), [("wrecks", "wreck_passes"), ("surprise", "tokens_drawn")])
def test_a_bot_avoids_what_it_is_told_to(kind, thing, column):
    config = sim.load("retail", {"bots.shy": {"kind": kind, "avoids": [thing]}, "win.turn_limit": 20})
    usual, shy = (sim.simulate(config, 60, bots=bot, jobs=1)[column].sum() for bot in (kind, "shy"))
    assert shy < usual / 5


def test_a_released_config_may_still_call_its_own_bot_master():
    config = sim.load("retail", {"bots.master": {"kind": "greedy"}})
    own, greedy = (sim.simulate(config, 5, bots=bot)["fingerprint"] for bot in ("master", "greedy"))
    assert own.equals(greedy)


def test_a_folder_holds_its_brains_and_replays_and_extends_without_training(lbf, monkeypatch):
    command = "compare retail whale --bots club --jobs 1 --games"
    lbf(f"{command} 20 --out whole")
    lbf(f"{command} 10 --out first")
    shutil.move("first", "moved")
    monkeypatch.setattr(trainer.Trainer, "_cached", None)
    monkeypatch.setattr(trainer, "shipped_path", lambda schedule: None)
    game = json.loads(lbf("replay moved 3 --variant whale --format json").out)
    assert len(game["chances"]) == len(game["actions"])
    assert game["chances"][-1] == {"first": 1, "second": 0, "draw": 0.5}[game["winner"]]
    lbf(f"{command} 20 --out moved")
    assert table("moved", "games").equals(table("whole", "games"))
    assert len({tuple(series["courses"]) for series in manifest("moved")["variants"]}) == 2


def test_damaged_brains_in_a_folder_are_told_and_made_again(lbf):
    lbf("run retail --bots club --games 6 --out here")
    expected, (path,) = table("here", "games"), Path("here").glob("store/*/brains.zip")
    path.write_bytes(path.read_bytes()[:-9])
    assert "missing or damaged" in lbf("replay here 0", status=2).err
    assert "cannot be used" in lbf("run retail --bots club --games 6 --out here").err
    lbf("replay here 0")
    assert table("here", "games").equals(expected)


def test_each_variant_of_a_small_sweep_has_its_own_club(lbf):
    lbf("sweep retail --bots club --vary win.captures=2..4 --games 8 --jobs 1 --out here")
    assert len({path.read_bytes() for path in Path("here").glob("store/*/brains.zip")}) == 1 + 3
