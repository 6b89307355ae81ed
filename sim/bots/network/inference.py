"""The network that plays: one hidden layer, in integers, so that every processor plays alike.

Each input has a row of weights for each of its levels. The rows of the levels that a position has are added up,
clipped, and weighed by the output for that stage of a turn. The result is the log of the mover's odds.
"""

from collections.abc import Mapping
from typing import Annotated

import numpy as np

from sim.bots.network.features import LEVELS, Features, describe
from sim.bots.network.inputs import MAX_INPUTS
from sim.bots.network.weights import NetworkWeights
from sim.bots.reach import ReachMap
from sim.engine.codes import STEP
from sim.engine.compiled.jit import inline, kernel
from sim.engine.compiled.lanes import Lanes, at_least, at_most, load, total, widened
from sim.engine.compiled.records import Array, Record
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


def load_network(network: Network, inputs: Mapping[str, int], weights: NetworkWeights) -> None:
    network.wiring.inputs, network.wiring.places[: len(inputs)] = len(inputs), list(inputs.values())
    network.rows[: len(inputs), :LEVELS], network.start[:], network.outputs[:], network.biases[:] = weights


@inline
def stage_of(state: State) -> int:
    return OTHER_DECISION if state.phase != STEP else TURN_GOES_ON if state.steps_taken else TURN_BEGINS


@inline
def level_of(wiring: Wiring, features: Features, number: int) -> int:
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
