import copy
import pickle

import pytest

import sim
from tests.engine.positions import played, position

FACTS = ("history", "to_move", "turn", "steps_left", "token", "fish", "spaces", "supplies", "captures", "pile")


def facts(game):
    return [getattr(game, name) for name in FACTS], game.legal_actions()


def amid_a_token():
    return position("..../.W../?.P./..B.", "a1", "d4", "a1-a2 draw:x", "grow spin birth")


@pytest.mark.parametrize("action", ["a2-a3", "spin:b2:left", "SPIN:A1:LEFT", "spin:a1", "draw:x", "", None, 0, ["a1"]])
def test_an_illegal_action_changes_nothing(action):
    game = amid_a_token()
    with pytest.raises(sim.IllegalAction, match="Legal: spin:a1:"):
        game.play(action)
    assert facts(game) == facts(amid_a_token())


def test_nothing_can_be_played_after_the_end():
    game = position("../..", "a1", "a2", "a1-a2")
    with pytest.raises(sim.IllegalAction, match="the game is over"):
        game.play("a2-a1")
    assert (game.outcome.winner, game.outcome.reason, game.chances()) == ("first", "wipeout", {})


@pytest.mark.parametrize("twin_of", [sim.Game.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))])
def test_a_copy_goes_its_own_way(twin_of):
    game = amid_a_token()
    twin = twin_of(game)
    assert facts(twin) == facts(game)
    assert played(twin, "spin:a1:right").fish["b4"] == ("first", "medium")
    assert facts(game) == facts(amid_a_token())


def test_what_a_game_shows_cannot_change_it():
    game = amid_a_token()
    for shown in (game.fish, game.spaces, game.supplies["first"], game.captures, game.legal_actions()):
        shown.clear()
    assert facts(game) == facts(amid_a_token())


def test_prints_the_board():
    assert str(amid_a_token()).splitlines() == [
        " 4   .  .  . 2s",
        " 3   .  W  .  .",
        " 2  1m  .  P  .",
        " 1   .  .  B  .",
        "     a  b  c  d",
        "turn 1: first to move (spin); captures 0-0",
    ]


def test_the_seed_decides_the_deal():
    config = sim.load("base")
    layouts = [sim.Game(config, seed).layout for seed in (1, 2, 3, 1)]
    assert (len(set(layouts)), layouts[0]) == (3, layouts[3])


@pytest.mark.parametrize(("layout", "fault"), [("blue red", "shape"), ("blue red/yellow pink", "never deals")])
def test_a_deal_that_does_not_fit_is_refused(layout, fault):
    with pytest.raises(sim.ConfigError, match=fault):
        sim.Game(sim.load("base"), layout=layout)


def test_a_name_will_do_for_a_config():
    game = sim.Game("retail")
    assert game.config == sim.load("retail")
    assert sim.bot("greedy", "retail").choose(game) in game.legal_actions()
