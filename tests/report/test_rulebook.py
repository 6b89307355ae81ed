"""A variant in plain sentences."""

import subprocess
import sys

import pytest

from sim.config import ConfigError, change, from_dict, load, rules_dict
from sim.config.effects import CONDITIONS, EFFECTS
from sim.config.schema.paths import RULE_SECTIONS, SETTINGS
from sim.report.formatting import changes_phrase, introduction
from sim.report.rulebook import (
    house_rule_sentence,
    invented_rules,
    rule_changes,
    rulebook,
    space_sentence,
    token_sentence,
)

# Every setting has a bearing on this game.
RICH = from_dict(
    {
        "spaces": {"reef": {"symbol": "R"}, "pearl": {"symbol": "X", "effects": ["score"]}},
        "board": {"tiles": {"red": "...\nRX>\n...\n"}},
        "fish": {"start": 2, "supply": {"huge": 1}},
        "marks": {"king": {}},
        "house_rules": {
            "feast": {"when": "step", "do": ["score"]},
            "crown": {"when": "action", "if": {"count": {"at_least": 1}}, "do": [{"mark": {"as": "king"}}]},
        },
    }
)
NAMES = {"board": "blue", "spaces": "pearl", "tokens": "spin", "token_effects": "spin", "house_rules": "feast"}
TRIED = [True, False, 1, 2, 3, ["medium"], ["grow"], ["spin"], ["blue"], [0, 180], "reef", "blue red/green yellow"]
NAMES |= {"marks": "king"}
TRIED += [".../.P./...", "king"]
IN_EFFECTS = ("rules.fisherman_takes", "rules.fisherman_scores", "rules.spin")  # told in the effects' own words
PLAY_SETTINGS = [path for path in SETTINGS if path[0] in RULE_SECTIONS and path[-1] != "symbol"]


def told(config):
    return [rule for chapter in rulebook(config) for rule in chapter.rules]


def whole_text(config):
    return " ".join(rule.text for rule in told(config))


def key_in_rich(path):
    is_of_action = path[0] == "house_rules" and (path[2] == "cost" or path[2:4] == ("if", "count"))
    return ".".join(path).replace("*", "crown" if is_of_action else NAMES.get(path[0], ""))


def variants_in(key, choices):
    for value in [*choices, *TRIED]:
        try:
            changed = change(RICH, {key: value})
        except ConfigError:
            continue
        if rules_dict(changed) != rules_dict(RICH):
            yield changed


@pytest.mark.parametrize("path", PLAY_SETTINGS, ids=".".join)
def test_every_setting_that_changes_play_changes_its_own_sentence(path):
    key = key_in_rich(path)
    variants = list(variants_in(key, getattr(SETTINGS[path].read, "choices", ())))
    assert variants, "add a value for this setting to TRIED"
    books = {whole_text(config) for config in [RICH, *variants]}
    # `whose: any` and `where: board` say no more than leaving them out.
    says_nothing = path[-2:] in (("count", "whose"), ("count", "where"))
    assert len(books) == 1 + len({str(rules_dict(config)) for config in variants}) - says_nothing
    variants = [config for config in variants if whole_text(config) != whole_text(RICH)]
    for config in variants:
        (only,) = (each for each in rule_changes(config, RICH) if f"{key}.".startswith(f"{each.key}."))
        assert only.was != only.now
        before, after = ([rule.text for rule in told(each) if only.key in rule.keys] for each in (RICH, config))
        assert before != after or key in IN_EFFECTS


@pytest.mark.parametrize("name", ["base", "retail", "short-race", "big-board"])
def test_a_game_that_invents_nothing_has_no_invented_rule_and_no_huge_fish(name):
    assert invented_rules(load(name)) == []
    assert "huge" not in whole_text(load(name)) + introduction(load(name))


def test_the_sentences_of_the_manuals_example():
    config = from_dict(
        {
            "spaces": {"seaweed": {"symbol": "h", "shelter": True}, "oyster": {"symbol": "X", "open_to": ["small"]}},
            "token_effects": {"turbo": ["extra_step", "extra_step", "shrink"]},
            "tokens": {"turbo": 1},
            "rules": {"kept_tokens": ["turbo"]},
            "house_rules": {
                "raid": {"when": "turn_start", "if": {"holds": "oyster", "behind_by": 2}, "do": ["hook_enemy"]}
            },
        }
    )
    assert space_sentence(config, "seaweed") == "Seaweed (H): a fish here cannot be captured."
    assert space_sentence(config, "oyster") == "Oyster (X): only small fish may step onto it."
    assert token_sentence(config, "turbo") == (
        "Turbo token: you keep it, and when you use it on one of your fish, you get one more step this turn (twice), "
        "then the fish shrinks one size."
    )
    assert house_rule_sentence(config, "raid") == (
        "House rule raid: at the start of your turn, if you are behind on captures by 2 or more and "
        "one of your fish is on an oyster space, you remove an enemy fish of your choice from the board."
    )
    assert all(rule.text in introduction(config) for rule in invented_rules(config))
    assert house_rule_sentence(config, "raid") in introduction(config)


def test_a_plain_space_names_the_house_rule_that_asks_for_it():
    assert space_sentence(RICH, "reef") == "Reef (R): it does nothing by itself."
    asked = change(RICH, {"house_rules.feast.if.on": "reef"})
    assert space_sentence(asked, "reef") == "Reef (R): it counts for the house rule feast."


@pytest.mark.parametrize(("count", "turns"), [(1, "1st, 2nd, 3rd"), (4, "4th, 8th, 12th"), (11, "11th, 22nd, 33rd")])
def test_every_nth_turn_is_spelled_out(count, turns):
    config = change(RICH, {"house_rules.feast.if.every": count})
    assert f"and it is your own {turns} ... turn, you count" in house_rule_sentence(config, "feast")


def test_a_fish_that_moves_only_diagonally_is_not_said_to_pass_wrecks():
    config = load("base", {"sizes.small.moves": "diagonal"})
    assert space_sentence(config, "wreck") == "Wreck: no fish enters."
    assert "steps only diagonally, captures small fish, and cannot pass through wrecks" in whole_text(config)


def test_each_effect_and_condition_has_words_of_its_own():
    values = {"seat": "first", "count": 2, "kind": "reef", "switch": False, "sizes": ["big"]}
    values |= {"mark": "king", "faces": [6], "fish": {"size": ["big"]}, "fish_count": {"at_most": 2}}
    needed = {"swap": {"whose": "enemy"}, "mark": {"as": "king"}, "unmark": {"as": "king"}}
    changes = [{"house_rules.feast.do": [{name: needed.get(name, {})}]} for name in EFFECTS]
    changes += [{f"house_rules.feast.if.{name}": values[each.takes]} for name, each in CONDITIONS.items()]
    sentences = {house_rule_sentence(change(RICH, each), "feast") for each in changes}
    assert len(sentences) == len(changes)
    assert not any("{" in sentence for sentence in sentences)


@pytest.mark.parametrize(
    ("overrides", "phrase"),
    [
        ({}, "nothing"),
        ({"win.captures": 4}, "captures to win 4 (was 5)"),
        ({"win.captures.second": 4}, "captures to win for the second player 4 (was 5)"),
        ({"tokens.spin": 0}, "spin tokens none (was 2)"),
        ({"turn.pie": True, "turn.steps": 3}, "steps a turn 3 (was 2); pie rule on (was off)"),
        ({"board.tiles.red": ".?./WBW/.P."}, "tile red rearranged"),
        ({"board.tiles.red": ".P./WBW/.B."}, "tile red redrawn (now 2 birth; was 1 birth, 1 surprise)"),
        ({"board.turns.red": [0]}, "tile red is turned not at all (was any way)"),
    ],
)
def test_changes_are_told_against_the_baseline(overrides, phrase):
    assert changes_phrase(load("retail", overrides), load("retail")) == phrase


def test_what_only_one_side_has_is_new_or_gone():
    assert changes_phrase(load("retail"), load("shark")) == "shark tokens none (was 2)"
    without = change(RICH, {"house_rules.feast": None})
    assert changes_phrase(without, RICH) == "no house rule feast"
    assert changes_phrase(RICH, without) == (
        "new house rule feast (after each of your steps, if the fish is still on the board, you count one capture)"
    )


def test_it_needs_neither_the_engine_nor_pandas():
    code = "import sys, sim.report.rulebook; print(*sorted({'numba', 'pandas'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""
