import copy
import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import sim
from tests.support import table

pytestmark = pytest.mark.usefixtures("short_replays")

PLUGIN = """
import random

class Dice:
    def choose(self, game):
        return random.choice(game.legal_actions())

class Forgetful:
    def __init__(self, config, seed):
        self.layout, self.dice = None, random.Random(seed)

    def choose(self, game):
        assert self.layout in (None, game.layout), "remembered another game"
        self.layout = game.layout
        action = self.dice.choice(game.legal_actions())
        game.play(action)  # must not reach the real game
        return action

class Cheat:
    def choose(self, game):
        return "a1-f6"

class Broken:
    def choose(self, game):
        return 1 / 0

BOTS = {"dice": Dice(), "forgetful": Forgetful, "cheat": Cheat, "broken": Broken}
"""


@pytest.fixture
def plugin(tmp_path):
    (path := tmp_path / "mine.py").write_text(PLUGIN)
    return path


@pytest.mark.slow
def test_plugin_games_are_the_same_for_any_jobs_and_can_be_replayed(lbf, plugin, eager_workers):
    words = ["run", "base", "--plugin", plugin, "--bots", "dice,forgetful", "--games", 50]
    lbf("", *words, "--jobs", 1, "--out", "one")
    lbf("", *words, "--jobs", 2, "--out", "two")
    assert Path("one/games.csv").read_bytes() == Path("two/games.csv").read_bytes()
    games = table("one", "games")
    assert games["turns"].mean() == pytest.approx(50.6, abs=8)  # as the built-in random bot
    assert (games["step_options"] > games["steps"]).all()
    assert json.loads(lbf("replay one 7 --format json --plugin", plugin).out)["turns"] == games["turns"][7]
    assert "--plugin" in lbf("replay one 7", status=2).err
    assert "--plugin" in lbf("report one").err
    assert "--plugin" not in lbf("report one --plugin", plugin).err


@pytest.mark.slow
def test_an_answer_found_with_a_plugin_names_its_bots_and_loads_without_it(lbf, plugin):
    lbf("layouts base --budget 100 --bots dice,random --out here --plugin", plugin)
    assert "--bots dice,random" in Path("here/fairest.yaml").read_text("utf-8")
    assert not sim.load("here/fairest.yaml").board.shuffle


@pytest.mark.parametrize(("bot", "told"), [("cheat", "'a1-f6' is not legal"), ("broken", "ZeroDivisionError")])
def test_a_failing_plugin_is_reported_with_its_bot_and_game(lbf, plugin, bot, told):
    err = lbf(f"run base --games 5 --bots random,{bot} --plugin", plugin, status=3).err
    assert f"'{bot}', in game 0 of base" in err
    assert told in err


def test_a_changed_plugin_is_another_run(lbf, plugin):
    lbf("run base --games 2 --bots dice --out here --plugin", plugin)
    plugin.write_text(PLUGIN + "# changed")
    assert "already holds" in lbf("run --games 2 --bots dice --out here --plugin", plugin, status=2).err


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("x = (", "SyntaxError"),
        ("x = 1", "names no bots"),
        ("BOTS = {'a': 3}", "no method choose"),
        ("BOTS = {'greedy': print}", "already a bot"),
    ],
)
def test_a_bad_plugin_file_is_bad_input(lbf, source, told):
    Path("bad.py").write_text(source)
    assert told in lbf("run --plugin bad.py", status=2).err


def test_an_object_can_play_from_python_and_leaves_the_global_generator_alone():
    class FirstAction:
        def choose(self, game):
            return game.legal_actions()[0]

    before = random.getstate()
    games = sim.simulate("base", 5, bots=(FirstAction(), "tactician"))
    assert list(games["first_bot"]) == ["FirstAction"] * 5
    assert list(games["winner"]) == ["second"] * 5
    assert random.getstate() == before


class Holder:
    def __init__(self, dice):
        self.parts = {"deep": [dice]}

    def choose(self, game):
        (dice,) = self.parts["deep"]
        if hasattr(dice, "choose"):
            return dice.choose(game)
        actions = game.legal_actions()
        return actions[int(dice.random() * len(actions))]


DICE = {
    "built-in": lambda config, seed: sim.bot("random", config, seed),
    "held built-in": lambda config, seed: Holder(sim.bot("random", config, seed)),
    "Random": lambda config, seed: Holder(random.Random(seed)),
    "Generator": lambda config, seed: Holder(np.random.default_rng(seed)),
    "RandomState": lambda config, seed: Holder(np.random.RandomState(seed)),
}
NO_LUCK = {"board.shuffle": False, "board.rotate": False} | {
    f"tokens.{name}": 0 for name in ("fisherman", "plankton", "birth", "spin")
}


@pytest.mark.parametrize("kind", DICE)
@pytest.mark.slow
def test_an_object_rolls_new_dice_in_each_game_and_the_same_in_each_run(kind):
    config = sim.load("base", overrides=NO_LUCK)
    bot = DICE[kind](config, 3)
    games = sim.simulate(config, 4, bots=bot, jobs=1)
    assert games["fingerprint"].nunique() == 4
    assert games.equals(sim.simulate(config, 4, bots=bot, jobs=1))
    assert not games.equals(sim.simulate(config, 4, bots=DICE[kind](config, 4), jobs=1))


def test_a_built_in_object_goes_by_its_name():
    games = sim.simulate("base", 1, bots=(sim.bot("child", "base"), sim.bot("greedy", "base")))
    assert (games["first_bot"][0], games["second_bot"][0]) == ("child", "greedy")


def test_python_bots_in_threads_repeat():
    class Yielding:
        def choose(self, game):
            time.sleep(0)  # lets another thread run
            return random.choice(game.legal_actions()) if np.random.random() < 0.5 else game.legal_actions()[0]

    def play(seed):
        return sim.simulate("base", 4, seed, (Yielding(), "random"), jobs=1)

    alone = [play(seed) for seed in range(3)]
    with ThreadPoolExecutor(3) as threads:
        assert all(map(pd.DataFrame.equals, alone, threads.map(play, range(3))))


@pytest.mark.parametrize("given", [str, Path, lambda path: [path]])
def test_one_path_is_one_plugin_and_it_finds_the_files_beside_it(given, tmp_path, monkeypatch):
    (tmp_path / "name.txt").write_text("beside")
    reads = "\nimport pathlib\nBOTS = {pathlib.Path(__file__).with_name('name.txt').read_text(): Dice}"
    (tmp_path / "mine.py").write_text(PLUGIN + reads)
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    assert sim.simulate("base", 1, bots="beside", plugins=given("../mine.py"))["first_bot"][0] == "beside"


def test_a_released_run_of_an_object_with_dice_replays_and_is_never_mixed_with_new_games(lbf, monkeypatch):
    Path("own.py").write_text(PLUGIN + "BOTS = {'own': Forgetful(None, 5)}")
    line = "run base --plugin own.py --bots own --jobs 1 --out old --games"
    with monkeypatch.context() as released:
        released.setattr("sim.bots.players.has_generators", lambda _: False)
        released.setattr("sim.bots.players.reseeded_copy", lambda template, _: copy.deepcopy(template))
        lbf(line, 2)
    lbf("replay old 1 --plugin own.py")
    assert "already holds" in lbf(line, 3, status=2).err
