import random

import pytest

import sim
from sim.report.narration import narrate
from tests.engine.positions import position
from tests.variants import random_variant

SURPRISE = "..../..../?.../...."
PLANKTON = "..../..../P.../...."
BIRTH = "..../..../B.../...."
DRAWS = "The first player draws the x token. "
STEPS = "The first player moves a small fish from a1 to a2. "


def told(tile, actions, token=None, first="a1", second="d4", **overrides):
    """The sentences for the last action."""
    *earlier, action = actions.split()
    before = position(tile, first, second, " ".join(earlier), token, **overrides)
    after = before.copy()
    after.play(action)
    return narrate(before, action, after)


def test_a_capture_through_a_wreck_that_wins():
    assert told(".../W../...", "a1-a3", second="a3 c3", win__captures=1) == (
        "The first player moves a small fish from a1 through a wreck to a3 and captures a small fish (1 of 1). "
        "The first player wins with 1 capture to 0."
    )


@pytest.mark.parametrize(
    ("tile", "overrides", "ending"),
    [
        (PLANKTON, {}, "It eats plankton and grows to medium."),
        (PLANKTON, {"fish__supply__medium": 0}, "It cannot grow on the plankton."),
        (BIRTH, {}, "It lands on a birth space."),
        (BIRTH, {"fish__supply__small": 1}, "It lands on a birth space, but no fish can be born."),
        (SURPRISE, {"token": "grow"}, "It lands on a surprise space."),
        (SURPRISE, {}, "It lands on a surprise space, but the pile is empty."),
    ],
)
def test_what_a_space_does(tile, overrides, ending):
    assert told(tile, "a1-a2", **overrides) == STEPS + ending


def test_used_plankton_and_a_reshuffle():
    eaten = told(PLANKTON, "a1-a2 a2-a1 a1-a2", turn__steps=4, rules__plankton="once_per_player")
    assert eaten.endswith("This player has eaten that plankton already.")
    again = told(SURPRISE, "a1-a2 draw:x a2-a1 a1-a2", "", turn__steps=4, rules__empty_pile="reshuffle")
    assert again.endswith("and all tokens return to the pile.")


@pytest.mark.parametrize(
    ("effects", "ending"),
    [
        ("", "Nothing happens."),
        ("shrink", "Nothing happens."),
        ("grow grow", "The small fish that drew the token grows to big."),
        ("score score", "The first player scores 2 captures (2 of 5)."),
        ("extra_step", "The first player gains 1 extra step."),
        ("end_turn", "The token costs the first player 1 step."),
        (
            "hook_own",
            "The small fish that drew the token is hooked. The second player wins: the first player has no fish left.",
        ),
    ],
)
def test_what_a_token_does(effects, ending):
    assert told(SURPRISE, "a1-a2 draw:x", effects) == DRAWS + ending


def test_choices_and_the_effects_that_follow_them():
    assert told(SURPRISE, "a1-a2 draw:x spin:a1:right", "grow spin shrink") == (
        "The first player spins the tile from a1 to d4 a quarter turn clockwise. "
        "The medium fish that drew the token shrinks to small."
    )
    assert told(SURPRISE, "a1-a2 draw:x place:c2", "birth") == "A small fish is born to the first player on c2."
    assert told(SURPRISE, "a1-a2 draw:x hook:d4", "hook_enemy hook_own") == (
        "The first player picks the second player's small fish on d4, and it is hooked. "
        "The small fish that drew the token is hooked. Both players win at once, so the game is a draw."
    )


def test_lost_steps_and_turns():
    trap = "..../WWWW/WWWW/.WPW"
    assert told(trap, "a1-c1").endswith("The first player has no legal step and loses the rest of the turn.")
    assert told(trap, "a1-c1 d4-c4 c4-d4").endswith("to d4. The first player has no legal step and loses turn 3.")
    assert told("WPW./WWWW/WWWW/.WPW", "a1-c1 d4-b4").endswith(
        "Neither player has a legal step in turns 3 to 200. The turn limit is reached, and the game is a draw."
    )


def test_any_game_can_be_told_and_only_its_last_action_ends_it():
    for seed in range(40):
        rng = random.Random(seed)
        game = sim.Game(random_variant(rng), seed)
        while not game.outcome and len(game.history) < 150:
            before, action = game.copy(), rng.choice(game.legal_actions())
            game.play(action)
            text = narrate(before, action, game)
            assert (" wins" in text or "is a draw" in text) == (game.outcome is not None)
            assert ("captures a" in text or "is hooked" in text) >= (len(game.fish) < len(before.fish))
