"""The reference must agree with recorded games before the engine is held to it."""

import json
import random
from pathlib import Path

import pytest

from sim.config import EFFECTS, layout_text, load, settings
from tests.reference import Reference
from tests.variants import random_variant

RECORDED = [json.loads(line) for line in (Path(__file__).parent / "data/games.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("record", RECORDED)
def test_replays_a_recorded_game(record):
    config = load("base", record["overrides"])
    game = Reference(config, layout_text(config.board.layout))
    for action, legal_count in zip(record["actions"], record["legal_counts"], strict=True):
        assert len(game.legal_actions()) == legal_count
        game.play(action)
    assert (game.outcome, game.turn, game.to_move) == ((record["winner"], record["reason"]), record["turns"], None)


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
    assert game.supply["first"] == {"small": 5, "medium": 4, "big": 1}
    assert (game.births, game.growths, game.wreck_passes, game.tokens_drawn) == (1, 2, 1, 1)
    assert (game.pile, game.pile_emptied, game.big_fish) == ({}, True, True)


def test_random_variants_cover_the_options():
    configs = [random_variant(random.Random(seed)) for seed in range(300)]
    seen = {}
    for config in configs:
        for key, value in settings(config).items():
            seen.setdefault(key, set()).add(value)
    assert all(len(seen[key]) > 1 for key in settings(load()) if not key.startswith("token_effects."))
    assert {"win.captures.first", "turn.steps.first", "fish.start.first", "fish.supply.big.first"} <= set(seen)
    assert {effect for c in configs for effects in c.token_effects.values() for effect in effects} == set(EFFECTS)
    assert {config.board.tile_size for config in configs} >= {1, 2, 3, 4, 5, 6}
    assert (26, 26) in {(config.board.width, config.board.height) for config in configs}
