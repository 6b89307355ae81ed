"""One member's training: self-play and fitting by turns. It depends only on what its job says."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sim.bots.network.features import LEVELS
from sim.bots.network.fitting import BATCH, BIASES, FIRST_INPUT, MOST_LEARNED_INPUTS, START, Fitter, ReplayBuffer, fit
from sim.bots.network.inference import OUTPUT_SCALE, ROW_SCALE, STAGES, UNITS, load_network
from sim.bots.network.inputs import learned_inputs
from sim.bots.network.self_play import SelfPlay, play_for_training
from sim.bots.network.weights import Ensemble, NetworkWeights
from sim.bots.reach import follow_effects
from sim.config import Config
from sim.engine.compiled.records import Array
from sim.engine.compiled.streams import stream_key
from sim.engine.encode import encode_rules
from sim.engine.state import Rules

_SCALES = ROW_SCALE, ROW_SCALE, OUTPUT_SCALE, ROW_SCALE * OUTPUT_SCALE
_POSITIONS_A_BURST = 20_000  # then the next variant has its turn, and Ctrl-C is heard

_MOST_DIVISOR = 5  # with several variants, bursts are shorter, so that the buffer holds many of them
ROUNDS = 6  # the weights are handed back after each, for the learning curve

_LEAST_SAMPLES = 15_000
_TD_LAMBDA, _EXPLORES = 0.7, 25  # see SelfPlay
_REPLAYS = 2  # times that a position is learned from
_DECAY = 0.02
_FIRST_ROWS, _FIRST_START, _FIRST_OUTPUTS = 0.05, 0.3, 0.3


class TrainingJob(NamedTuple):
    variants: Sequence[Config]
    weights: NetworkWeights  # floats, with a row for each of `all_inputs(variants)`
    key: np.uint64
    positions: int
    rates: tuple[float, float]  # at its start and its end
    quiet_discount: float = 0


def all_inputs(variants: Sequence[Config]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for variant in variants for name in learned_inputs(variant)))[:MOST_LEARNED_INPUTS]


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


def _rounded(weights: NetworkWeights) -> NetworkWeights:
    kinds = np.int16, np.int16, np.int16, np.int32
    return NetworkWeights(
        *(np.rint(each * scale).astype(kind) for each, scale, kind in zip(weights, _SCALES, kinds, strict=True))
    )


def train_member(job: TrainingJob) -> list[NetworkWeights]:
    """The weights after each of the rounds, in integers."""
    places = {name: place for place, name in enumerate(all_inputs(job.variants))}
    self_play, buffer, fitter = SelfPlay.new(), ReplayBuffer.new(), Fitter.new()
    self_play.key, self_play.td_lambda, self_play.explores = job.key, _TD_LAMBDA, _EXPLORES
    self_play.quiet_discount = job.quiet_discount
    fitter.stream.counter, fitter.rows_used, fitter.decay = job.key, FIRST_INPUT + len(places) * LEVELS, _DECAY
    table = fitter.weights
    rows = table[FIRST_INPUT : fitter.rows_used].reshape(-1, LEVELS, UNITS)
    weights = NetworkWeights(rows, table[START], table[:STAGES], table[BIASES, :STAGES])
    for view, given in zip(weights, job.weights, strict=True):
        view[:] = given
    variants = [_Variant.of(config, places) for config in job.variants]
    first_rate, last_rate = job.rates
    turn, batches, rounds = int(job.key % np.uint64(len(variants))), 0, []
    for end in (job.positions * (number + 1) // ROUNDS for number in range(ROUNDS)):
        while self_play.positions < end:
            config, rules, inputs, wired = variants[(turn := turn + 1) % len(variants)]
            load_network(self_play.network, inputs, _rounded(weights._replace(rows=rows[wired])))
            follow_effects(self_play.reach, config)
            self_play.first_rows[: len(wired)] = FIRST_INPUT + wired * LEVELS
            burst = _POSITIONS_A_BURST // min(len(variants), _MOST_DIVISOR)
            play_for_training(rules, self_play, buffer, min(self_play.positions + burst, end))
            # Not until there is a mixture to learn from, or the first few games would be learned by heart.
            if buffer.seen >= _LEAST_SAMPLES or self_play.positions >= job.positions:
                fitter.rate = first_rate + (last_rate - first_rate) * min(self_play.positions / job.positions, 1)
                due = buffer.seen * _REPLAYS // BATCH + 1
                fit(fitter, buffer, due - batches)
                batches = due
        rounds.append(_rounded(weights))
    return rounds


class _Variant(NamedTuple):
    config: Config
    rules: Rules
    inputs: dict[str, int]  # see `learned_inputs`
    wired: Array  # the place of each among all the inputs that are learned

    @classmethod
    def of(cls, config: Config, places: Mapping[str, int]) -> "_Variant":
        inputs = {name: place for name, place in learned_inputs(config).items() if name in places}
        return cls(config, encode_rules(config), inputs, np.array([places[name] for name in inputs]))
