"""One member's training, a lesson at a time. A lesson depends only on what is written in it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sim.bots.network.features import LEVELS
from sim.bots.network.fitting import BATCH, BIASES, FIRST_INPUT, MOST_LEARNED_INPUTS, START, Fitter, ReplayBuffer, fit
from sim.bots.network.inference import OUTPUT_SCALE, ROW_SCALE, STAGES, UNITS, load_network
from sim.bots.network.inputs import input_names
from sim.bots.network.self_play import SelfPlay, play_for_training
from sim.bots.network.weights import Ensemble, NetworkWeights
from sim.config import Config
from sim.engine.compiled.records import Array
from sim.engine.compiled.streams import stream_key
from sim.engine.encode import encode_rules

_SCALES = ROW_SCALE, ROW_SCALE, OUTPUT_SCALE, ROW_SCALE * OUTPUT_SCALE
_POSITIONS_A_BURST = 20_000  # then the next variant has its turn, and Ctrl-C is heard

_LEAST_MIXTURE = 15_000
_TD_LAMBDA, _EXPLORES = 0.7, 25  # see Practice
_REPLAYS = 4  # times that a position is learned from
_DECAY = 0.02
_FIRST_ROWS, _FIRST_START, _FIRST_OUTPUTS = 0.05, 0.3, 0.3


class Lesson(NamedTuple):
    variants: Sequence[Config]
    weights: NetworkWeights  # floats, with a row for each of `all_inputs(variants)`
    key: np.uint64
    positions: int
    rates: tuple[float, float]  # at its start and its end
    quiet_discount: float = 0


def all_inputs(variants: Sequence[Config]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for variant in variants for name in input_names(variant)))[:MOST_LEARNED_INPUTS]


def blank_weights(inputs: int, seed: int, member: int) -> NetworkWeights:
    bits = np.random.PCG64(stream_key(seed, "first weights", str(member)))

    def noise(reach: float, *shape: int) -> Array:
        return (((bits.random_raw(shape) >> np.uint64(11)) / 2**52 - 1) * reach).astype(np.float32)

    steps = noise(_FIRST_ROWS, inputs, LEVELS, UNITS)
    steps[:, 0] = 0
    outputs = np.repeat(noise(_FIRST_OUTPUTS, 1, UNITS), STAGES, axis=0)
    return NetworkWeights(steps.cumsum(axis=1), np.full(UNITS, _FIRST_START, np.float32), outputs, np.zeros(STAGES))


def weights_of(ensemble: Ensemble, inputs: Sequence[str]) -> list[NetworkWeights]:
    """Each member's, to go on training from."""
    whole = ensemble.weights._replace(rows=ensemble.rows_for(inputs))
    return [
        NetworkWeights(*((array / scale).astype(np.float32) for array, scale in zip(member, _SCALES, strict=True)))
        for member in zip(*whole, strict=True)
    ]


def in_integers(inputs: tuple[str, ...], members: Sequence[NetworkWeights]) -> Ensemble:
    return Ensemble(inputs, NetworkWeights(*map(np.array, zip(*map(_rounded, members), strict=True))))


def _rounded(weights: NetworkWeights) -> NetworkWeights:
    kinds = np.int16, np.int16, np.int16, np.int32
    return NetworkWeights(
        *(np.rint(each * scale).astype(kind) for each, scale, kind in zip(weights, _SCALES, kinds, strict=True))
    )


def take_lesson(lesson: Lesson) -> NetworkWeights:
    places = {name: place for place, name in enumerate(all_inputs(lesson.variants))}
    self_play, buffer, fitter = SelfPlay.new(), ReplayBuffer.new(), Fitter.new()
    self_play.key, fitter.stream.counter, fitter.rows_used = lesson.key, lesson.key, FIRST_INPUT + len(places) * LEVELS
    self_play.td_lambda, self_play.quiet_discount, self_play.explores, fitter.decay = (
        _TD_LAMBDA,
        lesson.quiet_discount,
        _EXPLORES,
        _DECAY,
    )
    table = fitter.weights
    rows = table[FIRST_INPUT : fitter.rows_used].reshape(-1, LEVELS, UNITS)
    weights = NetworkWeights(rows, table[START], table[:STAGES], table[BIASES, :STAGES])
    for view, given in zip(weights, lesson.weights, strict=True):
        view[:] = given
    schedules = [(encode_rules(variant), input_names(variant)) for variant in lesson.variants]
    first_rate, last_rate = lesson.rates
    turn, fitted = int(lesson.key % np.uint64(len(schedules))), 0
    while self_play.positions < lesson.positions:
        rules, inputs = schedules[(turn := turn + 1) % len(schedules)]
        inputs = {name: place for name, place in inputs.items() if name in places}
        wired = np.array([places[name] for name in inputs])
        load_network(self_play.network, inputs, _rounded(weights._replace(rows=rows[wired])))
        self_play.first_rows[: len(wired)] = FIRST_INPUT + wired * LEVELS
        play_for_training(rules, self_play, buffer, min(self_play.positions + _POSITIONS_A_BURST, lesson.positions))
        # Not until there is a mixture to learn from, or the first few games would be learned by heart.
        if buffer.seen >= _LEAST_MIXTURE or self_play.positions >= lesson.positions:
            fitter.rate = first_rate + (last_rate - first_rate) * min(self_play.positions / lesson.positions, 1)
            due = buffer.seen * _REPLAYS // BATCH + 1
            fit(fitter, buffer, due - fitted)
            fitted = due
    return NetworkWeights(*(each.copy() for each in weights))
