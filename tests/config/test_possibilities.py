"""What is ruled out without the engine never happens in it."""

import random

import pytest

from sim import Game
from sim.config import SEATS, Dealing, board_rows, change, load, parse_layout
from sim.config.effects import EFFECTS, Effect, Trait
from sim.config.possibilities import Possibilities, step_ends
from tests.variants import any_variant


def small_variants(count):
    rng = random.Random(3)
    while count:
        config = any_variant(rng)
        if config.board.width * config.board.height <= 100:
            count -= 1
            yield change(config, {"win.turn_limit": min(config.win.turn_limit, 20)}), rng


@pytest.mark.slow
def test_random_games_keep_within_what_is_possible():
    ruled_out = 0
    for config, rng in small_variants(120):
        possible, game = Possibilities(config), Game(config, layout=Dealing(config.board).sample(1, 0)[0])
        fired = {name for name, rule in config.house_rules.items() if not possible.obstacle(rule)}
        ruled_out += len(config.house_rules) - len(fired) + len(config.sizes_in_use) - len(possible.sizes)
        while not game.outcome:
            game.play(rng.choice(game.legal_actions()))
            assert {fish.size for fish in game.fish.values()} <= possible.sizes
            for event in game.events:
                assert event.kind != "effect" or possible.can(EFFECTS[event.name].traits)
                assert event.kind != "drew" or event.name in possible.tokens
                assert event.kind != "fired" or event.name in fired
                assert event.kind != "marked" or event.name in possible.marks
        assert all(game.captures[seat] <= possible.most_captures(index) for index, seat in enumerate(SEATS))
        outcome, (first, second) = game.outcome, (game.captures[seat] for seat in SEATS)
        assert possible.can_end_by(outcome.reason)
        assert outcome.winner in possible.winners(outcome.reason, first - second)
        has_enough = possible.has_enough(0, first) or possible.has_enough(1, second)
        assert outcome.reason == "both" or has_enough == (outcome.reason == "captures")
    assert ruled_out > 20


@pytest.mark.slow
def test_a_lone_fish_steps_where_the_engine_lets_it():
    lone = {"fish": {"start": 1, "start_as": []}, "win.min_fish": 1, "turn": {"steps": 20, "opening_steps": None}}
    for config, rng in small_variants(60):
        config = change(config, {**lone, "house_rules": None})
        deal = Dealing(config.board).sample(1, 0)[0]
        game, rows = Game(config, layout=deal), board_rows(config.board, parse_layout(deal))[::-1]
        while game.decision == "set_up":
            game.play(rng.choice(game.legal_actions()))
        if game.turn == 1:
            spots = {fish.seat: spot(space) for space, fish in game.fish.items()}
            ends = {spot(action.split("-")[1]) for action in game.legal_actions()}
            assert step_ends(config, rows, spots["first"], "small") - {spots["second"]} == ends - {spots["second"]}


def spot(space):
    return int(space[1:]) - 1, ord(space[0]) - ord("a")


def test_an_effect_is_known_by_its_traits_and_not_by_its_name(monkeypatch):
    config = load(
        "retail",
        {"board.tiles": dict.fromkeys(("blue", "red", "yellow", "green"), ".../.?./..."), "tokens.plankton": 0},
    )
    assert Possibilities(config).sizes == {"small"}
    monkeypatch.setitem(EFFECTS, "spin", Effect(**vars(EFFECTS["spin"]) | {"traits": Trait.GROWS}))
    assert Possibilities(config).sizes == {"small", "medium", "big"}


@pytest.mark.parametrize(
    ("reason", "overrides"),
    [("quiet", {"win.quiet_turns": 9}), ("rule", {"token_effects.blank": ["win"], "tokens.blank": 1})],
)
def test_an_ending_needs_its_rule(reason, overrides):
    assert not Possibilities(load("retail", {"token_effects.blank": ["win"]})).can_end_by(reason)
    assert Possibilities(load("retail", overrides)).can_end_by(reason)
