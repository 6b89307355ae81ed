"""The engine and the plain reference, action by action, on random variants."""

import random

import sim
from sim.config import EFFECTS
from tests.reference import Reference
from tests.variants import random_variant

VARIANTS = 400
MOST_ACTIONS = 400  # the reference is slow, and some variants allow 4,000 steps


def assert_same(game, reference, seed):
    where = f"variant {seed}, after {' '.join(game.history)}"
    assert (game.to_move, game.turn, game.outcome) == (reference.to_move, reference.turn, reference.outcome), where
    assert sorted(game.legal_actions()) == reference.legal_actions(), where
    assert (game.chances(), game.pile) == (reference.chances(), reference.pile), where
    assert (game.fish, game.captures, game.supplies) == (reference.fish, reference.captures, reference.supply), where


def lively_choice(rng, game):
    """Captures and surprises more often than chance would give them, since the subtle rules lie there."""
    actions = sorted(game.legal_actions())
    if game.decision == "step" and rng.random() < 0.4:
        lures = {space for space, kind in game.spaces.items() if kind == "surprise"} | set(game.fish)
        actions = [action for action in actions if action.partition("-")[2] in lures] or actions
    return rng.choice(actions)


def test_agrees_with_the_reference_on_random_variants():
    sides, effects, endings, finished = [], set(), set(), 0
    for seed in range(VARIANTS):
        rng = random.Random(seed)
        config = random_variant(rng)
        game = sim.Game(config, seed)
        reference = Reference(config, game.layout)
        assert_same(game, reference, seed)
        while reference.to_move and len(game.history) < MOST_ACTIONS:
            action = lively_choice(rng, game)
            if action.startswith("draw:"):
                effects.update(config.token_effects[action.removeprefix("draw:")])
            game.play(action)
            reference.play(action)
            assert_same(game, reference, seed)
        sides.append(min(config.board.width, config.board.height))
        finished += reference.outcome is not None
        endings.add(reference.outcome)

    assert sum(side >= 9 for side in sides) >= 40
    assert 26 in sides
    assert effects == set(EFFECTS)
    assert finished >= 0.8 * VARIANTS
    wins = {(seat, reason) for seat in ("first", "second") for reason in ("captures", "wipeout", "turn_limit")}
    assert endings - {None} == wins | {("draw", "both"), ("draw", "turn_limit")}
