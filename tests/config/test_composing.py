"""Marks, effects with arguments, and the further moments and conditions, as they are read, refused and written."""

import random

import pytest

from sim.config import change, differences, from_dict, load, notes, parse_vary, rules_dict, settings, to_dict, to_yaml
from sim.config.equivalence import game_key
from sim.config.model import EffectCall, FishCount, FishFilter, HouseRule, Mark
from sim.runner.match import digest
from tests.variants import composed_variant

RULE = "marks.king: {worth: 1}\nhouse_rules:\n  odd:\n"


def test_parts_are_read_as_people_type_them(read):
    config = read("""
        Marks:
          Old-King: {Worth: 4}
          tag:
        spaces.Sea-Weed: {symbol: H, home: yes}
        spaces.Birth: {shelter: on}
        house rules:
          a:
            when: Turn End
            if: {die: [6, 5, 6], count: {On: sea weed, at least: 2}}
            do:
              - mark: {as: old king, Whose: Own, size: big}
              - score: {for: own}
              - spin:
              - {eat: {marked: TAG, all: yes}}
          b: {when: action, cost: 2, uses: once per turn, if.marked: tag, do: [unmark: {as: tag}]}
    """)
    assert config.marks == {"Old-King": Mark(False, False, 4, "game"), "tag": Mark(False, False, 0, "game")}
    assert (list(config.spaces), config.spaces["Sea-Weed"].home) == (["Sea-Weed"], True)
    assert [space.shelter for space in config.boxed_spaces.values()] == [True, False, False]
    crown = EffectCall("mark", FishFilter(whose="own", size=("big",)), mark="Old-King")
    assert config.house_rules == {
        "a": HouseRule(
            "turn_end",
            {"count": FishCount(on="Sea-Weed", at_least=2), "die": (5, 6)},
            (crown, "score", "spin", EffectCall("eat", FishFilter(marked="tag"), all=True)),
        ),
        "b": HouseRule("action", {"marked": "tag"}, (EffectCall("unmark", mark="tag"),), 2, "once_per_turn"),
    }


@pytest.mark.parametrize(
    ("lines", "line", "cause", "mend"),
    [
        ("when: step\ndo: [mark]", 5, "does not say which mark", "as: NAME"),
        ("when: step\ndo: [{mark: king}]", 5, "keys with values", "{mark: {as: king}}"),
        ("when: step\ndo: [{mark: {as: kign}}]", 5, "unknown mark 'kign'", "Did you mean 'king'?"),
        ("when: step\ndo:\n- score\n- eat:\n    who: enemy", 8, "eat takes no 'who'", "Did you mean 'whose'?"),
        ("when: step\ndo:\n- mark:\n  as: king", 6, "has 2 keys", "its own entry"),
        ("when: step\ndo: [{eat: {whose: theirs}}]", 5, "'theirs' is not a choice", "own, enemy, any"),
        ("when: step\ndo: [{eat: {on: plankon}}]", 5, "unknown kind of space", "Did you mean 'plankton'?"),
        ("when: step\ndo: [{eat: {whose: own, whose: any}}]", 5, "twice", "Keep one"),
        ("when: step\ndo: [{eat: {all: true}}]", 5, "does not say which fish", "whose: any"),
        ("when: step\ndo: [swap]", 5, "does not say which fish", "whose: own"),
        ("when: step\ndo: [{swap: {whose: own, all: true}}]", 5, "swap takes no 'all'", "It takes: whose"),
        ("when: step\ndo: [{birth: {for: enemy}}]", 5, "takes no arguments", "name alone"),
        ("when: step\ndo: [{score: 2}]", 5, "none takes a number", "[score, score]"),
        ("when: turn_end\ndo: [eat]", 5, "no fish has stepped", "whose: own"),
        ("when: game_start\ndo: [{swap: {whose: own}}]", 5, "none for swap", "when: step"),
        ("when: turn_end\ndo: [extra_step]", 5, "no step can follow", "turn_start"),
        ("when: game_start\ndo: []\nif: {every: 2}", 6, "there has been none", "Remove"),
        ("when: game_start\ndo: []\nif: {lost: 1}", 6, "there has been none", "Remove"),
        ("when: action\ndo: []\nif: {die: [6]}", 6, "no die can allow it", "turn_start"),
        ("when: action\ndo: []\nif: {captured: true}", 6, "asks about a step", "when: step"),
        ("when: action\ndo: []\nif: {victim: {size: [big]}}", 6, "asks about a step", "when: step"),
        ("when: turn_start\ndo: []\nif: {marked: king}", 6, "asks about a step", "'count'"),
        ("when: step\ndo: []\nif: {marked: none}", 6, "unknown mark 'none'", "king"),
        ("when: step\ndo: []\nif: {die: [7]}", 6, "7", "from 1 to 6"),
        ("when: step\ndo: []\nif: {die: []}", 6, "no face", "[5, 6]"),
        ("when: step\ndo: []\nif: {victim: {}}", 6, "is empty", "size, marked"),
        ("when: step\ndo: []\nif: {count: 3}", 6, "keys with values belong here", "at_least"),
        ("when: step\ndo: []\nif: {count: {whose: own}}", 6, "has no bound", "at_least"),
        ("when: step\ndo: []\nif: {count: {min: 2}}", 6, "unknown key 'min'", "Did you mean 'at_least'?"),
        ("when: step\ndo: []\nif: {count: {at_least: 3, at_most: 2}}", 6, "no count is", "Exchange"),
        ("when: action\ndo: []\ncost: 0", 6, "0", "1"),
    ],
)
def test_a_mistake_in_a_rule_gets_its_line_cause_and_mend(refusal, lines, line, cause, mend):
    [problem] = refusal(RULE + "".join(f"    {each}\n" for each in lines.split("\n"))).problems
    assert (problem.where.line, cause in problem.cause, mend in problem.mend) == (line, True, True), problem


@pytest.mark.parametrize(
    ("text", "cause", "mend"),
    [
        ("marks: {a: {}, b: {}, c: {}, d: {}, e: {}}", "5 marks", "fewer"),
        ("spaces.birth: {effects: [score]}", "built-in kind", "on: birth"),
        ("spaces.plankton: {uses: once}", "built-in kind", "rules.plankton"),
        ("spaces.wreck: {shelter: true}", "built-in kind", "another name"),
        ("spaces.reef: {symbol: R, home: true, open_to: [small]}", "closed to some size", "open_to"),
        ("extends: nets\nmarks.netted: null", "the mark is removed, but the space 'net'", "keep the mark"),
        ("dice: 2", "no key", "if: {die: [5, 6]}"),
        ("leaping: true", "not supported", "jump"),
    ],
)
def test_other_mistakes(refusal, text, cause, mend):
    [problem] = refusal(text).problems
    assert (cause in problem.cause, mend in problem.mend) == (True, True), problem


def test_home_spaces_make_room_for_the_set_up(read, refusal):
    text = "board: {tiles.a: HHH/.../HHH, layout: a, rotate: false}\nspaces.reef: {symbol: H, home: %s}"
    assert "only 0 sea" in str(refusal(text % "false"))
    assert read(text % "true").fish.start.first == 3


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("marks.a: {stuck: true}", "No fish ever gains the mark a"),
        ("marks.a: {}\ntoken_effects.spin: [{mark: {as: a}}]", "The mark a does nothing"),
        ("house_rules.a: {when: step, cost: 2, do: [score]}", "house_rules.a.cost has no effect"),
        ("house_rules.a: {when: action, cost: 3, do: [score]}", "it costs 3 steps"),
        ("house_rules.a: {when: game_start, if: {from_turn: 1}, do: [score]}", "before turn 1"),
        ("house_rules.a: {when: turn_end, do: [{eat: {where: beside}}]}", "never finds a fish"),
        ("house_rules.a: {when: step, if: {victim: {size: [huge]}}, do: [score]}", "never fires"),
    ],
)
def test_a_part_that_cannot_matter_gets_a_note(read, text, note):
    [found] = notes(read(text))
    assert note in found


@pytest.mark.parametrize(
    ("name", "identity"),
    [
        ("retail", "c23cd0350c9935f831e59ecfcbbfd3793c345188630535a9842d38c4692cb44b"),
        ("pearl", "ebea925bfc78eef48847cab3af48d2bf261e8b0f5e1c136edd6c58b95d7ed6d4"),
        ("hiding-places", "4483d9da380931bec8b8eb184a6d0372a5bb38063c5d956ea825479336224ce2"),
    ],
)
def test_games_without_the_parts_keep_their_identity_and_their_columns(name, identity):
    """The digests are those of release 1.1."""
    config = load(name, {"spaces.birth.shelter": False})
    assert digest(rules_dict(config)) == identity
    assert "marks" not in to_dict(config)
    assert not [key for key in settings(config) if key.startswith("spaces.birth") or key.endswith(".home")]


def test_flags_reach_into_the_parts():
    config = load("king-fish", sets=["house_rules.heir.if.count.at_most=1", "token_effects.spin=[{eat: {row: far}}]"])
    assert differences(config, load("king-fish")) == {
        "token_effects.spin": ("[spin]", "[{eat: {row: far}}]"),
        "house_rules.heir.if.count.at_most": (0, 1),
    }
    assert change(config, {"house_rules.heir.if.count": None}).house_rules["heir"].conditions == {}
    varied = ["marks.King.worth=1..2", "spaces.birth.uses=once,unlimited", "house_rules.heir.if.die=[6],[5,6]"]
    varied += ["house_rules.crown.do=[{mark: {as: king, whose: enemy}}],[]"]
    axes = parse_vary(varied, config)
    assert [axis.values for axis in axes] == [
        (1, 2),
        ("once", "unlimited"),
        ("[6]", "[5, 6]"),
        ("[{mark: {as: king, whose: enemy}}]", "[]"),
    ]
    for axis in axes:
        assert change(config, {axis.key: axis.values[0]}) != change(config, {axis.key: axis.values[1]})


@pytest.mark.parametrize(
    ("name", "changes", "is_same"),
    [
        ("retail", {"marks.idle": {"stuck": True}}, True),
        ("catch-up", {"house_rules.second_wind.cost": 2}, True),
        ("catch-up", {"house_rules.second_wind.uses": "once"}, False),
        ("retail", {"house_rules.wait": {"when": "action", "do": []}}, False),
        ("retail", {"spaces.birth.shelter": True}, False),
        ("retail", {"rules.plankton": "once"}, False),
        ("splitting", {"house_rules.split.cost": 2}, False),
        ("king-fish", {"marks.king.worth": 3}, False),
        ("king-fish", {"house_rules.heir.if.count.at_most": 1}, False),
    ],
)
def test_which_changes_make_another_game(name, changes, is_same):
    assert (game_key(load(name, changes)) == game_key(load(name))) == is_same


def test_dice_with_other_faces_are_other_games():
    one, other = (load("catch-up", {"house_rules.second_wind.if.die": faces}) for faces in ([6], [5, 6]))
    assert game_key(one) != game_key(other)


@pytest.mark.parametrize("seed", range(12))
def test_a_composed_variant_is_written_as_it_reads(read, seed):
    config = composed_variant(random.Random(seed))
    assert from_dict(to_dict(config)) == read(to_yaml(config)) == config
    assert change(config, {f"token_effects.{name}": each for name, each in config.token_effects.items()}) == config
    assert rules_dict(load("base", rules_dict(config))) == rules_dict(config)
