import random

import pytest

import sim
from sim.config.effects import EFFECTS, Effect, Trait
from sim.engine.events import Event
from sim.report.narration import _MidAction, is_cut, play_and_narrate
from tests.engine.positions import position
from tests.variants import composed_variant, invented_variant, plain_variant

OPEN = "..../..../..../...."
SURPRISE = "..../..../?.../...."
PLANKTON = "..../..../P.../...."
BIRTH = "..../..../B.../...."
DRAWS = "The first player draws the x token. "
STEPS = "The first player moves a small fish from a1 to a2. "


def told(tile, actions, token=None, first="a1", second="d4", **overrides):
    """The sentences for the last action."""
    *earlier, action = actions.split()
    return play_and_narrate(position(tile, first, second, " ".join(earlier), token, **overrides), action).text


def test_a_capture_through_a_wreck_that_wins():
    assert told(".../W../...", "a1-a3", second="a3 c3", win__captures=1) == (
        "The first player moves a small fish from a1 through a wreck to a3 and captures a small fish (1 of 1). "
        "The first player wins with 1 capture to 0."
    )


@pytest.mark.parametrize(
    ("tile", "overrides", "ending"),
    [
        (PLANKTON, {}, "It eats plankton and grows to medium."),
        (
            PLANKTON,
            {"fish__supply__medium": 0},
            "It finds plankton, but cannot grow: the first player has no medium figure in supply.",
        ),
        (BIRTH, {}, "It lands on a birth space."),
        (
            BIRTH,
            {"fish__supply__small": 1},
            "It lands on a birth space. No fish is born: the first player has no small figure in supply.",
        ),
        (SURPRISE, {"token": "grow"}, "It lands on a surprise space."),
        (SURPRISE, {}, "It lands on a surprise space. The pile is empty, so no token is drawn."),
    ],
)
def test_what_a_space_does(tile, overrides, ending):
    assert told(tile, "a1-a2", **overrides) == STEPS + ending


def test_used_plankton_and_a_reshuffle():
    eaten = told(PLANKTON, "a1-a2 a2-a1 a1-a2", turn__steps=4, rules__plankton="once_per_player")
    assert eaten.endswith("This player has eaten that plankton already.")
    again = told(SURPRISE, "a1-a2 draw:x a2-a1 a1-a2", "", turn__steps=4, rules__empty_pile="reshuffle")
    assert again.endswith("It lands on a surprise space. The discarded tokens return to the pile.")


@pytest.mark.parametrize(
    ("effects", "ending"),
    [
        ("shrink shrink", "The fish cannot shrink: small is the smallest size."),
        (
            "lose_score teleport",
            "They have no capture to lose. The fish stays, since no other space of that kind is free.",
        ),
        ("grow", "The first player's fish on a2 grows to medium."),
        ("score score", "The first player scores 2 captures (2 of 5)."),
        ("score lose_score", "The first player scores 1 capture (1 of 5). The first player loses 1 capture (0 of 5)."),
        ("extra_step", "The first player gains 1 extra step."),
        ("end_turn", "The first player loses 1 step."),
        ("slow_enemy", "The second player's next turn will have 1 step fewer."),
        ("slow_enemy slow_enemy", "The second player's next turn will have 2 steps fewer."),
        ("win", "The first player wins by a special rule."),
        (
            "hook_own",
            "The first player's small fish on a2 is hooked. The second player wins: the first player has no fish left.",
        ),
    ],
)
def test_what_a_token_does(effects, ending):
    draws, rule, outcome = told(SURPRISE, "a1-a2 draw:x", effects).split(". ", 2)
    assert (f"{draws}. ", rule.startswith("X token: "), outcome) == (DRAWS, True, ending)


@pytest.mark.parametrize(
    ("effects", "overrides", "ending"),
    [
        ("", {}, "That token has no effect."),
        ("grow grow grow", {}, "grows to big. The fish cannot grow: big is the largest size."),
        ("grow grow", {"fish__supply__big": 0}, "cannot grow: the first player has no big figure in supply."),
        ("hook_own grow", {}, 'The fish is gone, so "the fish grows one size" is skipped.'),
        ("hook_own hook_own", {}, 'The fish is gone, so "you lose the fish" is skipped.'),
        ("birth", {"fish__supply__small": 2}, "No fish is born: the first player has no small figure in supply."),
        ("hook_enemy", {}, "There is no enemy fish on the tile to remove."),
        ("shrink_enemy", {}, "There is no enemy fish on the tile to shrink."),
        ("end_turn end_turn", {}, "loses 1 step. The turn has no step left to lose."),
        ("extra_step", {"turn__steps": 20}, "No step is added, since the turn has 20 already, which is the most."),
    ],
)
def test_an_effect_that_does_nothing_is_given_its_cause(effects, overrides, ending):
    assert told(SURPRISE, "a1-a2 draw:x", effects, "a1 b1", "h4", board__layout="t t", **overrides).endswith(ending)


def test_a_cause_is_of_its_own_moment_and_not_of_the_actions_end():
    # Growing frees a small figure.
    assert "has no small figure" in told(SURPRISE, "a1-a2 draw:x", "birth grow", fish__supply__small=1)
    walled = {"first": "b1", "second": "c2", "board__layout": "u t", "board__tiles__u": "?W/W."}
    text = told("../..", "b1-a2 draw:x move:b1", "grow jump birth", fish__supply__small=1, **walled)
    assert text.endswith("moves to b1. There is no free sea on the tile for a new fish.")


@pytest.mark.parametrize(
    ("row", "first", "cause"),
    [
        (">W..", "a1", "it cannot stop on the wreck at b2"),
        ("v...", "a1", None),
        ("><..", "a1", "it has drifted from a2 already"),
        (">v..", "a1 b1", "the fish on b1 is in the way"),
    ],
)
def test_why_a_fish_stays_on_a_current(row, first, cause):
    text = told(f"..../..../{row}/....", "a1-a2", first=first)
    assert text.endswith(f"It stays on the current: {cause}." if cause else "The current carries it to a1.")


def test_a_token_that_a_setting_changes_is_explained():
    text = told(SURPRISE, "a1-a2 draw:spin", tokens__spin=1, rules__spin="own_tile")
    assert text.endswith("Spin token: you give the tile a quarter turn, left or right.")


def test_a_boxed_token_needs_no_explaining():
    assert told(SURPRISE, "a1-a2 draw:birth", tokens__birth=1) == "The first player draws the birth token."


@pytest.mark.parametrize(
    ("effects", "choice", "text"),
    [
        (
            "grow spin shrink",
            "spin:a1:right",
            "The first player spins the tile from a1 to d4 a quarter turn clockwise. "
            "The first player's fish on b4 shrinks to small.",
        ),
        ("birth", "place:c2", "A small fish is born to the first player on c2."),
        ("jump", "move:c2", "The small fish on a2 moves to c2."),
        ("shrink_enemy", "pick:d4", "The fish on d4 is picked, but cannot shrink: small is the smallest size."),
        (
            "hook_enemy hook_own",
            "hook:d4",
            "The second player's small fish on d4 is hooked. The first player's small fish on a2 is hooked. "
            "Both players win at once, so the game is a draw.",
        ),
    ],
)
def test_choices_and_the_effects_that_follow_them(effects, choice, text):
    assert told(SURPRISE, f"a1-a2 draw:x {choice}", effects) == text


def test_a_current_carries_a_fish_to_an_invented_space():
    pearl = {"symbol": "O", "effects": ["score"], "uses": "once"}
    board = "..../..../>>O./...."
    assert told(board, "a1-a2", spaces__pearl=pearl) == (
        f"{STEPS}The current carries it to c2. It lands on a pearl space. "
        "Pearl (O): when your step ends here, you count one capture; each such space does this once in the game. "
        "The first player scores 1 capture (1 of 5)."
    )
    again = told(board, "a1-a2 c2-b2", spaces__pearl=pearl)
    assert again.endswith("The current carries it to c2. That pearl space is used up, so nothing happens.")
    assert told("..../..../<.../....", "a1-a2") == f"{STEPS}It stays on the current: the arrow points off the board."


def test_a_house_rule_is_told_when_it_fires():
    rule = {"when": "turn_start", "if": {"seat": "second"}, "do": ["extra_step"]}
    assert told(OPEN, "a1-a2", turn__steps=1, house_rules__boost=rule) == (
        f"{STEPS}As turn 2 begins, a house rule applies to the second player. "
        "House rule boost: at the start of your turn, if you are the second player, you get one more step this turn. "
        "The second player gains 1 extra step."
    )
    idle = told(OPEN, "a1-a2", house_rules__diet={"when": "step", "do": ["shrink"]})
    assert idle.endswith("the fish shrinks one size. The fish cannot shrink: small is the smallest size.")


@pytest.mark.parametrize(
    ("tile", "actions", "overrides", "ending"),
    [
        (SURPRISE, "a1-a2 draw:x", {"token": "grow", "rules__kept_tokens": ["x"]}, "one size. It goes to their hand."),
        (SURPRISE, "a1-a2 draw:x use:x:a2", {"token": "grow", "rules__kept_tokens": ["x"]}, "a2 grows to medium."),
        (PLANKTON, "a1-a2", {"rules__growth": "optional"}, "It finds plankton, and may grow."),
        (PLANKTON, "a1-a2 grow:no", {"rules__growth": "optional"}, "chooses not to grow the fish on a2."),
        (OPEN, "a1-a2 a2-a3 pie:keep", {"turn__pie": True}, "The second player keeps their side."),
        (OPEN, "a1-a2 a2-a3 pie:swap", {"turn__pie": True}, "the fish that opened. The first player moves next."),
        (OPEN, "a1-a2 a2-a3", {"win__quiet_turns": 1}, "captured for 1 turn, and the game is a draw."),
        ("../..", "a1-a2", {"second": "a2 b2", "sizes__small__worth": 3}, "which counts as 3 captures (3 of 5)."),
        (
            SURPRISE,
            "a1-a2 draw:x a2-a3",
            {"token": "slow_enemy slow_enemy"},
            "no steps in turn 2, since they owed them all.",
        ),
        (
            "../?.",
            "b1-a1 draw:x",
            {"first": "b1", "token": "spin_all", "board__layout": "t t/t t"},
            "spins every tile a quarter turn clockwise.",
        ),
    ],
)
def test_other_inventions(tile, actions, overrides, ending):
    assert told(tile, actions, **overrides).endswith(ending)


def test_an_effect_with_a_new_kind_of_event_is_told_in_its_own_words(monkeypatch):
    monkeypatch.setitem(EFFECTS, "glow", Effect("the fish glows", Trait.NONE))
    events = (Event("effect", 1, "first", name="glow"), Event("glowed", 1, "first", "a2"))
    monkeypatch.setattr(sim.Game, "events", events)
    assert told(OPEN, "a1-a2") == "For the first player: the fish glows."


@pytest.mark.parametrize(
    ("rule", "actions", "ending"),
    [
        ({"when": "step", "if": {"die": [6]}, "do": ["score"]}, "a1-a2 roll:2", "so the house rule r does not apply."),
        ({"when": "step", "do": [{"unmark": {"as": "king"}}]}, "a1-a2", "The fish does not have the mark king."),
        (
            {"when": "step", "do": [{"shrink": {"marked": "king"}}, "shrink"]},
            "a1-a2",
            'There is no fish for "one fish marked king (you choose) shrinks one size". '
            "The fish cannot shrink: small is the smallest size.",
        ),
        (
            {"when": "step", "do": [{"grow": {"whose": "enemy"}}, "shrink"]},
            "a1-a2 pick:d4",
            "fish on d4 grows to medium. The fish cannot shrink: small is the smallest size.",
        ),
        (
            {"when": "action", "do": [{"mark": {"as": "king"}}]},
            "act:r:a1",
            "takes the action r with the small fish on a1. House rule r: in place of a step, you may spend 1 step on a "
            "fish of yours: the fish gains the mark king. The first player's small fish on a1 gains the mark king.",
        ),
    ],
)
def test_rolls_actions_and_effects_with_arguments(rule, actions, ending):
    assert told(OPEN, actions, house_rules__r=rule, marks__king={}).endswith(ending)


def test_lost_steps_and_turns():
    trap = "..../WWWW/WWWW/.WPW"
    assert told(trap, "a1-c1").endswith("The first player has no legal step and loses the rest of the turn.")
    assert told(trap, "a1-c1 d4-c4 c4-d4").endswith("to d4. The first player has no legal step and loses turn 3.")
    assert told("WPW./WWWW/WWWW/.WPW", "a1-c1 d4-b4").endswith(
        "Neither player has a legal step in turns 3 to 200. The turn limit is reached, and the game is a draw."
    )


def test_thousands_of_turns_in_one_action_are_told_briefly():
    rule = {"when": "turn_start", "do": ["lose_score"]}
    text = told("WPW./WWWW/WWWW/.WPW", "a1-c1 d4-b4", win__turn_limit=10_000, house_rules__tax=rule)
    assert (text.count("House rule tax:"), len(text) < 2_500) == (1, True)
    assert text.endswith("up to turn 10,000, is too long to tell. The turn limit is reached, and the game is a draw.")


@pytest.mark.slow
def test_any_game_can_be_told_and_only_its_last_action_ends_it():
    for seed in range(120):
        rng = random.Random(seed)
        game = sim.Game((plain_variant, invented_variant, composed_variant, composed_variant)[seed % 4](rng), seed)
        for _ in range(100):
            fish, midway = len(game.fish), _MidAction(game.copy())
            text = play_and_narrate(game, rng.choice(game.legal_actions())).text
            assert text.endswith(".")
            assert "None" not in text
            assert " . " not in f"{text} ", "an effect did nothing, and has no cause to give"
            if not is_cut(game.events):
                for event in game.events:
                    midway.follow(event)
                assert midway.small_figures == {seat: supply["small"] for seat, supply in game.supplies.items()}
                if game.effect and midway.has_tile:
                    assert midway.size == _MidAction(game).size
                assert not game.effect or midway.call() == _MidAction(game).call()
                assert not game.effect or midway.call().name == game.effect
                assert not game.effect or midway.has_tile == _MidAction(game).has_tile
            assert "For the" not in text, "an event of the engine has no sentence"
            assert (" wins" in text or "is a draw" in text) == (game.outcome is not None)
            losses = ("captures a", "is hooked", "is lost", "is eaten", "too long")
            assert any(told in text for told in losses) >= (len(game.fish) < fish)
            if game.outcome:
                break
