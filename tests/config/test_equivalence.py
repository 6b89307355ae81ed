import itertools
import random
from collections import Counter

import pytest

from sim.config import ConfigError, Dealing, board_rows, change, load, settings
from sim.config.equivalence import game_key, why_same
from tests.reference import Reference
from tests.variants import invented_variant

NO_SURPRISE = {"board.tiles": dict.fromkeys(("blue", "red", "yellow", "green"), ".../PB./...")}
REEF = {"spaces.reef": {"symbol": "R", "shelter": True}}


def rule(do=("score",), **conditions):
    return {"house_rules.odd": {"when": "step", "if": conditions, "do": do}}


@pytest.mark.parametrize(
    ("both", "changes", "cause"),
    [
        ({}, {"board.layout": "green yellow/red blue"}, "board.shuffle"),
        ({"board.spare": ["red"]}, {"board": {"layout": "red red/yellow green", "spare": ["blue"]}}, "board.shuffle"),
        ({"board.pinned": ["blue"]}, {"board.layout": "blue green/red yellow"}, "board.shuffle"),
        ({"board.pinned": ["blue", "red", "yellow"]}, {"board": {"shuffle": False, "pinned": []}}, "same boards"),
        ({"board.layout": "red red/red red"}, {"board.shuffle": False}, "same boards"),
        ({}, {"board.tiles.red": ".W./?BP/.W."}, "board.rotate"),
        ({"board.layout": "red red/blue blue"}, {"board.tiles.green": ".../.../..."}, "green is never dealt"),
        ({"board.tiles.red": ".W./WBW/.W."}, {"board.turns.red": [0]}, "same boards"),
        ({}, {"token_effects.blank": ["win"]}, "no blank token"),
        ({}, {"rules.kept_tokens": ["blank"]}, "would be kept"),
        ({"token_effects.spin": []}, {"tokens": {"spin": 1, "blank": 1}}, "tokens that do the same"),
        (NO_SURPRISE, {"tokens.spin": 7}, "no token is drawn"),
        ({"tokens.fisherman": 0}, {"rules.fisherman_scores": True}, "no fisherman"),
        (
            {"tokens.spin": 0, "house_rules.odd": {"when": "turn_start", "do": ["spin"]}},
            {"rules.spin": "own_tile"},
            "free choice",
        ),
        ({}, {"turn.opening_steps": 2}, "turn.steps gives as many"),
        ({}, {"win.quiet_turns": 300}, "win.turn_limit"),
        ({"win.captures": 13}, {"win.captures.first": 20}, "figures"),
        ({"fish.supply.medium": 0}, {"fish.supply.big": 0}, "ever become big"),
        ({"sizes.big.cost": 3}, {"sizes.big.cost": 4}, "enough steps"),
        ({}, REEF, "on no tile"),
        ({}, rule(size=["huge"]), "never fires"),
        (rule(), rule(every=1), "changes no game"),
    ],
)
def test_the_same_game(both, changes, cause):
    config = load("retail", both)
    other = change(config, changes)
    assert game_key(other) == game_key(config)
    assert cause in why_same(other, config)


@pytest.mark.parametrize(
    ("both", "changes"),
    [
        ({"board.shuffle": False}, {"board.layout": "green yellow/red blue"}),
        ({"board.pinned": ["blue"]}, {"board.layout": "red blue/yellow green"}),
        ({"board.rotate": False}, {"board.tiles.red": ".W./?BP/.W."}),
        ({}, {"board.layout": "blue red yellow green"}),
        ({}, {"board.mirror": True}),
        ({}, {"board.tiles.blue": ".?./PWB/.W."}),  # its mirror image
        ({"token_effects.spin": [], "rules.kept_tokens": ["spin"]}, {"tokens": {"spin": 1, "blank": 1}}),
        ({}, {"tokens.blank": 1}),
        ({"win.captures": 13}, {"win.captures": 12}),
        ({"win.captures": 13, **rule()}, {"win.captures": 14}),
        (rule(), rule(captured=True)),
        ({"fish.supply.medium": 0, "fish.start_as": ["big"]}, {"sizes.big.worth": 2}),
    ],
)
def test_another_game(both, changes):
    config = load("retail", both)
    assert game_key(change(config, changes)) != game_key(config)


def chances_of_boards(board, dealt=(), chance=1.0):
    dealing, found = Dealing(board), Counter()
    for placed, share in dealing.chances(dealt).items():
        found += chances_of_boards(board, (*dealt, placed), chance * share)
    return found or Counter({board_rows(board, dealing.complete(dealt)): chance})


def test_boards_with_one_key_are_dealt_alike():
    tiles = {"blue": "../.B", "red": "../B.", "yellow": "../..", "green": "../.P"}
    start, by_key = (
        load("retail", {"board": {"tiles": tiles, "layout": "blue/red"}, "fish.start": 1, "win.min_fish": 1}),
        {},
    )
    options = {
        "layout": ["blue/red", "red/blue", "blue/blue", "green/red", "red/green", "yellow/green"],
        "spare": [[], ["green"]],
        "shuffle": [True, False],
        "rotate": [True, False],
        "pinned": [[], ["red"]],
    }
    accepted = 0
    for values in itertools.product(*options.values()):
        try:
            config = change(start, {"board": dict(zip(options, values, strict=True))})
        except ConfigError:
            continue
        accepted += 1
        boards = chances_of_boards(config.board)
        assert by_key.setdefault(game_key(config), boards) == pytest.approx(boards), values
    assert 10 < len(by_key) < accepted / 2


def record(config, deal, seed):
    rng, game, options = random.Random(seed), Reference(config, deal), []
    while game.outcome is None:
        options.append(game.legal_actions())
        game.play(rng.choice(options[-1]))
    return options, game.outcome, game.fish, game.captures


@pytest.mark.slow
def test_a_change_that_keeps_the_key_changes_no_game():
    """Each variant takes settings from another, one at a time, and keeps those that are said to be no difference."""
    rng, kept = random.Random(2), set()
    for seed in range(20):
        config = other = change(invented_variant(rng), {"win.turn_limit": 10})
        key, ours = game_key(config), settings(config)
        for name, value in settings(invented_variant(rng)).items():
            if ours.get(name, value) != value and not name.startswith(("board.", "tokens.")) and rng.random() < 0.5:
                try:
                    changed = change(other, {name: value})
                except ConfigError:
                    continue
                if game_key(changed) == key:
                    other = changed
                    kept.add(name)
        deal = Dealing(config.board).sample(1, seed)[0]
        assert record(other, deal, seed) == record(config, deal, seed)
    assert len(kept) > 20
