"""One member's training, a lesson at a time. A lesson depends only on what is written in it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sim.bots.learning.brains import Brains, Weave
from sim.bots.learning.features import LEVELS
from sim.bots.learning.fitting import BATCH, BIASES, FIRST_INPUT, MOST_LEARNED_INPUTS, START, Fitter, Memory, fit
from sim.bots.learning.inputs import input_names
from sim.bots.learning.network import OUTPUT_SCALE, ROW_SCALE, STAGES, UNITS, load_network
from sim.bots.learning.selfplay import Practice, practise
from sim.config import Config
from sim.engine.compiled.records import Array
from sim.engine.compiled.streams import stream_key
from sim.engine.encode import encode_rules

_SCALES = ROW_SCALE, ROW_SCALE, OUTPUT_SCALE, ROW_SCALE * OUTPUT_SCALE
_POSITIONS_A_BURST = 20_000  # then the next variant has its turn, and Ctrl-C is heard

_LEAST_MIXTURE = 15_000
_HINDSIGHT, _EXPLORES = 0.7, 25  # see Practice
_REPLAYS = 4  # times that a position is learned from
_DECAY = 0.02
_FIRST_ROWS, _FIRST_START, _FIRST_OUTPUTS = 0.05, 0.3, 0.3


class Lesson(NamedTuple):
    variants: Sequence[Config]
    weights: Weave  # floats, with a row for each of `all_inputs(variants)`
    key: np.uint64
    positions: int
    rates: tuple[float, float]  # at its start and its end
    tedium: float = 0


def all_inputs(variants: Sequence[Config]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for variant in variants for name in input_names(variant)))[:MOST_LEARNED_INPUTS]


def blank_weights(inputs: int, seed: int, member: int) -> Weave:
    bits = np.random.PCG64(stream_key(seed, "first weights", str(member)))

    def noise(reach: float, *shape: int) -> Array:
        return (((bits.random_raw(shape) >> np.uint64(11)) / 2**52 - 1) * reach).astype(np.float32)

    steps = noise(_FIRST_ROWS, inputs, LEVELS, UNITS)
    steps[:, 0] = 0
    outputs = np.repeat(noise(_FIRST_OUTPUTS, 1, UNITS), STAGES, axis=0)
    return Weave(steps.cumsum(axis=1), np.full(UNITS, _FIRST_START, np.float32), outputs, np.zeros(STAGES))


def weights_of(brains: Brains, inputs: Sequence[str]) -> list[Weave]:
    """Each member's, to go on training from."""
    whole = brains.weights._replace(rows=brains.rows_for(inputs))
    return [
        Weave(*((array / scale).astype(np.float32) for array, scale in zip(member, _SCALES, strict=True)))
        for member in zip(*whole, strict=True)
    ]


def in_integers(inputs: tuple[str, ...], members: Sequence[Weave]) -> Brains:
    return Brains(inputs, Weave(*map(np.array, zip(*map(_rounded, members), strict=True))))


def _rounded(weights: Weave) -> Weave:
    kinds = np.int16, np.int16, np.int16, np.int32
    return Weave(
        *(np.rint(each * scale).astype(kind) for each, scale, kind in zip(weights, _SCALES, kinds, strict=True))
    )


def take_lesson(lesson: Lesson) -> Weave:
    places = {name: place for place, name in enumerate(all_inputs(lesson.variants))}
    practice, memory, fitter = Practice.new(), Memory.new(), Fitter.new()
    practice.key, fitter.stream.counter, fitter.rows_used = lesson.key, lesson.key, FIRST_INPUT + len(places) * LEVELS
    practice.hindsight, practice.tedium, practice.explores, fitter.decay = _HINDSIGHT, lesson.tedium, _EXPLORES, _DECAY
    table = fitter.weights
    rows = table[FIRST_INPUT : fitter.rows_used].reshape(-1, LEVELS, UNITS)
    weights = Weave(rows, table[START], table[:STAGES], table[BIASES, :STAGES])
    for view, given in zip(weights, lesson.weights, strict=True):
        view[:] = given
    courses = [(encode_rules(variant), input_names(variant)) for variant in lesson.variants]
    first_rate, last_rate = lesson.rates
    turn, fitted = int(lesson.key % np.uint64(len(courses))), 0
    while practice.positions < lesson.positions:
        rules, inputs = courses[(turn := turn + 1) % len(courses)]
        inputs = {name: place for name, place in inputs.items() if name in places}
        wired = np.array([places[name] for name in inputs])
        load_network(practice.network, inputs, _rounded(weights._replace(rows=rows[wired])))
        practice.first_rows[: len(wired)] = FIRST_INPUT + wired * LEVELS
        practise(rules, practice, memory, min(practice.positions + _POSITIONS_A_BURST, lesson.positions))
        # Not until there is a mixture to learn from, or the first few games would be learned by heart.
        if memory.seen >= _LEAST_MIXTURE or practice.positions >= lesson.positions:
            fitter.rate = first_rate + (last_rate - first_rate) * min(practice.positions / lesson.positions, 1)
            due = memory.seen * _REPLAYS // BATCH + 1
            fit(fitter, memory, due - fitted)
            fitted = due
    return Weave(*(each.copy() for each in weights))
