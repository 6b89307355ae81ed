"""Figures on and off the board."""

from sim.engine.compiled.bits import locate
from sim.engine.compiled.jit import inline
from sim.engine.state import BIG, MEDIUM, SMALL, State


@inline
def size_at(state: State, space: int) -> int:
    word, bit = locate(space)
    return MEDIUM * bool(state.sized[MEDIUM, word] & bit) + BIG * bool(state.sized[BIG, word] & bit)


@inline
def place_fish(state: State, space: int) -> None:
    """A small fish from the mover's supply."""
    word, bit = locate(space)
    state.owned[state.mover, word] |= bit
    state.sized[SMALL, word] |= bit
    state.supply[state.mover, SMALL] -= 1
    state.on_board[state.mover, SMALL] += 1
    state.school[state.mover] += 1


@inline
def remove_fish(state: State, seat: int, space: int) -> None:
    size = size_at(state, space)
    word, bit = locate(space)
    state.owned[seat, word] ^= bit
    state.sized[size, word] ^= bit
    state.on_board[seat, size] -= 1
    state.school[seat] -= 1


@inline
def move_fish(state: State, origin: int, target: int) -> None:
    size = size_at(state, origin)
    for space in (origin, target):
        word, bit = locate(space)
        state.owned[state.mover, word] ^= bit
        state.sized[size, word] ^= bit


@inline
def resize_fish(state: State, space: int, change: int) -> bool:
    """Exchange the mover's fish for one a size bigger (+1) or smaller (-1), if the supply has one."""
    seat, old = state.mover, size_at(state, space)
    new = old + change
    if new < SMALL or new > BIG or not state.supply[seat, new]:
        return False
    word, bit = locate(space)
    state.sized[old, word] ^= bit
    state.sized[new, word] ^= bit
    state.supply[seat, old] += 1
    state.supply[seat, new] -= 1
    state.on_board[seat, old] -= 1
    state.on_board[seat, new] += 1
    state.growths += new > old
    state.big_fish |= new == BIG
    return True
