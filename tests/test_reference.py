"""The reference must agree with recorded games before the engine is held to it."""

import random

import pytest

from sim.config import layout_text, load, settings
from tests.recorded import assert_replays, recorded
from tests.reference import Reference
from tests.variants import BOXED_EFFECTS, PLAIN_CONDITIONS, PLAIN_EFFECTS, invented_variant, plain_variant


@pytest.mark.parametrize("record", recorded("games") + recorded("games-invented") + recorded("games-composed"))
def test_replays_a_recorded_game(record):
    config = load("base", record["overrides"])
    assert_replays(Reference(config, layout_text(config.board.layout)), record)


def test_counts_what_happened():
    overrides = {
        "board": {"tiles.only": "..../B?../WP../....", "layout": "only", "rotate": False},
        "fish.start": 1,
        "tokens": {"fisherman": 0, "plankton": 1, "birth": 0, "spin": 0},
        "turn.steps": 4,
    }
    game = Reference(load("base", overrides), "only@0")
    for action in ("place:a1", "place:d4", "a1-a3", "place:c1", "a3-b3"):
        game.play(action)
    assert game.chances() == {"draw:plankton": 1}
    game.play("draw:plankton")
    game.play("b3-b2")
    assert game.fish == {"b2": ("first", "big"), "c1": ("first", "small"), "d4": ("second", "small")}
    assert game.supply["first"] == {"small": 5, "medium": 4, "big": 1, "huge": 0}
    assert (game.births, game.growths, game.wreck_passes, game.tokens_drawn) == (1, 2, 1, 1)
    assert (game.pile, game.pile_emptied, game.big_fish) == ({}, True, True)


@pytest.mark.slow
def test_random_variants_cover_the_options():
    plain = [plain_variant(random.Random(seed)) for seed in range(100)]
    invented = [invented_variant(random.Random(seed)) for seed in range(150)]
    seen = {}
    for config in plain + invented:
        for key, value in (settings(load("base")) | settings(config)).items():
            seen.setdefault(key, set()).add(value)
    assert [key for key in settings(load("base")) if len(seen[key]) == 1 and not key.startswith("token_effects.")] == []
    assert {"win.captures.first", "turn.steps.first", "fish.start.first", "fish.supply.big.first"} <= set(seen)
    assert {effect for c in plain for each in c.token_effects.values() for effect in each} == set(BOXED_EFFECTS)
    assert not any(config.is_invented for config in plain)
    rules = [rule for config in invented for rule in config.house_rules.values()]
    assert {effect for rule in rules for effect in rule.do} == set(PLAIN_EFFECTS)
    assert {condition for rule in rules for condition in rule.conditions} == set(PLAIN_CONDITIONS)
    for dealt in ("wrap", "pinned", "turns", "mirror"):
        assert {bool(getattr(config.board, dealt)) for config in invented} == {True, False}
    for configs in (plain, invented):
        assert {config.board.tile_size for config in configs} >= {1, 2, 3, 4, 5, 6}
        assert (26, 26) in {(config.board.width, config.board.height) for config in configs}
