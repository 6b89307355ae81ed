"""Figures on and off the board, and what their loss scores."""

from sim.engine.codes import BIG, HUGE, MEDIUM, NONE, SMALL
from sim.engine.compiled.bits import locate
from sim.engine.compiled.jit import inline
from sim.engine.events import GREW, SCORED, SHRANK, Log, emit, emit_fish
from sim.engine.state import Rules, State


@inline
def size_at(state: State, space: int) -> int:
    word, bit = locate(space)
    medium, big, huge = state.sized[word, MEDIUM] & bit, state.sized[word, BIG] & bit, state.sized[word, HUGE] & bit
    return MEDIUM * bool(medium) | BIG * bool(big) | HUGE * bool(huge)


@inline
def occupied(state: State, word: int) -> int:
    return state.owned[word, 0] | state.owned[word, 1]


@inline
def place_fish(state: State, space: int, size: int) -> None:
    """From the mover's supply."""
    word, bit = locate(space)
    state.owned[word, state.mover] |= bit
    state.sized[word, size] |= bit
    state.supply[state.mover, size] -= 1
    state.on_board[state.mover, size] += 1
    state.school[state.mover] += 1


@inline
def add_score(state: State, log: Log, seat: int, amount: int) -> None:
    if amount:
        state.captures[seat] += amount
        emit(log, SCORED, seat, NONE, amount)


@inline
def lose_fish(rules: Rules, state: State, log: Log, how: int, seat: int, space: int, scores: bool) -> None:
    """A seat's fish is CAPTURED or HOOKED."""
    size = size_at(state, space)
    word, bit = locate(space)
    state.owned[word, seat] ^= bit
    state.sized[word, size] ^= bit
    state.on_board[seat, size] -= 1
    state.school[seat] -= 1
    state.supply[seat, size] += rules.figures_return
    emit_fish(log, how, seat, size, space, NONE)
    add_score(state, log, 1 - seat, rules.worth[size] * scores)


@inline
def move_fish(state: State, size: int, origin: int, target: int) -> None:
    """The mover's fish, which is "the fish" from now on."""
    for space in (origin, target):
        word, bit = locate(space)
        state.owned[word, state.mover] ^= bit
        state.sized[word, size] ^= bit
    state.arrival = target


@inline
def can_become(state: State, seat: int, size: int) -> bool:
    return SMALL <= size <= HUGE and state.supply[seat, size] > 0


@inline
def resize_fish(state: State, log: Log, seat: int, space: int, change: int) -> None:
    """Exchange a seat's fish for one a size bigger (+1) or smaller (-1), if the supply has one."""
    old = size_at(state, space)
    new = old + change
    if can_become(state, seat, new):
        word, bit = locate(space)
        state.sized[word, old] ^= bit
        state.sized[word, new] ^= bit
        state.supply[seat, old] += 1
        state.supply[seat, new] -= 1
        state.on_board[seat, old] -= 1
        state.on_board[seat, new] += 1
        emit_fish(log, GREW if change > 0 else SHRANK, seat, new, space, NONE)
