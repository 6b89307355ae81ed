"""The hand-weighted bots in games that invent rules."""

import signal

import pytest

import sim
from benchmarks.exhaustive import best_actions
from sim.runner.warmup import warm_up_single_moves
from tests.support import posix_only

pytestmark = pytest.mark.slow


def open_sea(face, actions, **overrides):
    board = {"tiles": {"a": face}, "layout": "a", "shuffle": False, "rotate": False}
    game = sim.Game(sim.load("base", {"board": board, "fish.start": 1, "turn.steps": 1, **overrides}))
    for action in actions.split():
        game.play(action)
    return game


def choices(game):
    return {sim.bot("tactician", game.config, seed).choose(game) for seed in range(25)}


@pytest.mark.parametrize(
    ("face", "overrides", "expected"),
    [
        ("...../...../...../...../.....", {}, {"b3-a3", "b3-b2"}),
        ("...../...../...../...../.....", {"sizes.small.eats": []}, {"b3-b4", "b3-c3"}),
        ("...../.H.../..H../...../.....", {"spaces.weed": {"symbol": "H", "shelter": True}}, {"b3-b4", "b3-c3"}),
    ],
)
def test_threats_follow_appetites_and_shelters(face, overrides, expected):
    """The enemy is at c4, so b4 and c3 are beside it."""
    found = choices(open_sea(face, "place:a1 place:e5 a1-b1 e5-d5 b1-b2 d5-c5 b2-b3 c5-c4", **overrides))
    assert found >= expected if overrides else found == expected


def test_threats_follow_the_moves_and_their_cost():
    actions, sea = "place:a1 place:d5 a1-b1 d5-d4 b1-b2 d4-d3", "...../...../...../...../....."
    any_way = {"fish.start_as": {"second": ["medium"]}, "sizes.medium.moves": "any"}
    assert "b2-c2" in choices(open_sea(sea, actions))
    assert "b2-c2" not in choices(open_sea(sea, actions, **any_way))
    slow = {"fish.start_as": {"second": ["medium"]}, "turn.steps": {"first": 1, "second": 2}}
    assert "b2-c2" in choices(open_sea(sea, actions, **slow, **{"sizes.medium.cost": 2}))
    assert "b2-c2" not in choices(open_sea(sea, "place:a1 place:d5 a1-b1 d5-e5 e5-e4 b1-b2 e4-e3 e3-d3", **slow))


def test_a_quiet_step_that_wins_by_a_house_rule_is_not_pruned():
    rule = {"house_rules.home": {"when": "step", "if": {"far_row": True}, "do": ["win"]}, "turn.steps": 2}
    game = open_sea("...../...../P..../...../.....", "place:b1 place:e5 b1-b2 b2-b3 e5-e4 e4-e3", **rule)
    assert choices(game) == {"b3-b4"}


@pytest.mark.parametrize("name", ["currents", "hiding-places", "whale", "pearl", "catch-up"])
def test_pruning_loses_nothing_against_a_search_of_every_line(name):
    """With no draws, for which the search has its documented short cuts."""
    config, compared = sim.load(name, {"tokens": dict.fromkeys(sim.load(name).tokens, 0)}), 0
    for number in range(3):
        game, bot = sim.Game(config, game=number), sim.bot("tactician", config, number)
        while game.to_move and game.turn < 40:
            action = bot.choose(game)
            if game.decision == "step":
                assert action in best_actions(game), game
                compared += 1
            game.play(action)
    assert compared > 30


@posix_only
def test_a_long_search_hears_an_interruption():
    def interrupt(*_):
        raise KeyboardInterrupt

    warm_up_single_moves()
    wide = {"turn.steps": 20, "board.layout": "/".join([" ".join(["red"] * 8)] * 8)}
    config = sim.load("base", wide | {"bots.deep": {"kind": "expert", "nodes": 10_000_000}})
    game, bot = sim.Game(config), sim.bot("deep", config)
    while game.decision == "set_up":
        game.play(game.legal_actions()[0])
    usual = signal.signal(signal.SIGVTALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.1)  # of work, so that a busy machine changes nothing
        with pytest.raises(KeyboardInterrupt):
            bot.choose(game)
    finally:
        signal.signal(signal.SIGVTALRM, usual)
    assert bot._searcher.log.counts.times.sum() < 5_000_000  # a whole search would imagine ten million actions
