"""The kernel of each condition of a house rule."""

from sim.config.effects import CONDITIONS
from sim.engine.board import kind_at
from sim.engine.codes import FIRST, NONE
from sim.engine.compiled.bits import count_bits, locate
from sim.engine.compiled.jit import inline, kernel
from sim.engine.matching import matching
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
COUNT = code_of("count")
_MARKED = code_of("marked")
_VICTIM = code_of("victim")
_LOST = code_of("lost")


@inline
def own_turns(state: State, seat: int) -> int:
    """How many turns a player has begun. After a swap, the first player has had turns 1 and 2."""
    if state.is_swapped:
        return state.turn // 2 + 1 if seat == FIRST else (state.turn - 1) // 2
    return (state.turn + 1 - seat) // 2


@inline
def count_matches(rules: Rules, state: State, terrain: Terrain, slot: int, seat: int, fish: int) -> int:
    count, tile = 0, NONE if fish == NONE else rules.tile_of[fish]
    for word in range(rules.words):
        count += count_bits(matching(rules, state, terrain, slot, seat, fish, tile, word))
    return count


@inline
def _holds(rules: Rules, state: State, terrain: Terrain, condition: int, value: int, fish: int, size: int) -> bool:
    """`value` is a seat, a count, a kind of space, a mark, a slot, 0 or 1 for a switch, or a bit for each size."""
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
        return value >> size & 1 != 0
    if condition == _ON:
        return kind_at(terrain, fish) == value
    if condition == _FAR_ROW:
        word, bit = locate(fish)
        return bool(rules.outer_zone[word, (1 - mover) ^ state.is_swapped] & bit) == value
    if condition == _MARKED:
        word, bit = locate(fish)
        return state.marked[word, value] & bit != 0
    if condition == _LOST:
        return state.lost[mover] >= value
    keys = rules.arguments
    if condition == _VICTIM:
        has_mark = keys.marked[value] == NONE or state.victim_marks >> keys.marked[value] & 1 != 0
        return state.has_captured and has_mark and keys.sizes[value] >> state.victim_size & 1 != 0  # NONE is all ones
    if condition == COUNT:
        return keys.at_least[value] <= count_matches(rules, state, terrain, value, mover, fish) <= keys.at_most[value]
    return False


@kernel
def rule_holds(rules: Rules, state: State, terrain: Terrain, rule: int, fish: int, size: int) -> bool:
    """All its conditions but the die, with "the fish" there, or with NONE."""
    for index in range(rules.condition_count[rule]):
        if not _holds(
            rules, state, terrain, rules.conditions[rule, index], rules.condition_values[rule, index], fish, size
        ):
            return False
    return True


@inline
def rules_left(rules: Rules, state: State, moment: int) -> int:
    """A bit for each house rule of the moment that the mover has not used up."""
    return rules.rules_at[moment] & ~state.used_rules[state.mover]
