"""What the network is told, against counts made by hand and by trying every step."""

import random

import numpy as np
import pytest

import sim
from sim.bots.network.features import LEVELS
from sim.bots.network.inference import OUTPUT_SCALE, ROW_SCALE, STAGES, SURE, UNITS, load_network
from sim.bots.network.inputs import input_names
from sim.bots.network.weights import NetworkWeights
from sim.bots.position_analysis.action_values import _summed_value
from sim.bots.reach import follow_effects
from sim.bots.search.searcher import Searcher
from sim.engine.game import internals
from tests.variants import composed_variant, invented_variant, plain_variant

pytestmark = pytest.mark.slow


def judged(game, weights=None):
    """The value of the position, and every input's count."""
    names, members = input_names(game.config), Searcher.many(1)
    blank = NetworkWeights(
        np.zeros((len(names), LEVELS, UNITS)), np.zeros(UNITS), np.zeros((STAGES, UNITS)), np.zeros(STAGES)
    )
    load_network(members[0].network, names, weights or blank)
    follow_effects(members[0].reach, game.config)
    rules, position, _, _ = internals(game)
    value = _summed_value(rules, members, *position)
    counts = members[0].network.features.counts.ravel()
    return value, {name: int(counts[place]) for name, place in names.items()}


def on_open_sea(actions, **overrides):
    board = {"tiles": {"a": "...../...../..P../...../....."}, "layout": "a", "shuffle": False, "rotate": False}
    game = sim.Game(sim.load("base", {"board": board | overrides.pop("board", {}), "fish.start": 1, **overrides}))
    for action in actions.split():
        game.play(action)
    return judged(game)[1]


def test_a_fish_grows_on_its_way_to_the_prey():
    """From c1: plankton in two steps, and the enemy at c5 in four, by then as a medium fish."""
    counts = on_open_sea("place:c1 place:c5", **{"fish.start_as": {"second": ["medium"]}})
    horizons = ("now", "in a turn", "in over a turn", "in two turns")
    assert [counts[f"own meals {when}: small"] for when in horizons] == [0, 1, 1, 1]
    assert [counts[f"own prey {when}: medium"] for when in horizons] == [0, 0, 0, 1]
    assert counts["enemy meals in a turn: medium"] == counts["enemy prey in two turns: small"] == 1
    assert counts["own safe meals to: medium"] == 0  # the medium enemy gets there too
    assert (counts["own supply: small"], counts["enemy fish: medium"]) == (5, 1)


@pytest.mark.parametrize(
    ("overrides", "steps"),
    [
        ({}, None),
        ({"sizes.small.moves": "any", "sizes.medium.moves": "diagonal"}, "in two turns"),
        ({"board": {"tiles": {"a": "...../.>>>^/.^.../.^.../....."}}}, "in over a turn"),
        ({"board": {"wrap": True, "tiles": {"a": "...../W..../W..../W..../....."}}}, "in a turn"),
    ],
)
def test_prey_is_found_by_the_variants_own_ways(overrides, steps):
    """From a1 to e5: eight steps; four diagonally; a1-b1-b2, a drift to e4 and one more; or wrecks to e4."""
    counts = on_open_sea("place:a1 place:e5", **overrides)
    horizons = ("now", "in a turn", "in over a turn", "in two turns")
    first = next((when for when in horizons if counts[f"own prey {when}: small"]), None)
    assert first == steps


@pytest.mark.parametrize(("make", "tries"), [(plain_variant, 30), (invented_variant, 250), (composed_variant, 250)])
def test_the_prey_of_one_step_is_what_the_legal_steps_capture(make, tries):
    checked = captures = 0
    for seed in range(tries):
        rng = random.Random(seed)
        config = make(rng)
        if config.rules.ganging_up or not config.turn.backtrack or any(size.cost > 1 for size in config.sizes.values()):
            continue
        game = sim.Game(config, seed)
        for _ in range(150):
            if game.outcome:
                break
            if game.decision == "step" and (game.steps_left == 1 or not internals(game).position.state.steps_taken):
                fish, counts = game.fish, judged(game)[1]
                prey = {action.partition("-")[2] for action in game.legal_actions() if ":" not in action} & set(fish)
                for mark in config.marks:
                    assert counts[f"own marked prey now: {mark}"] == sum(mark in game.marks.get(at, ()) for at in prey)
                for size in config.sizes_in_use:
                    assert counts[f"own prey now: {size}"] == sum(fish[space].size == size for space in prey), seed
                checked, captures = checked + 1, captures + len(prey)
            game.play(rng.choice(game.legal_actions()))
    assert checked > 300
    assert captures > 50


@pytest.mark.parametrize(
    ("middle", "effects", "prey"),
    [
        ("O..../...../.....", ["teleport"], 0),
        ("O..../...../....O", ["teleport"], 1),
        ("O..../...../.....", ["jump"], 1),
        ("O..../...../.....", ["birth"], 1),
        ("O..../...../.....", ["score"], 0),
        ("B..../...../.....", ["score"], 1),
    ],
)
def test_a_step_onto_a_space_can_set_up_a_capture_far_away(middle, effects, prey):
    """The fish in one corner has two steps, and the enemy is in the other."""
    board = {"tiles": {"a": "/".join([".....", *reversed(middle.split("/")), "....."])}}
    counts = on_open_sea("place:a1 place:e5", board=board, **{"spaces.odd": {"symbol": "O", "effects": effects}})
    assert (counts["own prey now: small"], counts["own prey in a turn: small"]) == (0, prey)


def capturable(game, turn):
    """The enemies that the mover can take with its second step, after a first that draws no token and takes nobody."""
    found = set()
    for action in game.legal_actions():
        if game.steps_left == 1 and game.decision == "step":
            found |= {action.partition("-")[2]} & set(game.fish)
        elif action.partition("-")[2] not in game.fish:
            after = game.copy()
            after.play(action)
            if after.turn == turn and after.to_move == game.to_move:
                found |= capturable(after, turn)
    return found


@pytest.mark.parametrize("effects", [["teleport"], ["jump"], ["birth"], ["grow"]])
def test_the_prey_of_a_turn_is_nearly_what_its_steps_capture(effects):
    """The map misses a capture for which another fish must make way, and lets a fish stay that an effect moves."""
    tiles = {"red": ".O./WB./.P.", "green": ".W./.PO/...", "blue": ".../OW./.B.", "yellow": "..P/.W./..."}
    config = sim.load("base", {"spaces.odd": {"symbol": "O", "effects": effects}, "board.tiles": tiles})
    real = missed = imagined = 0
    for number in range(4):
        game, rng = sim.Game(config, game=number), random.Random(number)
        while not game.outcome and game.turn < 25:
            if game.decision == "step" and game.steps_left == 2:
                counts, prey = judged(game)[1], len(capturable(game, game.turn))
                seen = sum(counts[f"own prey in a turn: {size}"] for size in config.sizes_in_use)
                real, missed, imagined = real + prey, missed + max(prey - seen, 0), imagined + max(seen - prey, 0)
            game.play(rng.choice(game.legal_actions()))
    assert real > 30
    assert missed <= 0.03 * real
    assert imagined <= 0.2 * real


def test_it_is_told_of_marks_and_of_what_house_rules_wait_for():
    rules = {
        "crown": {"when": "game_start", "uses": "once", "do": [{"mark": {"as": "king", "whose": "any"}}]},
        "gust": {
            "when": "turn_start",
            "if": {"die": [6], "count": {"marked": "king", "whose": "enemy", "at_least": 1}},
            "do": ["score"],
        },
    }
    overrides = {"marks.king.lasts": "turn", "house_rules": rules}
    picking, rolling = (on_open_sea(f"place:c1 place:c5{more}", **overrides) for more in ("", " pick:c5"))
    asked = (
        "picking for: mark",
        "to pick from: own",
        "to pick from: enemy",
        "die: to be rolled",
        "enemy used up: crown",
    )
    assert [[counts[name] for name in asked] for counts in (picking, rolling)] == [[1, 1, 1, 0, 1], [0, 0, 0, 1, 1]]
    assert (rolling["own fish marked king: small"], rolling["enemy fish marked king: small"]) == (0, 1)
    assert (rolling["own fish counted for: gust"], rolling["enemy fish counted for: gust"]) == (1, 0)
    assert (rolling["own marked prey in a turn: king"], rolling["own marked prey in two turns: king"]) == (0, 1)


def test_the_network_in_integers_is_the_network_in_floats():
    rng, game = np.random.default_rng(1), sim.Game("retail")
    shapes = (len(input_names(game.config)), LEVELS, UNITS), UNITS, (STAGES, UNITS), STAGES
    rows, start, outputs, biases = (rng.normal(0, 0.15, shape) for shape in shapes)
    scaled = rows * ROW_SCALE, start * ROW_SCALE, outputs * OUTPUT_SCALE, biases * ROW_SCALE * OUTPUT_SCALE
    for _ in range(7):  # the set-up, and a step into turn 1
        game.play(next(action for action in game.legal_actions() if game.spaces[action[-2:]] == "sea"))
    value, counts = judged(game, NetworkWeights(*map(np.rint, scaled)))
    levels = np.minimum(list(counts.values()), LEVELS - 1)
    activity = np.clip(start + rows[np.arange(len(levels)), levels].sum(axis=0), 0, 6)
    assert value / SURE == pytest.approx(np.tanh((activity @ outputs[1] + biases[1]) / 2), abs=0.01)
