"""Marks on fish. In a game without any, the state's sets of them are neither kept nor read."""

from sim.engine import events
from sim.engine.codes import NONE
from sim.engine.compiled.bits import locate, pop
from sim.engine.compiled.jit import inline, kernel
from sim.engine.compiled.lanes import load, store, total, union, where, without
from sim.engine.compiled.records import Array
from sim.engine.events import Log, emit_at, emit_in_full
from sim.engine.state import Rules, State


@inline
def marked_fish(rules: Rules, state: State, word: int) -> int:
    return union(load(state.marked, word)) if rules.mark_kinds else 0


@inline
def stuck_fish(rules: Rules, state: State, word: int) -> int:
    return union(load(state.marked, word) & load(rules.makes_stuck)) if rules.mark_kinds else 0


@inline
def safe_fish(rules: Rules, state: State, word: int) -> int:
    return union(load(state.marked, word) & load(rules.makes_safe)) if rules.mark_kinds else 0


@inline
def added_worth(rules: Rules, state: State, space: int) -> int:
    word, bit = locate(space)
    return total(where(load(state.marked, word) & bit, load(rules.mark_worth))) if rules.mark_kinds else 0


@inline
def exchange_spaces(sets: Array, one: int, other: int) -> None:
    """In each of the sets."""
    (word, bit), (other_word, other_bit) = locate(one), locate(other)
    differ = where(load(sets, word) & bit, -1) ^ where(load(sets, other_word) & other_bit, -1)
    store(load(sets, word) ^ differ & bit, sets, word)
    store(load(sets, other_word) ^ differ & other_bit, sets, other_word)


@kernel
def exchange_marks(state: State, one: int, other: int) -> None:
    exchange_spaces(state.marked, one, other)
    exchange_spaces(state.expiring, one, other)


@kernel
def strip_marks(rules: Rules, state: State, space: int) -> int:
    """From a fish that is lost. Returns a bit for each that it had."""
    (word, bit), had = locate(space), 0
    for mark in range(rules.mark_kinds):
        had |= int(state.marked[word, mark] & bit != 0) << mark
    store(without(load(state.marked, word), bit), state.marked, word)
    store(without(load(state.expiring, word), bit), state.expiring, word)
    return had


@inline
def set_mark(state: State, log: Log, seat: int, space: int, size: int, mark: int, is_gained: bool) -> None:
    """Marking a fish again starts the mark's time anew."""
    word, bit = locate(space)
    if is_gained or state.marked[word, mark] & bit:
        emit_in_full(log, events.MARKED if is_gained else events.UNMARKED, seat, mark, 0, space, NONE, size)
    state.marked[word, mark] = state.marked[word, mark] & ~bit | bit * is_gained
    state.expiring[word, mark] &= ~bit


@inline
def age_marks(rules: Rules, state: State) -> None:
    """As a turn begins: the mover's marks that last a turn will go with this one."""
    for word in range(rules.words if rules.mark_kinds else 0):
        store(
            load(state.marked, word) & load(rules.lasts_a_turn) & state.owned[word, state.mover], state.expiring, word
        )


@inline
def expire_marks(rules: Rules, state: State, log: Log) -> None:
    for word in range(rules.words):
        for mark in range(rules.mark_kinds):
            state.marked[word, mark] &= ~state.expiring[word, mark]
            while state.expiring[word, mark]:
                space, state.expiring[word, mark] = pop(word, state.expiring[word, mark])
                emit_at(log, events.EXPIRED, state.mover, space, mark)
