"""Deals and token draws have the chances that the rules give them."""

from collections import Counter
from itertools import permutations, product

import pytest
from scipy import stats

import sim
from sim.bots.players import find_player
from sim.engine.encode import encode_rules
from sim.runner.chunks import action_texts, play_chunk
from sim.runner.match import Chunk, Match

DEGREES = (0, 90, 180, 270)
SMALL = {"fish.start": 1, "win.turn_limit": 1}


def assert_in_proportion(seen, weights):
    assert set(seen) == set(weights)
    expected = [seen.total() * weight / sum(weights.values()) for weight in weights.values()]
    assert len(weights) == 1 or stats.chisquare([seen[key] for key in weights], expected).pvalue > 0.001


def deals(overrides, games):
    return Counter(sim.simulate(sim.load("base", SMALL | overrides), games, 1, "random", jobs=1)["layout"])


def test_all_6144_deals_of_base_are_equally_likely():
    every = [
        "{} {}/{} {}".format(*(f"{tile}@{turn}" for tile, turn in zip(tiles, turns, strict=True)))
        for tiles in permutations(("blue", "red", "yellow", "green"))
        for turns in product(DEGREES, repeat=4)
    ]
    assert_in_proportion(deals({}, 6144 * 20), dict.fromkeys(every, 1))


@pytest.mark.parametrize(
    ("board", "every"),
    [
        (
            {"layout": "blue@90/red", "spare": ["green@180", "red"], "rotate": False},
            ["/".join(pair) for pair in permutations(("blue@90", "red@0", "green@180", "red@0"), 2)],
        ),
        (
            {"layout": "blue/red", "shuffle": False},
            [f"blue@{top}/red@{bottom}" for top, bottom in product(DEGREES, repeat=2)],
        ),
        (
            {"layout": "blue/red/green", "spare": ["yellow"], "pinned": ["red"], "rotate": False},
            [f"{top}@0/red@0/{bottom}@0" for top, bottom in permutations(("blue", "green", "yellow"), 2)],
        ),
        (
            {"layout": "blue/red", "pinned": ["blue"], "spare": ["green"], "turns": {"blue": [0, 180], "red": [90]}},
            [
                f"blue@{top}/{bottom}"
                for top in (0, 180)
                for bottom in ["red@90"] * 4 + [f"green@{turn}" for turn in DEGREES]
            ],
        ),
        (
            {"layout": "blue red/yellow green", "mirror": True, "rotate": False},
            [
                f"{right}@180 {left}@180/{left}@0 {right}@0"
                for left, right in permutations(("blue", "red", "yellow", "green"), 2)
            ],
        ),
        (
            {"layout": "blue/red", "mirror": True, "turns": {"red": [0, 90]}},
            [f"blue@{(turn + 180) % 360}/blue@{turn}" for turn in DEGREES] + ["red@180/red@0", "red@270/red@90"] * 2,
        ),
        (
            {"layout": "blue/red@90", "mirror": True, "shuffle": False, "rotate": False},
            ["red@270/red@90"],
        ),
    ],
    ids=["spares with fixed turns", "fixed places", "pinned", "limited", "mirrored", "mirrored and limited", "one"],
)
def test_deals_follow_the_options(board, every):
    assert_in_proportion(deals({"board": board}, 4000), Counter(every))


def test_a_fixed_layout_is_always_dealt():
    board = {"layout": "blue@270 red/red@90 green", "shuffle": False, "rotate": False}
    assert deals({"board": board}, 50) == {"blue@270 red@0/red@90 green@0": 50}


def test_tokens_are_drawn_in_proportion_and_not_put_back():
    counts = {"one": 1, "two": 2, "five": 5}
    overrides = {
        "board": {"tiles.t": "?.?/???/?.?", "layout": "t", "rotate": False},
        "tokens": {"fisherman": 0, "plankton": 0, "birth": 0, "spin": 0} | counts,
        "token_effects": {name: [] for name in counts},
    }
    config = sim.load("base", SMALL | overrides)
    match = Match(config, (find_player("random", config, {}),) * 2, seed=1)
    events = play_chunk(Chunk(match, range(6000)), trace_all=True).events
    games = {}
    for game, action in zip(events["game"].tolist(), action_texts(match, encode_rules(config), events), strict=True):
        if action.startswith("draw:"):
            games.setdefault(game, []).append(action.removeprefix("draw:"))
    pairs = Counter(tuple(draws) for draws in games.values() if len(draws) == 2)
    assert pairs.total() > 2000
    assert_in_proportion(pairs, Counter(permutations(Counter(counts).elements(), 2)))
