import json
import random
from pathlib import Path

import pytest

import sim
from tests.support import finish, start, table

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


def test_plugin_games_are_the_same_for_any_jobs_and_can_be_replayed(lbf, plugin):
    words = ["run", "--plugin", plugin, "--bots", "dice,forgetful", "--games", 200]
    lbf("", *words, "--jobs", 1, "--out", "one")
    assert finish(start(*words, "--jobs", 2, "--out", "two")).status == 0
    assert Path("one/games.csv").read_bytes() == Path("two/games.csv").read_bytes()
    games = table("one", "games")
    assert games["turns"].mean() == pytest.approx(50.6, abs=4)  # as the built-in random bot
    assert (games["step_options"] > games["steps"]).all()
    assert json.loads(lbf("replay one 7 --format json --plugin", plugin).out)["turns"] == games["turns"][7]
    assert "--plugin" in lbf("replay one 7", status=2).err
    assert "--plugin" in lbf("report one").err
    assert "--plugin" not in lbf("report one --plugin", plugin).err


def test_an_answer_found_with_a_plugin_names_its_bots_and_loads_without_it(lbf, plugin):
    lbf("layouts --budget 100 --bots dice,random --out here --plugin", plugin)
    assert "--bots dice,random" in Path("here/fairest.yaml").read_text("utf-8")
    assert not sim.load("here/fairest.yaml").board.shuffle


@pytest.mark.parametrize(("bot", "told"), [("cheat", "'a1-f6' is not legal"), ("broken", "ZeroDivisionError")])
def test_a_failing_plugin_is_reported_with_its_bot_and_game(lbf, plugin, bot, told):
    err = lbf(f"run --games 5 --bots random,{bot} --plugin", plugin, status=3).err
    assert f"'{bot}', in game 0 of base" in err
    assert told in err


def test_a_changed_plugin_is_another_run(lbf, plugin):
    lbf("run --games 2 --bots dice --out here --plugin", plugin)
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
