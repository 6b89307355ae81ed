"""What the bots do in positions small enough to solve by hand."""

import random
from collections import Counter

import pytest

import sim
from benchmarks.exhaustive import best_actions
from sim.config import BUILTIN_BOTS, change
from tests.engine.positions import NO_TOKENS, position
from tests.variants import any_variant

OPEN = "...../...../...../...../....."


def choices(name, game, seeds=40):
    return Counter(sim.bot(name, game.config, seed).choose(game) for seed in range(seeds))


@pytest.mark.parametrize("name", BUILTIN_BOTS)
@pytest.mark.slow
def test_every_bot_plays_legally_on_random_variants(name, monkeypatch):
    monkeypatch.setattr("sim.runner.training.train._examine", lambda *_: [])  # on the largest boards that takes minutes
    rng = random.Random("club" if name == "master" else name)  # the two share their trainings
    for seed in range(8):
        game = sim.Game(any_variant(rng), seed)
        bot = sim.bot(name, game.config, seed)
        while not game.outcome and len(game.history) < 120:
            action = bot.choose(game)
            assert action in game.legal_actions()
            game.play(action)


def test_random_is_uniform():
    game = position(OPEN, "a1 c1", "e5")
    counts = choices("random", game, 2000)
    assert set(counts) == set(game.legal_actions())
    assert all(abs(count - 2000 / 5) < 70 for count in counts.values())  # four standard errors


def test_greedy_takes_the_capture_and_else_the_growth():
    tile = "..../..../P.../...."
    assert set(choices("greedy", position(tile, "a1 d1", "c4 d4", "d1-d2 d2-d3 c4-b4 b4-c4"))) == {"d3-d4"}
    assert set(choices("greedy", position(tile, "a1 d1", "c4 d4"))) == {"a1-a2"}


@pytest.mark.parametrize("name", ["tactician", "expert"])
def test_a_capture_two_steps_away_is_planned(name):
    assert set(choices(name, position(".../.../...", "a1", "a3"))) == {"a1-a2"}


@pytest.mark.parametrize("name", ["tactician", "expert"])
def test_the_last_step_does_not_end_within_the_enemys_reach(name):
    # From c2, only c3 is within two steps of c5.
    game = position(OPEN, "c1", "c5", "c1-c2")
    assert "c2-c3" in game.legal_actions()
    assert "c2-c3" not in choices(name, game)


@pytest.mark.parametrize(("good", "bad", "draws"), [(3, 1, True), (1, 3, False)])
def test_a_draw_is_taken_for_its_expectation(good, bad, draws):
    # One token wins the game at once, and the other loses it.
    tokens = {
        "token_effects__good": ["score"],
        "token_effects__bad": ["hook_own"],
        "tokens__good": good,
        "tokens__bad": bad,
    }
    game = position("...../...../...../?..../.....", "a1", "e5", win__captures=1, turn__steps=1, **tokens)
    assert set(choices("tactician", game)) == {"a1-a2" if draws else "a1-b1"}


@pytest.mark.parametrize(("min_fish", "trades"), [(1, True), (2, False)])
def test_a_trade_is_refused_if_it_would_be_a_wipeout(min_fish, trades):
    # Taking b3 leaves the taker beside b4, which takes it back.
    moves = "e1-e2 b5-b4 e2-e1 a5-a4 b1-b2 b4-b3 e1-d1 a4-b4"
    game = position(OPEN, "b1 e1", "a5 b5 e5", moves, turn__steps=1, win__min_fish=min_fish)
    assert ("b2-b3" in choices("tactician", game)) == trades


def test_the_biggest_enemy_is_hooked():
    tile = "..../...P/?.../...."
    game = position(tile, "a1", "b4 d4", "a1-b1 d4-d3 b1-a1 b4-c4 a1-a2 draw:x", token="hook_enemy", turn__steps=1)
    assert set(choices("tactician", game)) == set(choices("greedy", game)) == {"hook:d3"}


def test_a_fish_is_placed_within_reach_of_plankton():
    config = position("...../...../P..../...../.....", "a1", "e5").config
    assert set(choices("tactician", sim.Game(config))) == {"place:a1"}


@pytest.mark.parametrize("name", ["greedy", "tactician", "expert"])
def test_no_direction_or_seat_is_favoured(name):
    tile = "/".join(["......."] * 7)
    for game, left, right in (
        (position(tile, "b1 f1", "d7", turn__steps=1), "b1-b2", "f1-f2"),
        (position(tile, "d1", "b7 f7", "d1-d2", turn__steps=1), "b7-b6", "f7-f6"),
    ):
        counts = choices(name, game, 500)
        both = counts[left] + counts[right]
        assert both > 100
        assert abs(counts[left] - counts[right]) < 4 * both**0.5


@pytest.mark.slow
def test_without_tokens_pruning_never_changes_the_value_of_a_choice():
    config, checked = change(sim.load("retail"), {"tokens": NO_TOKENS, "win.turn_limit": 30}), 0
    for seed in range(12):
        game, bot = sim.Game(config, seed), sim.bot("tactician", config, seed)
        while not game.outcome:
            action = bot.choose(game)
            if game.decision != "set_up":
                assert action in best_actions(game), game
                checked += 1
            game.play(action)
    assert checked > 400


@pytest.mark.slow
@pytest.mark.parametrize("name", ["nets", "king-fish", "splitting"])
def test_a_bound_never_changes_the_choice_among_composed_rules(name):
    config = sim.load(name, {"win.turn_limit": 30, "bots.tested": {"kind": "tactician", "nodes": 1_000_000}})
    for seed in range(10):
        game, pruning, plain = sim.Game(config, seed), *(sim.bot("tested", config, seed) for _ in range(2))
        for bot in (pruning, plain):
            bot.choose(game)
        plain._searcher.is_bounded = False
        while not game.outcome:
            action = pruning.choose(game)
            assert action == plain.choose(game), game
            game.play(action)


@pytest.mark.slow
def test_pruning_of_draws_is_exact_on_the_last_step():
    config, with_draws = sim.load("base", {"turn.steps": 1, "rules.empty_pile": "reshuffle", "win.turn_limit": 60}), 0
    for seed in range(12):
        game, bot = sim.Game(config, seed), sim.bot("tactician", config, seed)
        while not game.outcome:
            action = bot.choose(game)
            if game.decision not in ("set_up", "draw"):
                assert action in best_actions(game), game
            with_draws += game.decision == "draw"
            game.play(action)
    assert with_draws > 20


@pytest.mark.parametrize("name", ["greedy", "tactician", "expert"])
def test_the_king_is_taken_before_a_bigger_fish(name):
    crown = {"when": "game_start", "if": {"seat": "second"}, "do": [{"mark": {"as": "king", "whose": "own"}}]}
    parts = {"marks__king": {"worth": 4}, "house_rules__crown": crown, "fish__start_as": ["medium"], "turn__steps": 1}
    game = position("..../..../..../....", "b1 d1", "b4 d4", "pick:d4 b1-b2 b4-b3 d1-d2 d4-d3", **parts)
    assert set(choices(name, game)) == {"d2-d3"}


@pytest.mark.parametrize("name", ["tactician", "expert"])
def test_an_action_is_planned_with_the_step_that_allows_it(name):
    dive = {"when": "action", "if": {"on": "pearl"}, "do": ["win"]}
    game = position("...../...../...../X..../.....", "a1", "e5", spaces__pearl={"symbol": "X"}, house_rules__dive=dive)
    assert set(choices(name, game)) == {"a1-a2"}
    game.play("a1-a2")
    assert set(choices(name, game)) == {"act:dive:a2"}


@pytest.mark.parametrize(("winning_faces", "dares"), [(4, True), (2, False)])
@pytest.mark.parametrize(
    ("name", "when"), [("tactician", "turn_end"), ("expert", "turn_end"), ("expert", "turn_start")]
)
def test_a_roll_is_taken_for_its_expectation(name, when, winning_faces, dares):
    # With the first player's fish on the pearl, the die decides the game; at a turn's start the second player rolls.
    on_pearl = {"count": {"on": "pearl", "at_least": 1}}
    wins, loses = ["win"], [{"win": {"for": "enemy"}}]
    wins, loses = (wins, loses) if when == "turn_end" else (loses, wins)
    rules = {
        "good": {"when": when, "if": on_pearl | {"die": list(range(1, winning_faces + 1))}, "do": wins},
        "bad": {"when": when, "if": on_pearl | {"die": list(range(winning_faces + 1, 7))}, "do": loses},
    }
    parts = {"spaces__pearl": {"symbol": "X"}, "house_rules": rules, "turn__steps": 1, "win__turn_limit": 2}
    game = position("...../...../...../X..../.....", "a1", "e5", **parts)
    assert set(choices(name, game, 10)) == {"a1-a2" if dares else "a1-b1"}


def test_a_finished_game_has_no_choice():
    game = position(".../.../...", "a1", "a3", "a1-a2 a2-a3")
    with pytest.raises(ValueError, match="over"):
        sim.bot("random", game.config).choose(game)
