import random
import re

import pytest

from sim.config import Dealing, change, load, notes
from sim.config.schema.paths import SETTINGS, pattern_of
from tests.reference import Reference
from tests.variants import invented_variant


def faces(face):
    return {"board.tiles": dict.fromkeys(("blue", "red", "yellow", "green"), face)}


def rule(conditions, do=("score",)):
    return {"house_rules.odd": {"when": "step", "if": conditions, "do": do}}


def reef(**keys):
    return {"spaces.reef": {"symbol": "R", **keys}, "board.tiles.red": ".P./WRW/.?."}


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        ({"board.tiles.extra": "."}, "never dealt: extra"),
        ({"token_effects.shark": ["score"]}, "not in the pile: shark"),
        ({"token_effects.blank": ["score"]}, "tokens.blank is 0"),
        (faces(".../PB./..."), "surprise space"),
        ({"win.captures.first": 13}, "at most 12"),
        ({"win.captures.second": 7, "fish.supply": {"medium.first": 0}}, "at most 6"),
        ({"win.captures.first": 17, "sizes.big.worth": 3}, "at most 16"),
        ({"rules.fisherman_scores": True, "tokens.fisherman": 0}, "rules.fisherman_scores has no effect"),
        ({"rules.fisherman_takes": "choice", "token_effects.fisherman": ["hook_enemy"]}, "fisherman_takes has no"),
        ({"turn.backtrack": False, "turn.steps": 1}, "turn.backtrack has no effect"),
        ({"turn.opening_steps": 2}, "turn.opening_steps has no effect"),
        ({"rules.spin": "own_tile", "tokens.spin": 0}, "rules.spin has no effect"),
        ({"rules.plankton": "once_per_player", **faces(".../?B./...")}, "no tile in play has a plankton"),
        ({"rules.growth": "optional", "fish.supply": {"medium": 0, "big": 0}}, "no larger figure"),
        ({"rules.birth": "anywhere", **faces(".../?P./...")}, "no tile in play has a birth"),
        ({"rules.wrecks": "straight", "sizes.small.wrecks": False}, "no fish passes wrecks"),
        (
            {"rules.empty_pile": "reshuffle", "tokens": {"fisherman": 0, "plankton": 0, "birth": 0, "spin": 0}},
            "no token",
        ),
        ({"rules.ganging_up": True, "fish.supply": {"medium": 0, "big": 0}}, "eats all others anyway"),
        ({"rules.kept_tokens": ["blank"]}, "Nobody can keep a blank"),
        ({"win.quiet_turns": 200}, "win.quiet_turns has no effect"),
        ({"board": {"pinned": ["red"], "shuffle": False}}, "board.shuffle is false"),
        ({"board": {"pinned": ["red"], "layout": "blue blue/yellow green", "spare": ["red"]}}, "no place"),
        ({"board": {"turns.red": [0], "rotate": False}}, "board.rotate is false"),
        ({"board": {"mirror": True, "shuffle": False}}, "lower half"),
        ({"fish.start_as": ["small"]}, "start small anyway"),
        ({"fish.supply": {"big": 0, "huge": 1}}, "no fish can ever become huge"),
        ({"sizes.huge.cost": 2}, "fish.supply.huge is 0"),
        ({"sizes.big.eats": ["small", "medium", "big", "huge"]}, "sizes that no fish has"),
        ({"sizes.big": {"wrecks": True, "moves": "diagonal"}}, "never passes a wreck"),
        ({"sizes.big.cost": 3}, "A big fish can never move"),
        ({"sizes.small.cost": 2, "turn.steps.second": 1}, "second player has no step"),
        ({"spaces.reef.symbol": "R"}, "reef is on no tile"),
        (reef(), "reef does nothing"),
        (reef(shelter=True, uses="once"), "no effects to use up"),
        (reef(shelter=True, open_to=[]), "no fish can stop there"),
        (reef(effects=["teleport"]), "no second reef"),
        (rule({"on": "current"}), "no fish is ever on a current"),
        (rule({"holds": "wreck"}), "no fish is ever on a wreck"),
        (rule({"size": ["huge"]}), "never fires"),
        (rule({"behind_by": 1, "ahead_by": 1}), "both behind and ahead"),
        (rule({"behind_by": 5}), "has won the game already"),
        (rule({"from_turn": 201}), "the game is over by then"),
        (rule({"every": 101}), "the game is over by then"),
        (rule({}, do=[]), "'do' is empty"),
        ({"house_rules.odd": None}, "no such house rule to remove"),
    ],
)
def test_one_note_says_what_does_nothing(overrides, words):
    (note,) = notes(load("base", overrides))
    assert words in note


@pytest.mark.parametrize(
    "overrides",
    [
        {"token_effects.blank": ["score"], "tokens.blank": 1, "win.captures": 13},
        {"token_effects.blank": ["score"], "tokens.blank": 1, "win.captures": 99, "rules.empty_pile": "reshuffle"},
        {"rules.lost_figures": "return", "win.captures": 99},
        {"win.captures": 99, **rule({"far_row": True}, do=["win"])},
        {"turn": {"backtrack": False, "steps": 1}, "token_effects.spin": ["extra_step"]},
        {"rules.fisherman_scores": True, "tokens.fisherman": 0, **reef(effects=["hook_own"])},
        {**faces(".../PB./..."), **rule({"captured": True}, do=["draw"])},
        {"board.mirror": True, **reef(effects=["teleport"])},
        {**reef(), **rule({"on": "reef", "from_turn": 200, "every": 100, "behind_by": 4})},
    ],
)
def test_what_can_matter_gets_no_note(overrides):
    assert notes(load("base", overrides)) == []


def game_record(config, deal, seed):
    rng, game, record = random.Random(seed), Reference(config, deal), []
    while game.outcome is None:
        record.append(game.legal_actions())
        game.play(rng.choice(record[-1]))
    return record, game.outcome, game.fish, game.captures


@pytest.mark.slow
def test_a_setting_said_to_have_no_effect_changes_no_game():
    checked = set()
    for seed in range(40):
        config = invented_variant(random.Random(seed))
        config = change(config, {"win.turn_limit": min(config.win.turn_limit, 12)})
        keys = re.findall(r"(?m)^((?!token_effects)\w+\.\S+) has no effect", "\n".join(notes(config)))
        if keys:
            plain = change(
                config,
                {key: SETTINGS[pattern_of(tuple(key.split(".")))].default for key in keys if "supply" not in key},
            )
            deal = Dealing(config.board).sample(1, seed)[0]
            assert game_record(config, deal, seed) == game_record(plain, deal, seed), keys
            checked.update(keys)
    assert len(checked) > 15


@pytest.mark.parametrize(
    "text",
    [
        "description: |\n  An idea.\n  win:\n    captures: 4",
        "description: |\n  An idea.\n  captures: 4  # shorter",
        "description: |\n  An idea.\n  extends: retail",
        "description: |\n  tokens: {spin: 0}",
        "description: >\n  An idea.\n  win.captures: 4",
    ],
)
def test_a_setting_that_slid_into_the_description(read, text):
    (note,) = notes(read(text))
    assert "looks like a setting" in note


def test_prose_with_colons_is_no_setting(read):
    assert notes(read("description: |\n  Rules: as usual.\n  Win: by five captures.\n  Bots: strong\n  To do:\n")) == []


def test_a_rule_written_out_again_says_what_it_inherits():
    again = {"when": "turn_start", "if": {"from_turn": 9}, "do": ["extra_step"]}
    (note,) = notes(load("catch-up", {"house_rules.second_wind": again}))
    assert "'behind_by: null'" in note
    assert notes(load("catch-up", {"house_rules.second_wind.if.from_turn": 9})) == []
