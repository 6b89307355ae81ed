"""What holds in every position of random play, with no reference to compare with."""

import random
from collections import Counter

import pytest

import sim
from tests.reference import SEATS, SIZES
from tests.variants import random_variant


def figures(game):
    """Those on the board and in the supplies."""
    supplies = {(seat, size): count for seat, supply in game.supplies.items() for size, count in supply.items()}
    assert min(supplies.values()) >= 0
    return Counter(supplies) + Counter(game.fish.values())


def assert_figures_conserved(before, action, after):
    """None appears, and none goes but the one captured or picked, and the drawer of a token that hooks it."""
    were, are = figures(before), figures(after)
    assert not are - were
    victim = before.fish.get(action.replace("hook:", "-").partition("-")[2]) if before.decision != "draw" else None
    assert were - are >= Counter([victim] if victim else [])
    token = action.removeprefix("draw:") if before.decision == "draw" else before.token
    may_hook_drawer = token is not None and "hook_own" in before.config.token_effects[token]
    assert (were - are).total() <= bool(victim) + may_hook_drawer


@pytest.mark.parametrize("seed", range(1000, 1040))
def test_random_play_conserves_figures_and_tokens_and_ends(seed):
    rng = random.Random(seed)
    config = sim.load(("base", "retail")[seed % 2]) if seed < 1010 else random_variant(rng)
    game, discards = sim.Game(config, seed), Counter()
    terrain, full_pile = Counter(game.spaces.values()), +Counter(config.tokens)
    supply = {(seat, size): getattr(getattr(config.fish.supply, size), seat) for seat in SEATS for size in SIZES}
    assert figures(game) == Counter(supply)
    # A turn has at most 20 steps, and a step a draw and 8 decisions.
    for _ in range(sum(config.fish.start) + config.win.turn_limit * 20 * 10):
        before, action = game.copy(), rng.choice(game.legal_actions())
        game.play(action)
        assert_figures_conserved(before, action, game)
        if action.startswith("draw:"):
            discards[action.removeprefix("draw:")] += 1
        elif config.rules.empty_pile == "reshuffle" and game.to_move == "chance" and discards == full_pile:
            discards.clear()
        assert Counter(game.pile) + discards == full_pile
        spaces = game.spaces
        assert Counter(spaces.values()) == terrain
        assert all(spaces[space] != "wreck" for space in game.fish)
        assert before.turn <= game.turn <= config.win.turn_limit
        if game.outcome:
            break
    assert (game.outcome is not None, game.to_move, game.legal_actions()) == (True, None, [])
