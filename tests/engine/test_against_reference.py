"""The engine and the plain reference, action by action, on random variants."""

import random
from collections import Counter

import pytest

import sim
from sim.config.effects import CONDITIONS, EFFECTS, MOMENTS, WHICH
from tests.engine.lively import lively_choice
from tests.reference import SEATS, Reference
from tests.variants import (
    BOXED_EFFECTS,
    PLAIN_CONDITIONS,
    PLAIN_EFFECTS,
    composed_variant,
    invented_variant,
    plain_variant,
)

MOST_ACTIONS = 200  # the reference is slow, and some variants allow 4,000 steps
ALWAYS = ("to_move", "decision", "turn", "outcome", "fish", "captures", "pile", "hands", "steps_owed", "swapped")
ALWAYS += ("marks", "used_rules")
IN_PLAY = ("mover", "steps_left", "token", "effect", "house_rule", "die", "expiring_marks")
TERRAIN = ("spaces", "currents")


def assert_same(game, reference, seed, terrain=True):
    in_play = reference.decision not in (None, "set_up", "pie")
    facts = ALWAYS + IN_PLAY * in_play + TERRAIN * terrain
    shown = {fact: getattr(game, fact) for fact in facts} | {
        "actions": sorted(game.legal_actions()),
        "chances": game.chances(),
        "supplies": {seat: {"huge": 0} | supply for seat, supply in game.supplies.items()},
        "used": {seat: set(spaces) for seat, spaces in game.used_spaces.items()},
    }
    expected = {fact: getattr(reference, fact) for fact in facts} | {
        "actions": reference.legal_actions(),
        "chances": reference.chances(),
        "supplies": reference.supply,
        "used": reference.used_spaces,
    }
    assert shown == expected, f"variant {seed}, after {' '.join(game.history)}"


def play_both(variant, seeds):
    """Returns what the games met between them."""
    met = Counter()
    for seed in seeds:
        rng = random.Random(seed)
        config = variant(rng)
        game = sim.Game(config, seed)
        reference = Reference(config, game.layout)
        assert_same(game, reference, seed)
        while reference.to_move and len(game.history) < MOST_ACTIONS:
            action = lively_choice(rng, game)
            game.play(action)
            reference.play(action)
            assert_same(game, reference, seed, terrain=len(game.history) % 10 == 0 or not reference.to_move)
            met[action.partition(":")[0]] += 1
        met += reference.met
        met.update([("side", min(config.board.width, config.board.height)), ("end", reference.outcome)])
        met["swap"] += reference.swapped
    assert met["end", None] <= 0.25 * len(seeds)
    return met


def found(met, kind):
    return {key[1:] if len(key) > 2 else key[1] for key in met if key[0] == kind}


def endings(*reasons):
    return {(seat, reason) for seat in SEATS for reason in reasons} | {("draw", "both"), ("draw", "turn_limit")}


@pytest.mark.slow
def test_agrees_on_variants_that_invent_nothing():
    met = play_both(plain_variant, range(150))
    assert 26 in found(met, "side")
    assert found(met, "effect") == {*BOXED_EFFECTS, "draw"}
    assert found(met, "end") - {None} == endings("captures", "wipeout", "turn_limit")


@pytest.mark.slow
def test_agrees_on_invented_variants():
    met = play_both(invented_variant, range(400))
    assert 26 in found(met, "side")
    assert found(met, "effect") == set(PLAIN_EFFECTS)
    assert found(met, "condition") == {(condition, held) for condition in PLAIN_CONDITIONS for held in (True, False)}
    asked = {effect.asks for effect in EFFECTS.values() if effect.asks}
    assert found(met, "decision") == {"set_up", "step", "grow", "pie"} | asked
    reasons = ("captures", "wipeout", "turn_limit", "rule", "quiet")
    assert found(met, "end") - {None} == endings(*reasons) | {("draw", "quiet")}
    assert found(met, "drift") >= {1, 2, 3}
    assert found(met, "spent") == {"plankton", "invented"}
    assert min(met["use"], met["swap"]) >= 20


@pytest.mark.slow
def test_agrees_on_composed_variants():
    met = play_both(composed_variant, range(250))
    assert found(met, "effect") == set(EFFECTS)
    assert found(met, "affected") == {name for name, effect in EFFECTS.items() if "whose" in effect.arguments}
    assert found(met, "condition") == {(condition, held) for condition in CONDITIONS for held in (True, False)}
    assert found(met, "key") == {(key, held) for key in WHICH for held in (True, False)}
    assert found(met, "moment") == set(MOMENTS)
    assert found(met, "spent") == {"plankton", "birth", "surprise", "invented"}
    assert min(met[each] for each in ("act", "pass", "roll", "use", "swap", "expired")) >= 10
