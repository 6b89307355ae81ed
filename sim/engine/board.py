"""The tiles: what lies where, routes through wrecks, currents and spins."""

from sim.engine.codes import (
    CURRENT,
    EAST,
    KIND_BITS,
    KIND_MASK,
    NONE,
    QUARTERS,
    RIGHT,
    SEA,
    SIZE_COUNT,
    UP,
    WRECK,
)
from sim.engine.compiled.bits import WORD_BITS, locate, pop
from sim.engine.compiled.jit import inline, kernel
from sim.engine.compiled.lanes import load, store, union, without
from sim.engine.compiled.records import Array, copy_items
from sim.engine.events import SPUN, Log, emit_at
from sim.engine.fish import occupied
from sim.engine.state import CACHED_BOARDS, MOST_CACHED_LINKS, Rules, State, Terrain

# Rows of Chart.scratch.
_UNSEEN, _CHAIN = range(2)
_TURNED = 0
# The top bits of a set of wrecks times this odd number are its slot in the route cache.
_SCATTER, _SLOT_SHIFT = 0x2545F4914F6CDD1D, WORD_BITS - (CACHED_BOARDS - 1).bit_length()


@inline
def kind_at(terrain: Terrain, space: int) -> int:
    return terrain.cells[space] & KIND_MASK


@inline
def lay(terrain: Terrain, space: int, cell: int, quarters: int) -> None:
    """Put a cell, turned clockwise, on a space that has no kind yet."""
    kind = cell & KIND_MASK
    direction = ((cell >> KIND_BITS) + quarters) & (QUARTERS - 1) if kind == CURRENT else 0
    terrain.cells[space] = kind | direction << KIND_BITS
    word, bit = locate(space)
    terrain.kinds[word, kind] |= bit


@inline
def _explore_chain(rules: Rules, terrain: Terrain, link: int) -> None:
    """Follow the wrecks from those in _CHAIN, taking them out of _UNSEEN and linking the spaces around them."""
    scratch = terrain.scratch
    source = 0
    while source < rules.words:
        if not scratch[_CHAIN, source]:
            source += 1
            continue
        wreck, scratch[_CHAIN, source] = pop(source, scratch[_CHAIN, source])
        for word in range(rules.words):
            around = rules.adjacent[word, wreck]
            terrain.links[word, link] |= around & ~terrain.kinds[word, WRECK]
            scratch[_CHAIN, word] |= around & scratch[_UNSEEN, word]
            scratch[_UNSEEN, word] &= ~around
        source = 0


@inline
def _new_link(rules: Rules, terrain: Terrain) -> int:
    for word in range(rules.words):
        terrain.links[word, terrain.link_count] = 0
    terrain.link_count += 1
    return terrain.link_count - 1


@inline
def _link_chains(rules: Rules, terrain: Terrain) -> None:
    scratch = terrain.scratch
    for word in range(rules.words):
        scratch[_UNSEEN, word], scratch[_CHAIN, word] = terrain.kinds[word, WRECK], 0
    for start in range(rules.words):
        while scratch[_UNSEEN, start]:
            scratch[_CHAIN, start] = scratch[_UNSEEN, start] & -scratch[_UNSEEN, start]
            scratch[_UNSEEN, start] ^= scratch[_CHAIN, start]
            _explore_chain(rules, terrain, _new_link(rules, terrain))


@inline
def _link_straight_runs(rules: Rules, terrain: Terrain) -> None:
    for origin in range(rules.spaces):
        for direction in (UP, EAST):
            target, crossed = rules.beside[origin, direction], 0
            # On a board that wraps, the walk ends at the origin at the latest.
            while target != NONE and kind_at(terrain, origin) != WRECK and kind_at(terrain, target) == WRECK:
                target, crossed = rules.beside[target, direction], crossed + 1
            if crossed and target != NONE:
                link = _new_link(rules, terrain)
                for end in (origin, target):
                    word, bit = locate(end)
                    terrain.links[word, link] |= bit


@inline
def _find_routes(rules: Rules, terrain: Terrain) -> None:
    """A route may list its own origin, which is never open."""
    for word in range(rules.words):
        for space in range(rules.spaces):
            terrain.routes[word, space] = 0
    terrain.link_count = 0
    if rules.straight_wrecks:
        _link_straight_runs(rules, terrain)
    else:
        _link_chains(rules, terrain)
    for link in range(terrain.link_count):
        for source in range(rules.words):
            shore = terrain.links[source, link]
            while shore:
                origin, shore = pop(source, shore)
                for word in range(rules.words):
                    terrain.routes[word, origin] |= terrain.links[word, link]


@kernel
def update_terrain(rules: Rules, terrain: Terrain) -> None:
    """Work out all that follows from the cells."""
    for word in range(rules.words):
        terrain.shelter[word], terrain.sea[word] = 0, terrain.kinds[word, SEA]
        for size in range(SIZE_COUNT):
            terrain.closed[word, size] = terrain.kinds[word, WRECK] | ~rules.whole_board[word]
        for kind in range(rules.first_special_kind, rules.kinds):
            terrain.sea[word] |= terrain.kinds[word, kind] & rules.counts_as_sea[kind]
            terrain.shelter[word] |= terrain.kinds[word, kind] & rules.shelters[kind]
            for size in range(SIZE_COUNT):
                terrain.closed[word, size] |= terrain.kinds[word, kind] & rules.bars[kind, size]
    terrain.open_to_all = ~union(load(terrain.closed, 0))
    route_cache, wrecks = terrain.route_cache, terrain.kinds[0, WRECK]
    slot = wrecks * _SCATTER >> _SLOT_SHIFT & CACHED_BOARDS - 1
    if rules.words == 1 and route_cache.wrecks[slot] == wrecks and route_cache.geometry_id[slot] == rules.geometry_id:
        terrain.link_count = route_cache.link_count[slot]
        copy_items(terrain.links[0], route_cache.links[slot], MOST_CACHED_LINKS)
        copy_items(terrain.routes[0], route_cache.routes[slot], rules.spaces)
        return
    _find_routes(rules, terrain)
    if rules.words == 1 and terrain.link_count <= MOST_CACHED_LINKS:
        route_cache.wrecks[slot], route_cache.geometry_id[slot], route_cache.link_count[slot] = (
            wrecks,
            rules.geometry_id,
            terrain.link_count,
        )
        copy_items(route_cache.links[slot], terrain.links[0], MOST_CACHED_LINKS)
        copy_items(route_cache.routes[slot], terrain.routes[0], rules.spaces)


@inline
def _flows_to(rules: Rules, terrain: Terrain, current: int) -> int:
    return rules.beside[current, terrain.cells[current] >> KIND_BITS]


@inline
def downstream(rules: Rules, state: State, terrain: Terrain, size: int, start: int, space: int) -> int:
    """Where a fish that began to drift at `start` goes next from `space`, or NONE."""
    target = _flows_to(rules, terrain, space) if kind_at(terrain, space) == CURRENT else NONE
    if target == NONE:
        return NONE
    visited = start
    while visited != space and visited != target:
        visited = _flows_to(rules, terrain, visited)
    word, bit = locate(target)
    return NONE if visited == target or (occupied(state, word) | terrain.closed[word, size]) & bit else target


@inline
def _turn_sets(rules: Rules, terrain: Terrain, sets: Array, tile: int, way: int) -> None:
    if rules.words == 1:
        before, riders = load(sets, 0), rules.tile_area[0, tile]
        after = without(before, riders)
        while riders:
            space, riders = pop(0, riders)
            after |= (before >> space & 1) << rules.turned[way, space]
        store(after, sets, 0)
        return
    scratch = terrain.scratch
    for column in range(sets.shape[1]):
        for word in range(rules.words):
            scratch[_TURNED, word] = sets[word, column] & ~rules.tile_area[word, tile]
        for source in range(rules.words):
            riders = sets[source, column] & rules.tile_area[source, tile]
            while riders:
                space, riders = pop(source, riders)
                word, bit = locate(rules.turned[way, space])
                scratch[_TURNED, word] |= bit
        for word in range(rules.words):
            sets[word, column] = scratch[_TURNED, word]


@kernel
def spin_tile(rules: Rules, state: State, terrain: Terrain, log: Log, tile: int, way: int) -> None:
    """Call `update_terrain` once the last tile has turned."""
    for word in range(rules.words):
        for kind in range(rules.kinds):
            terrain.kinds[word, kind] &= ~rules.tile_area[word, tile]
    corner = rules.corner[tile]
    for index in range(rules.tile_spaces):
        terrain.spare_cells[index] = terrain.cells[corner + rules.face_offset[0, index]]
    quarters = 1 if way == RIGHT else QUARTERS - 1
    for index in range(rules.tile_spaces):
        lay(terrain, corner + rules.face_offset[quarters, index], terrain.spare_cells[index], quarters)
    _turn_sets(rules, terrain, state.owned, tile, way)
    _turn_sets(rules, terrain, state.sized, tile, way)
    _turn_sets(rules, terrain, state.used, tile, way)
    if rules.mark_kinds:
        for sets in (state.marked, state.expiring):
            _turn_sets(rules, terrain, sets, tile, way)
    if state.arrival != NONE and rules.tile_of[state.arrival] == tile:
        state.arrival = rules.turned[way, state.arrival]
    state.banned_step = NONE
    emit_at(log, SPUN, state.mover, corner, way)
