"""The parts that combine, each in a position that is worked out by hand."""

import pytest

import sim

OPEN_SEA = {"tiles": {"a": "..../..../..../...."}, "layout": "a", "shuffle": False, "rotate": False}
SET_UP = "place:a1 place:c1 place:b4 place:d4"


def game_of(actions="", face=None, **overrides):
    board = OPEN_SEA | ({"tiles": {"a": face}} if face else {})
    game = sim.Game(sim.load("base", {"board": board, "fish.start": 2, **overrides}))
    return played(game, f"{SET_UP} {actions}")


def played(game, actions):
    for action in actions.split():
        game.play(action)
    return game


def happened(game):
    return [(event.kind, event.seat, event.space, event.name) for event in game.events if event.kind != "effect"]


def test_a_net_holds_a_fish_for_the_rest_of_this_turn_and_all_of_the_next():
    net = {"symbol": "N", "effects": [{"mark": {"as": "netted"}}]}
    game = game_of(
        "a1-a2", "..../..../N.../....", spaces={"net": net}, marks={"netted": {"stuck": True, "lasts": "turn"}}
    )
    assert happened(game)[-1] == ("marked", "first", "a2", "netted")
    played(game, "c1-d1 b4-a4 a4-b4 d1-c1")
    assert (game.turn, game.expiring_marks) == (3, {"a2": ("netted",)})
    assert not [action for action in game.legal_actions() if action.startswith("a2")]
    assert ("expired", "first", "a2", "netted") in happened(played(game, "c1-d1"))
    assert game.marks == {}


def test_a_king_is_crowned_in_turn_0_and_its_capture_counts_its_mark():
    crown = {"when": "game_start", "do": [{"mark": {"as": "king", "whose": "own"}}]}
    game = game_of(marks={"king": {"worth": 4}}, house_rules={"crown": crown}, **{"turn.steps": 4})
    assert (game.turn, game.to_move, game.legal_actions()) == (0, "first", ["pick:a1", "pick:c1"])
    played(game, "pick:a1 pick:b4 a1-a2")
    assert game.marks == {"a2": ("king",), "b4": ("king",)}
    played(game, "a2-a3 a3-a4 a4-b4")
    assert (game.outcome, game.captures["first"], game.marks) == (("first", "captures"), 5, {"b4": ("king",)})


def test_a_pincer_eats_a_safe_fish_and_the_spell_stays_quiet():
    rules = {
        "armour": {"when": "game_start", "do": [{"mark": {"as": "shell", "whose": "own", "all": True}}]},
        "pincer": {
            "when": "step",
            "do": [{"eat": {"whose": "enemy", "where": "beside", "flanked": True, "all": True}}],
        },
    }
    game = game_of(
        "a1-a2 c1-d1 b4-b3 b3-b2", marks={"shell": {"safe": True}}, house_rules=rules, **{"win.quiet_turns": 3}
    )
    assert "a2-b2" not in game.legal_actions()
    played(game, "d1-d2 d2-c2")
    assert ("eaten", "second", "b2", None) in happened(game)
    assert (game.captures["first"], game.outcome) == (1, ("draw", "quiet"))


def test_one_who_can_only_act_may_pass():
    rules = {"rest": {"when": "action", "uses": "once_per_player", "do": ["score"]}}
    game = game_of("a1-a2", house_rules=rules, **{"turn.steps": 3, "sizes.small.cost": 2})
    assert game.legal_actions() == ["act:rest:c1", "act:rest:a2", "pass"]
    assert happened(played(game.copy(), "pass"))[0] == ("passed", "first", None, None)
    played(game, "act:rest:a2")
    assert (game.turn, game.captures["first"], game.used_rules) == (2, 1, {"first": ["rest"], "second": []})
    assert "pass" not in game.legal_actions()


def test_the_rules_of_one_moment_share_one_roll():
    def rule(*faces):
        return {"when": "turn_start", "if": {"die": faces}, "do": ["extra_step"]}

    game = game_of(house_rules={"a": rule(5, 6), "b": rule(6)})
    assert (game.to_move, game.house_rule, game.chances()) == ("chance", "a", {f"roll:{n}": 1 / 6 for n in range(1, 7)})
    assert [played(game.copy(), f"roll:{face}").steps_left for face in range(1, 7)] == [2, 2, 2, 2, 3, 4]


def test_an_action_that_pays_for_itself_ends_after_twenty_steps():
    game = game_of("act:again:a1 " * 19, house_rules={"again": {"when": "action", "do": ["extra_step"]}})
    assert (game.turn, played(game, "act:again:a1").turn) == (1, 2)


@pytest.mark.parametrize(
    ("do", "outcome"),
    [([{"win": {"for": "enemy"}}], ("second", "rule")), (["win", {"win": {"for": "enemy"}}], ("draw", "both"))],
)
def test_a_win_for_the_enemy(do, outcome):
    assert game_of("a1-a2 a2-a1", house_rules={"end": {"when": "turn_end", "do": do}}).outcome == outcome


def test_a_swap_takes_the_marks_along_and_spares_a_closed_space():
    rules = {"a": {"when": "step", "do": [{"mark": {"as": "tag"}}, {"swap": {"whose": "any"}}]}}
    overrides = {"spaces.den": {"symbol": "D", "open_to": ["small"]}, "fish.start_as": {"second": ["big"]}}
    game = game_of("a1-a2", "..../..../D.../....", marks={"tag": {}}, house_rules=rules, **overrides)
    assert game.legal_actions() == ["pick:c1", "pick:d4"]
    played(game, "pick:d4")
    assert (game.marks, game.fish["a2"].seat, game.fish["d4"].seat) == ({"d4": ("tag",)}, "second", "first")
