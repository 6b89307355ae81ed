"""The course of a game, by a learned bot's estimates of who will win."""

from typing import Annotated

import numpy as np

from sim.bots.network.inference import SURE
from sim.engine.codes import FIRST, NEITHER, SECOND
from sim.engine.compiled.jit import inline
from sim.engine.compiled.records import Array, Int8, Int16, Int32, Record
from sim.engine.state import State

# Values run from -SURE to SURE, so a share of SURE is twice that many points of chance.
_DECIDED = SURE * 6 // 10  # 80%
_FAVOURED = SURE // 10  # 55%: a smaller lean is no more than two members' difference of opinion
_MATTERS = SURE // 10  # 5 points
_THOUSANDTHS = 500


class ChanceTally(Record):
    """The further columns of a game with a learned bot."""

    first_member: Int8
    second_member: Int8
    drama: Int16
    decided_turn: Int16
    swings: Int32
    decisions: Int32
    decisions_mattered: Int32


class ChanceTracker(Record):
    favourite: int
    lowest: Annotated[Array, np.int64, 2]  # by seat: its worst value so far
    in_doubt_until: Annotated[Array, np.int64, 2]  # by seat: the last turn in which it was not yet likely to win


@inline
def open_chances(chances: ChanceTracker) -> None:
    chances.favourite = NEITHER
    for seat in range(2):
        chances.lowest[seat] = chances.in_doubt_until[seat] = 0


@inline
def note_value(chances: ChanceTracker, tally: ChanceTally, state: State, value: int) -> None:
    """`value` is what the position is worth to its mover."""
    for seat in range(2):
        own = value if seat == state.mover else -value
        chances.lowest[seat] = min(chances.lowest[seat], own)
        if own < _DECIDED:
            chances.in_doubt_until[seat] = state.turn
        if own >= _FAVOURED:
            tally.swings += chances.favourite == 1 - seat
            chances.favourite = seat


@inline
def note_decision(tally: ChanceTally, at_stake: int) -> None:
    tally.decisions += 1
    tally.decisions_mattered += at_stake >= _MATTERS


@inline
def close_chances(chances: ChanceTracker, tally: ChanceTally, state: State) -> None:
    tally.decided_turn = state.turn
    if state.winner in (FIRST, SECOND):
        tally.drama = -chances.lowest[state.winner] * _THOUSANDTHS // SURE
        tally.decided_turn = chances.in_doubt_until[state.winner]
        tally.swings += chances.favourite == 1 - state.winner
