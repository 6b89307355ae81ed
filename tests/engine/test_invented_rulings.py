"""The subtle rulings for invented rules, each in a position worked out by hand."""

import pytest

from tests.engine.positions import played, position, targets

OPEN = "..../..../..../...."
POOL = "..../..../O.../...."  # on a2
SURPRISE = "..../..../?.../...."  # on a2


def pool(effects="", **traits):
    return {"spaces__pool": {"symbol": "O", "effects": effects.split(), **traits}}


def rule(when, do, name="rule", **conditions):
    return {f"house_rules__{name}": {"when": when, "if": conditions, "do": do.split()}}


def test_a_ring_of_currents_stops_before_the_space_where_the_step_ended():
    assert set(position("..../>v../^<../....", "a1", "d4", "a1-a2").fish) == {"b2", "d4"}


def test_a_current_crosses_joined_edges_and_only_the_last_space_acts():
    game = position("..../..../<..O/....", "a1", "d4", "a1-a2", board__wrap=True, **pool("score"))
    assert (game.fish["d2"], game.captures["first"]) == (("first", "small"), 1)


def test_a_diagonal_step_slips_between_wrecks_but_never_through_one():
    game = position("..../..../W.W./.W..", "a1", "d4", sizes__small__moves="diagonal")
    assert targets(game, "a1") == {"b2"}
    assert targets(position("..../..../.W../....", "a1", "d4", sizes__small__moves="any"), "a1") == {"a2", "b1"}


@pytest.mark.parametrize(
    ("first", "shelter", "may"), [("a1", False, False), ("a1 b1", False, True), ("a1 b1", True, False)]
)
def test_ganging_up_needs_another_fish_and_no_shelter(first, shelter, may):
    rules = {"rules__ganging_up": True, "sizes__small__eats": [], "turn__steps": 1, **pool(shelter=shelter)}
    assert ("b2" in targets(position(".../.O./...", first, "b3", "a1-a2 b3-b2", **rules), "a2")) == may


def test_a_costly_step_needs_all_of_its_cost():
    game = position(OPEN, "a1", "d4", "a1-a2", sizes__small__cost=2, turn__steps=3)
    assert (game.turn, game.to_move) == (2, "second")


def test_a_token_in_hand_cannot_be_used_without_a_legal_step():
    rules = {"rules__kept_tokens": ["x"], "sizes__small__cost": 2, "turn__steps": 3}
    game = position(SURPRISE, "a1", "d4", "a1-a2 draw:x", "grow", **rules)
    assert (game.to_move, game.hands["first"]) == ("second", {"x": 1})


def test_a_reshuffle_leaves_kept_tokens_in_hand():
    kept = {"rules__kept_tokens": ["x"], "rules__empty_pile": "reshuffle", "turn__steps": 9}
    game = position(SURPRISE, "a1", "d4", "a1-a2 draw:x a2-a1 a1-a2", "", **kept)
    assert (game.decision, game.pile) == ("step", {})
    assert played(game, "use:x:a2 a2-a1 a1-a2").chances() == {"draw:x": 1}


def test_the_tile_stays_and_the_drawer_is_hooked_wherever_it_went():
    actions, effects = "a1-a2 move:c4 draw:x", pool("teleport draw")
    game = position("O./..", "a1 b1", "d4", actions, "hook_own birth", board__layout="t t/t t", **effects)
    assert set(game.fish) == {"b1", "d4"}
    assert set(game.legal_actions()) == {"place:a1", "place:b2"}


def test_a_rule_is_passed_over_once_an_earlier_one_took_the_fish():
    rules = rule("step", "hook_own", "a") | rule("step", "score", "B")
    assert position(OPEN, "a1 b1", "d4", "a1-a2", **rules).captures["first"] == 0


def test_the_end_is_checked_after_each_rule_at_the_start_of_a_turn():
    rules = rule("turn_start", "score", "a") | rule("turn_start", "lose_score", "b")
    assert position(OPEN, "a1", "d4", win__captures=1, **rules).outcome == ("first", "captures")


@pytest.mark.parametrize(("effects", "reason"), [("win hook_enemy", "rule"), ("win score hook_enemy", "captures")])
def test_the_reason_of_a_claimed_win(effects, reason):
    assert position(POOL, "a1", "d4", "a1-a2 hook:d4", win__captures=1, **pool(effects)).outcome == ("first", reason)


def test_steps_owed_never_outlast_one_turn():
    game = position(POOL, "a1", "d4", "a1-a2 a2-a3", **pool("slow_enemy " * 3))
    assert (game.turn, game.to_move) == (3, "first")
    assert (played(game, "a3-b3 b3-b2").turn, game.steps_left) == (4, 2)


def test_after_a_swap_every_counts_the_turns_of_the_person():
    game = position(OPEN, "a1", "d4", "a1-a2 a2-a3 pie:swap", turn__pie=True, **rule("turn_start", "score", every=2))
    assert (game.to_move, game.turn, game.captures) == ("first", 2, {"first": 1, "second": 0})
    assert game.fish == {"a3": ("second", "small"), "d4": ("first", "small")}


def test_after_a_swap_the_far_row_is_the_other_one():
    rules = {"turn__pie": True, "turn__steps": 1, **rule("step", "score", far_row=True)}
    game = position(".../.../...", "a1", "c3", "a1-a2 pie:swap c3-c2 a2-a1", **rules)
    assert game.captures == {"first": 0, "second": 0}
    assert played(game, "c2-c1 a1-a2").captures == {"first": 1, "second": 0}


def test_a_capture_that_counts_for_nothing_still_breaks_the_quiet():
    rules = {"win__quiet_turns": 2, "sizes__small__worth": 0, "turn__steps": 1}
    game = position(".../.../...", "a1 c1", "a3", "a1-a2 a3-a2 c1-c2", **rules)
    assert game.outcome is None
    assert (played(game, "a2-a3").outcome, game.turn) == (("draw", "quiet"), 4)


def test_the_turn_limit_comes_before_quiet_turns_and_the_pie():
    game = position(OPEN, "a1", "d4", "a1-a2 a2-a3", win__turn_limit=1, win__quiet_turns=1, turn__pie=True)
    assert game.outcome == ("draw", "turn_limit")
