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
from sim.bots.search.searcher import Searcher
from sim.engine.game import internals
from tests.variants import invented_variant, plain_variant

pytestmark = pytest.mark.slow


def judged(game, weights=None):
    """The value of the position, and every input's count."""
    names, members = input_names(game.config), Searcher.many(1)
    blank = NetworkWeights(
        np.zeros((len(names), LEVELS, UNITS)), np.zeros(UNITS), np.zeros((STAGES, UNITS)), np.zeros(STAGES)
    )
    load_network(members[0].network, names, weights or blank)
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


@pytest.mark.parametrize(("make", "tries"), [(plain_variant, 30), (invented_variant, 250)])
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
                for size in config.sizes_in_use:
                    assert counts[f"own prey now: {size}"] == sum(fish[space].size == size for space in prey), seed
                checked, captures = checked + 1, captures + len(prey)
            game.play(rng.choice(game.legal_actions()))
    assert checked > 300
    assert captures > 50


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
