"""Which fish match the keys of an effect or a condition."""

from sim.engine.codes import (
    BESIDE_THE_FISH,
    DOWN,
    EAST,
    EDGE,
    FAR_ROW,
    FIRST,
    NONE,
    ON_THE_TILE,
    SECOND,
    SIZE_COUNT,
    UP,
    WEST,
)
from sim.engine.compiled.bits import locate, pop
from sim.engine.compiled.jit import inline, kernel
from sim.engine.fish import occupied, owner_at
from sim.engine.state import Rules, State, Terrain


@inline
def _stands_on(state: State, seat: int, space: int) -> bool:
    word, bit = locate(space)
    return space != NONE and state.owned[word, seat] & bit != 0


@inline
def _flanked(rules: Rules, state: State, word: int, fish: int) -> int:
    """Those of the fish."""
    found = 0
    while fish:
        bit = fish & -fish
        space, fish = pop(word, fish)
        opponent = 1 - owner_at(state, space)
        for side, opposite in ((UP, DOWN), (EAST, WEST)):
            one, other = rules.beside[space, side], rules.beside[space, opposite]
            found |= bit * (_stands_on(state, opponent, one) and _stands_on(state, opponent, other))
    return found


@inline
def _on_row(rules: Rules, state: State, word: int, row: int) -> int:
    if row == EDGE:
        return rules.edge[word]
    side = int(state.is_swapped) ^ (row == FAR_ROW)  # whose outermost row it is, for the first player's fish
    of_first, of_second = rules.outer_zone[word, side], rules.outer_zone[word, 1 - side]
    return state.owned[word, FIRST] & of_first | state.owned[word, SECOND] & of_second


@kernel
def matching(
    rules: Rules, state: State, terrain: Terrain, slot: int, seat: int, fish: int, tile: int, word: int
) -> int:
    """The fish of a word that match a slot's keys for a seat. "The fish" and "the tile" may be NONE."""
    keys = rules.arguments
    found = occupied(state, word) if keys.whose[slot] == NONE else state.owned[word, seat ^ keys.whose[slot]]
    if keys.area[slot] == ON_THE_TILE and tile != NONE:
        found &= rules.tile_area[word, tile]
    elif keys.area[slot] == BESIDE_THE_FISH:
        found &= 0 if fish == NONE else rules.adjacent[word, fish]
    if keys.sizes[slot] != NONE:
        for size in range(SIZE_COUNT):
            found &= -1 if keys.sizes[slot] >> size & 1 else ~state.sized[word, size]
    if keys.kind[slot] != NONE:
        found &= terrain.kinds[word, keys.kind[slot]]
    if keys.marked[slot] != NONE:
        found &= state.marked[word, keys.marked[slot]]
    if keys.row[slot] != NONE:
        found &= _on_row(rules, state, word, keys.row[slot])
    if keys.flanked[slot] != NONE:
        flanked = _flanked(rules, state, word, found)
        found = flanked if keys.flanked[slot] else found & ~flanked
    return found
