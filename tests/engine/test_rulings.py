"""The subtle rulings of docs/rules.md, each in a position worked out by hand."""

import pytest

from tests.engine.positions import played, position, targets

OPEN = "..../..../..../...."
PLANKTON = "..../..../P.../...."  # on a2
SURPRISE = "..../..../?.../...."  # on a2
BENT_WRECKS = "..../..../WW../...."  # on a2 and b2


@pytest.mark.parametrize(
    ("wrecks", "reached"), [("any_direction", {"b1", "a3", "b3", "c2"}), ("straight", {"b1", "a3"})]
)
def test_a_small_fish_crosses_wrecks_but_never_to_where_it_began(wrecks, reached):
    game = position(BENT_WRECKS, "a1", "d4", rules__wrecks=wrecks)
    assert sorted(game.legal_actions()) == sorted(f"a1-{space}" for space in reached)


def test_straight_through_a_wreck_off_the_board_is_no_step():
    assert targets(position("..../..../..../W...", "b1", "d4", rules__wrecks="straight"), "b1") == {"b2", "c1"}


def test_a_medium_fish_stops_at_wrecks():
    assert targets(position("..../W.../PW../....", "a1", "d4", "a1-a2"), "a2") == {"a1"}


def test_a_bigger_enemy_blocks_and_a_smaller_one_is_captured():
    game = position(PLANKTON, "a1", "a4 d4", "a1-a2 a4-a3 a2-a3", turn__steps=1)
    assert game.captures == {"first": 1, "second": 0}
    assert targets(position(PLANKTON, "a1", "a4", "a1-a2 a2-a3"), "a4") == {"b4"}


def test_backtracking_is_only_banned_for_the_next_step_of_the_turn():
    assert "a1" in targets(position(OPEN, "a1", "d4", "a1-a2"), "a2")
    game = position(OPEN, "a1", "d4", "a1-a2", turn__backtrack=False)
    assert targets(game, "a2") == {"a3", "b2"}
    assert "a2" in targets(played(game, "a2-b2 d4-d3 d3-d2"), "b2")


def test_a_spin_lifts_the_ban_on_backtracking():
    game = position(
        "../?.", "b1", "d4", "b1-a1 draw:x spin:c3:left", "spin", board__layout="t t/t t", turn__backtrack=False
    )
    assert "b1" in targets(game, "a1")


def test_growth_exchanges_figures_and_needs_one_in_the_supply():
    game = position(PLANKTON, "a1", "d4", "a1-a2 a2-a1 a1-a2", turn__steps=3, fish__supply__big=0)
    assert game.fish["a2"].size == "medium"
    assert game.supplies["first"] == {"small": 6, "medium": 3, "big": 0}


def test_plankton_feeds_each_player_once():
    steps = "a1-a2 a2-a1 a1-a2 a2-b2 a4-a3 a3-a2"
    game = position(PLANKTON, "a1", "a4", steps, turn__steps=4, rules__plankton="once_per_player")
    assert game.fish == {"b2": ("first", "medium"), "a2": ("second", "medium")}
    assert game.used_plankton == {"first": ["a2"], "second": ["a2"]}


def test_a_visit_without_growth_does_not_use_plankton_up():
    game = position(PLANKTON, "a1", "d4", "a1-a2", rules__plankton="once_per_player", fish__supply__medium=0)
    assert game.used_plankton["first"] == []


def test_a_spin_carries_fish_and_marks_and_triggers_nothing():
    steps = "a1-a2 a2-b2 draw:x spin:a1:right"
    game = position("..../..../P?../....", "a1", "d4", steps, "spin", rules__plankton="once_per_player")
    assert game.fish == {"b3": ("first", "medium"), "d1": ("second", "small")}
    assert (game.spaces["b4"], game.used_plankton["first"], game.to_move) == ("plankton", ["b4"], "second")


def test_the_drawer_is_still_the_drawer_after_a_spin():
    game = position(SURPRISE, "a1", "d4", "a1-a2 draw:x spin:a1:left", "spin grow")
    assert game.fish == {"c1": ("first", "medium"), "a4": ("second", "small")}


@pytest.mark.parametrize(("birth", "places"), [("same_tile", 3), ("anywhere", 5)])
def test_a_birth_needs_a_free_sea_space(birth, places):
    game = position("../.B", "a1", "a4", "a1-b1", board__layout="t/t", rules__birth=birth)
    assert (game.decision, len(game.legal_actions())) == ("birth", places)


def test_a_birth_token_keeps_to_its_tile_and_the_newborn_may_move():
    game = position("../.?", "a1", "a4", "a1-b1 draw:x", "birth", board__layout="t/t", rules__birth="anywhere")
    assert set(game.legal_actions()) == {"place:a1", "place:a2", "place:b2"}
    assert targets(played(game, "place:a2"), "a2") == {"a1", "a3", "b2"}


def test_no_birth_without_a_figure():
    assert position("..../..../B.../....", "a1", "d4", "a1-a2", fish__supply__small=1).decision == "step"


@pytest.mark.parametrize(("empty_pile", "to_move"), [("nothing", "first"), ("reshuffle", "chance")])
def test_an_empty_pile_returns_only_when_a_fish_arrives(empty_pile, to_move):
    game = position(SURPRISE, "a1", "d4", "a1-a2 draw:x a2-a1", "", turn__steps=4, rules__empty_pile=empty_pile)
    assert game.pile == {}
    assert played(game, "a1-a2").to_move == to_move


def test_a_winning_capture_comes_before_the_space():
    game = position(
        PLANKTON, "a1", "a4 d4", "a1-a2 a4-a3", turn__steps=1, fish__supply__medium={"first": 0}, win__captures=1
    )
    played(game, "a2-b2 d4-d3 b2-a2 a3-a2")
    assert (game.outcome, game.turn, game.fish["a2"]) == (("second", "captures"), 6, ("second", "small"))


def test_the_end_is_checked_only_after_the_last_effect_of_a_token():
    game = position(SURPRISE, "a1", "d4", "a1-a2 draw:x place:b2", "hook_own grow birth")
    assert (game.outcome, game.fish["b2"]) == (None, ("first", "small"))


def test_a_fisherman_who_takes_both_last_fish_draws_the_game():
    game = position(SURPRISE, "a1", "d4", "a1-a2 draw:x", "hook_own hook_enemy")
    assert (game.outcome, game.legal_actions()) == (None, ["hook:d4"])
    assert (played(game, "hook:d4").outcome, game.captures) == (("draw", "both"), {"first": 0, "second": 0})


@pytest.mark.parametrize(("goal", "reason"), [(1, "captures"), (2, "wipeout")])
def test_a_scoring_fisherman_counts_for_the_opponent(goal, reason):
    game = position(SURPRISE, "a1", "d4", "a1-a2 draw:x", "hook_own", rules__fisherman_scores=True, win__captures=goal)
    assert (game.outcome, game.captures) == (("second", reason), {"first": 0, "second": 1})


def test_hooks_reach_only_the_tile():
    steps, effects = "a1-b1 draw:x", "hook_enemy hook_own"
    game = position("../.?", "a1 c1", "a4", steps, effects, board__layout="t t/t t", rules__fisherman_takes="choice")
    assert game.legal_actions() == ["hook:b1"]


def test_a_turn_has_at_most_20_steps():
    assert position(SURPRISE, "a1", "d4", "a1-a2 draw:x", "extra_step " * 3, turn__steps=19).steps_left == 19


@pytest.mark.parametrize(("effects", "to_move"), [("end_turn extra_step", "first"), ("extra_step end_turn", "second")])
def test_effects_come_in_order(effects, to_move):
    assert position(SURPRISE, "a1", "d4", "a1-a2 draw:x", effects).to_move == to_move


def test_turns_without_a_legal_step_are_lost_but_counted():
    game = position("..../WWWW/WWWW/.WPW", "a1", "d4", "a1-c1")
    assert (game.to_move, game.turn) == ("second", 2)
    assert (played(game, "d4-c4 c4-d4").to_move, game.turn) == ("second", 4)


@pytest.mark.parametrize(("at_limit", "winner"), [("draw", "draw"), ("most_captures", "first")])
def test_the_turn_limit(at_limit, winner):
    game = position(SURPRISE, "a1", "d4", "a1-a2 draw:x a2-a3", "score", win__turn_limit=1, win__at_limit=at_limit)
    assert (game.outcome, game.turn) == ((winner, "turn_limit"), 1)


def test_alternate_placing_skips_a_player_who_has_finished():
    game = position(OPEN, "a1", "a4 b4 c4", fish__placing="alternate", turn__opening_steps=1)
    assert (game.to_move, game.turn, game.steps_left) == ("first", 1, 1)
