"""Figures on and off the board, and what their loss scores."""

from sim.engine.codes import BIG, HUGE, MEDIUM, NONE, SECOND, SMALL
from sim.engine.compiled.bits import locate
from sim.engine.compiled.jit import inline
from sim.engine.events import CAPTURED, GREW, SCORED, SHRANK, Log, emit, emit_fish
from sim.engine.marks import added_worth, exchange_marks, exchange_spaces, strip_marks
from sim.engine.state import Rules, State


@inline
def size_at(state: State, space: int) -> int:
    word, bit = locate(space)
    medium, big, huge = state.sized[word, MEDIUM] & bit, state.sized[word, BIG] & bit, state.sized[word, HUGE] & bit
    return MEDIUM * bool(medium) | BIG * bool(big) | HUGE * bool(huge)


@inline
def owner_at(state: State, space: int) -> int:
    word, bit = locate(space)
    return int(state.owned[word, SECOND] & bit != 0)


@inline
def worth_at(rules: Rules, state: State, space: int, size: int) -> int:
    return rules.worth[size] + added_worth(rules, state, space)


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
    """A seat's fish is CAPTURED, HOOKED, REMOVED or EATEN."""
    size = size_at(state, space)
    worth = worth_at(rules, state, space, size)
    marks = strip_marks(rules, state, space) if rules.mark_kinds else 0
    if how == CAPTURED:
        state.victim_size, state.victim_marks = size, marks
    if rules.counts_losses:
        state.lost[seat] += seat != state.mover
    word, bit = locate(space)
    state.owned[word, seat] ^= bit
    state.sized[word, size] ^= bit
    state.on_board[seat, size] -= 1
    state.school[seat] -= 1
    state.supply[seat, size] += rules.figures_return
    emit_fish(log, how, seat, size, space, NONE)
    add_score(state, log, 1 - seat, worth * scores)


@inline
def move_fish(rules: Rules, state: State, size: int, origin: int, target: int) -> None:
    """The mover's fish, which is "the fish" from now on."""
    for space in (origin, target):
        word, bit = locate(space)
        state.owned[word, state.mover] ^= bit
        state.sized[word, size] ^= bit
    if rules.mark_kinds:
        exchange_marks(state, origin, target)
    state.arrival = target


@inline
def swap_fish(rules: Rules, state: State, other: int) -> None:
    """The fish that stepped changes places with another."""
    exchange_spaces(state.owned, state.arrival, other)
    exchange_spaces(state.sized, state.arrival, other)
    if rules.mark_kinds:
        exchange_marks(state, state.arrival, other)
    state.arrival = other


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
