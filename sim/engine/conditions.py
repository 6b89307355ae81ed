"""The kernel of each condition of a house rule."""

from sim.config.effects import CONDITIONS
from sim.engine.board import kind_at
from sim.engine.codes import FIRST
from sim.engine.compiled.bits import locate
from sim.engine.compiled.jit import inline
from sim.engine.state import Rules, State, Terrain

code_of = list(CONDITIONS).index

_SEAT = code_of("seat")
_BEHIND_BY = code_of("behind_by")
_AHEAD_BY = code_of("ahead_by")
_FISH_AT_MOST = code_of("fish_at_most")
_FROM_TURN = code_of("from_turn")
_EVERY = code_of("every")
_HOLDS = code_of("holds")
_CAPTURED = code_of("captured")
_SIZE = code_of("size")
_ON = code_of("on")
_FAR_ROW = code_of("far_row")


@inline
def own_turns(state: State, seat: int) -> int:
    """How many turns a player has begun. After a swap, the first player has had turns 1 and 2."""
    if state.is_swapped:
        return state.turn // 2 + 1 if seat == FIRST else (state.turn - 1) // 2
    return (state.turn + 1 - seat) // 2


@inline
def holds(rules: Rules, state: State, terrain: Terrain, condition: int, value: int) -> bool:
    """`value` is a seat, a count, a kind of space, 0 or 1 for a switch, or a bit for each size."""
    mover = state.mover
    lead = state.captures[mover] - state.captures[1 - mover]
    if condition == _SEAT:
        return mover == value
    if condition == _BEHIND_BY:
        return -lead >= value
    if condition == _AHEAD_BY:
        return lead >= value
    if condition == _FISH_AT_MOST:
        return state.school[mover] <= value
    if condition == _FROM_TURN:
        return state.turn >= value
    if condition == _EVERY:
        return own_turns(state, mover) % value == 0
    if condition == _HOLDS:
        standing = 0
        for word in range(rules.words):
            standing |= state.owned[word, mover] & terrain.kinds[word, value]
        return standing != 0
    if condition == _CAPTURED:
        return state.has_captured == value
    if condition == _SIZE:
        return value >> state.stepped_size & 1 != 0
    if condition == _ON:
        return kind_at(terrain, state.arrival) == value
    if condition == _FAR_ROW:
        word, bit = locate(state.arrival)
        return bool(rules.outer_zone[word, (1 - mover) ^ state.is_swapped] & bit) == value
    return False
