"""Fitting a network in floats to remembered positions, with Adam. Every processor gets the same bits: see lanes.py."""

from typing import Annotated

import numpy as np

from sim.bots.network.features import LEVELS
from sim.bots.network.inference import MOST_ACTIVE, MOST_WEIGHT, ODDS_STEPS, STAGES, SURE, UNITS, value_of_odds
from sim.bots.network.inputs import MAX_INPUTS
from sim.engine.compiled.jit import entry, splice
from sim.engine.compiled.lanes import at_least, at_most, load, root, store, total, where
from sim.engine.compiled.records import Array, Record
from sim.engine.compiled.streams import Stream, below

MOST_LEARNED_INPUTS = 2 * MAX_INPUTS  # of all the variants that are learned together
BUFFER_SIZE = 60_000
# All the weights are rows of one table: an output for each stage, the stages' biases, the start, and then the inputs'.
BIASES, START, FIRST_INPUT = STAGES, STAGES + 1, LEVELS
BATCH = 256
_BETA1, _BETA2, _TINY = 0.9, 0.995, 1e-3
_SPECK = 1e-20  # keeps an average that fades from becoming denormal, which is very slow
_Table = Annotated[Array, np.float32, (FIRST_INPUT + MOST_LEARNED_INPUTS * LEVELS, UNITS)]


class ReplayBuffer(Record):
    """The latest positions of self-play, and what each turned out to be worth to its mover, from -1 to 1."""

    seen: int
    targets: Annotated[Array, np.float32, BUFFER_SIZE]
    stages: Annotated[Array, np.int8, BUFFER_SIZE]
    lengths: Annotated[Array, np.int16, BUFFER_SIZE]
    rows: Annotated[Array, np.uint16, (BUFFER_SIZE, MAX_INPUTS)]  # those of its inputs that are above level 0


class Fitter(Record):
    rows_used: int
    rate: float
    decay: float
    mean_built: float  # how far the running averages have come from their start at zero
    square_built: float
    stream: Stream
    weights: _Table
    gradient: _Table
    mean: _Table
    square: _Table


@splice
def _add_gradient(fitter: Fitter, buffer: ReplayBuffer, sample: int) -> None:
    sums, stage = load(fitter.weights, START), buffer.stages[sample]
    for index in range(buffer.lengths[sample]):
        sums += load(fitter.weights, buffer.rows[sample, index])
    activity, outputs = at_most(at_least(sums, 0), MOST_ACTIVE), load(fitter.weights, stage)
    log_odds = np.float64(total(activity * outputs)) + fitter.weights[BIASES, stage]
    error = buffer.targets[sample] - value_of_odds(int(np.floor(log_odds * ODDS_STEPS + 0.5))) / SURE
    store(load(fitter.gradient, stage) + activity * error, fitter.gradient, stage)
    fitter.gradient[BIASES, stage] += error
    nudge = where(activity, outputs * error)
    store(load(fitter.gradient, START) + nudge, fitter.gradient, START)
    for index in range(buffer.lengths[sample]):
        row = buffer.rows[sample, index]
        store(load(fitter.gradient, row) + nudge, fitter.gradient, row)


@splice
def _take_step(fitter: Fitter) -> None:
    """What is learned is the step from each level to the next, so that an input's levels teach each other."""
    fitter.mean_built += (1 - fitter.mean_built) * (1 - _BETA1)
    fitter.square_built += (1 - fitter.square_built) * (1 - _BETA2)
    rate, gradient = fitter.rate * np.sqrt(fitter.square_built) / fitter.mean_built, fitter.gradient
    kept, nothing = 1 - fitter.rate * fitter.decay, load(gradient, FIRST_INPUT)  # no position has a row of level 0
    for first in range(0, fitter.rows_used, LEVELS):
        is_input, below_it = first >= FIRST_INPUT, nothing
        for row in range(first + LEVELS - 2, first if is_input else LEVELS, -1):
            store(load(gradient, row) + load(gradient, row + 1), gradient, row)
        for row in range(first + is_input, first + LEVELS):
            slope = load(gradient, row)
            mean = load(fitter.mean, row) * _BETA1 + slope * (1 - _BETA1) + _SPECK
            square = load(fitter.square, row) * _BETA2 + slope * slope * (1 - _BETA2) + _SPECK
            change = mean * rate / (root(square) + _TINY) + below_it
            store(
                at_most(at_least(load(fitter.weights, row) * kept + change, -MOST_WEIGHT), MOST_WEIGHT),
                fitter.weights,
                row,
            )
            store(mean, fitter.mean, row)
            store(square, fitter.square, row)
            store(nothing, gradient, row)
            below_it = change if is_input else nothing


@entry
def fit(fitter: Fitter, buffer: ReplayBuffer, batches: int) -> None:
    for _ in range(batches):
        for _ in range(BATCH):
            _add_gradient(fitter, buffer, below(fitter.stream, min(buffer.seen, BUFFER_SIZE)))
        _take_step(fitter)
