"""Random streams (SplitMix64). Each game has its own, so that no game depends on another."""

import hashlib

import numpy as np

from sim.engine.compiled.jit import inline
from sim.engine.compiled.records import Record

MAIN_STAGE = "main"  # a study that needs fresh games names another stage

_GOLDEN_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_MIX_1 = np.uint64(0xBF58476D1CE4E5B9)
_MIX_2 = np.uint64(0x94D049BB133111EB)


class Stream(Record):
    counter: np.uint64


def stream_key(seed: int, stage: str, purpose: str) -> np.uint64:
    """The key shared by all games' streams for one purpose. Another seed or stage gives unrelated games."""
    digest = hashlib.sha256(f"{seed} {stage} {purpose}".encode()).digest()
    return np.uint64(int.from_bytes(digest[:8], "little"))


@inline
def _scramble(value: np.uint64) -> np.uint64:
    value = (value ^ (value >> np.uint64(30))) * _MIX_1
    value = (value ^ (value >> np.uint64(27))) * _MIX_2
    return value ^ (value >> np.uint64(31))


@inline
def open_stream(stream: Stream, key: np.uint64, game: int) -> None:
    stream.counter = _scramble(key ^ _scramble(np.uint64(game) * _GOLDEN_GAMMA))


@inline
def below(stream: Stream, limit: int) -> int:
    """A whole number from 0 to limit - 1, each equally likely to within limit / 2**32."""
    stream.counter += _GOLDEN_GAMMA
    high_half = _scramble(stream.counter) >> np.uint64(32)
    return np.int64((high_half * np.uint64(limit)) >> np.uint64(32))  # type: ignore[return-value]
