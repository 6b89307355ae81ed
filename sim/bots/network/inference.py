"""The network that plays: one hidden layer, in integers, so that every processor plays alike.

Each input has a row of weights for each of its levels. The rows of the levels that a position has are added up,
clipped, and weighed by the output for that stage of a turn. The result is the log of the mover's odds.
"""

from collections.abc import Mapping
from typing import Annotated

import numpy as np

from sim.bots.network.features import LEVELS, Counts, Features, describe
from sim.bots.network.inputs import HORIZONS, MAX_INPUTS, NEAR_HORIZONS, PLAIN_INPUTS, is_far
from sim.bots.network.weights import NetworkWeights
from sim.bots.reach import ReachMap
from sim.engine.codes import BIG, CURRENT, FIRST, HUGE, MEDIUM, NONE, PICK, SECOND, SMALL, STEP
from sim.engine.compiled.bits import pop
from sim.engine.compiled.jit import inline, kernel
from sim.engine.compiled.lanes import Lanes, at_least, at_most, load, total, widened
from sim.engine.compiled.records import Array, Record, hasher, mix
from sim.engine.state import Rules, State, Terrain

UNITS = 32
STAGES = 3
TURN_BEGINS, TURN_GOES_ON, OTHER_DECISION = range(STAGES)
ROW_SCALE, OUTPUT_SCALE = 1024, 512
MOST_ACTIVE = 6  # a unit's highest value; with MOST_WEIGHT, it keeps the sum within 32 bits
MOST_WEIGHT = 8

SURE = 1 << 15  # a value runs from -SURE, a lost game, to SURE
ODDS_STEPS, MOST_LOG_ODDS = 128, 8
_ODDS_SHIFT = (ROW_SCALE * OUTPUT_SCALE // ODDS_STEPS).bit_length() - 1
_LAST_STEP = ODDS_STEPS * MOST_LOG_ODDS
# No entry is near enough to a half for a last digit of tanh to change it.
_VALUES = np.rint(np.tanh(np.arange(-_LAST_STEP, _LAST_STEP + 1) / ODDS_STEPS / 2) * SURE).astype(np.int32)
_CACHED = 512  # values; a search meets the same position again by another order of steps, and in its next decision
# No input reads these, but for the arrival and the effect while a decision waits.
_HISTORY = "banned_step", "arrival", "tile", "script", "next_effect", "moment", "next_rule", "stepped_size"
_hash_counts = hasher(State, up_to="owned", but=(*_HISTORY, "has_captured", "victim_size", "victim_marks", "draws"))


class Wiring(Record):
    """Which of the features a variant's inputs are."""

    inputs: int
    places: Annotated[Array, np.uint16, MAX_INPUTS]


class Network(Record):
    # With a spare level: at a stride of eight, the rows of the commonest levels would crowd one part of the cache.
    rows: Annotated[Array, np.int16, (MAX_INPUTS, LEVELS + 1, UNITS)]
    start: Annotated[Array, np.int16, UNITS]
    outputs: Annotated[Array, np.int16, (STAGES, UNITS)]
    biases: Annotated[Array, np.int64, STAGES]
    wiring: Wiring
    features: Features
    cached_keys: Annotated[Array, np.int64, _CACHED]
    cached_values: Annotated[Array, np.int32, _CACHED]


def load_network(network: Network, inputs: Mapping[str, int], weights: NetworkWeights) -> None:
    network.wiring.inputs, network.wiring.places[: len(inputs)] = len(inputs), list(inputs.values())
    network.rows[: len(inputs), :LEVELS], network.start[:], network.outputs[:], network.biases[:] = weights
    network.features.horizons = len(HORIZONS) if any(map(is_far, inputs)) else NEAR_HORIZONS
    network.features.is_composed = any(place >= PLAIN_INPUTS for place in inputs.values())
    network.cached_keys[:] = 0


@inline
def stage_of(state: State) -> int:
    return OTHER_DECISION if state.phase != STEP else TURN_GOES_ON if state.steps_taken else TURN_BEGINS


@inline
def level_of(wiring: Wiring, features: Features | Counts, number: int) -> int:
    return min(features.counts.flat[wiring.places[number]], LEVELS - 1)


@inline
def _row(network: Network, number: int) -> Lanes:
    return load(network.rows, number, level_of(network.wiring, network.features, number))


@inline
def value_of_odds(steps: int) -> int:
    """From the log of the odds, in ODDS_STEPS."""
    return _VALUES[min(max(steps + _LAST_STEP, 0), 2 * _LAST_STEP)]


@kernel
def network_value(rules: Rules, network: Network, reach: ReachMap, state: State, terrain: Terrain) -> int:
    """What an unfinished position is worth to its mover."""
    describe(rules, network.features, reach, state, terrain)
    # Three sums side by side, since each addition to one must wait for the last.
    sums, inputs = load(network.start), network.wiring.inputs
    second = third = sums & 0
    for number in range(0, inputs - 2, 3):
        sums += _row(network, number)
        second += _row(network, number + 1)
        third += _row(network, number + 2)
    for number in range(inputs - inputs % 3, inputs):
        sums += _row(network, number)
    sums += second + third
    stage, active = stage_of(state), at_most(at_least(sums, 0), MOST_ACTIVE * ROW_SCALE)
    return value_of_odds(
        total(widened(active) * widened(load(network.outputs, stage))) + network.biases[stage] >> _ODDS_SHIFT
    )


@inline
def _position_key(rules: Rules, state: State, terrain: Terrain) -> int:
    key = mix(_hash_counts(state), state.arrival if state.phase > STEP else NONE, 0)
    for word in range(rules.words):
        key = mix(key, state.owned[word, FIRST], state.owned[word, SECOND])
        key = mix(key, state.used[word, FIRST], state.used[word, SECOND])
        key = mix(key, state.sized[word, SMALL], state.sized[word, MEDIUM])
        key = mix(key, state.sized[word, BIG], state.sized[word, HUGE])
        for kind in range(0, rules.kinds, 2):
            key = mix(key, terrain.kinds[word, kind], terrain.kinds[word, kind + 1])
        currents = terrain.kinds[word, CURRENT]
        while currents:
            space, currents = pop(word, currents)
            key = mix(key, terrain.cells[space], 0)
        for mark in range(rules.mark_kinds):
            key = mix(key, state.marked[word, mark], state.expiring[word, mark])
        if state.phase == PICK:
            key = mix(key, state.choices[word], rules.scripts[state.script, state.next_effect - 1])
    return key


@kernel
def cached_value(rules: Rules, network: Network, reach: ReachMap, state: State, terrain: Terrain) -> int:
    """The same as `network_value`."""
    key = _position_key(rules, state, terrain)
    slot = key & _CACHED - 1
    if network.cached_keys[slot] != key:
        network.cached_keys[slot] = key
        network.cached_values[slot] = network_value(rules, network, reach, state, terrain)
    return network.cached_values[slot]
