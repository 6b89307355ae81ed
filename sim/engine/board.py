"""The tiles: what lies where, routes through wrecks, currents and spins."""

from sim.engine.codes import (
    CURRENT,
    EAST,
    FIRST_INVENTED,
    KIND_BITS,
    KIND_MASK,
    NONE,
    QUARTERS,
    RIGHT,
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
from sim.engine.state import ATLAS_PAGES, LINKS_ON_A_PAGE, Chart, Rules, State

# Rows of Chart.scratch.
_UNSEEN, _CHAIN = range(2)
_TURNED = 0
# The top bits of a set of wrecks times this odd number are its page in the atlas.
_SCATTER, _PAGE_SHIFT = 0x2545F4914F6CDD1D, WORD_BITS - (ATLAS_PAGES - 1).bit_length()


@inline
def kind_at(chart: Chart, space: int) -> int:
    return chart.cells[space] & KIND_MASK


@inline
def lay(chart: Chart, space: int, cell: int, quarters: int) -> None:
    """Put a cell, turned clockwise, on a space that has no kind yet."""
    kind = cell & KIND_MASK
    direction = ((cell >> KIND_BITS) + quarters) & (QUARTERS - 1) if kind == CURRENT else 0
    chart.cells[space] = kind | direction << KIND_BITS
    word, bit = locate(space)
    chart.kinds[word, kind] |= bit


@inline
def _explore_chain(rules: Rules, chart: Chart, link: int) -> None:
    """Follow the wrecks from those in _CHAIN, taking them out of _UNSEEN and linking the spaces around them."""
    scratch = chart.scratch
    source = 0
    while source < rules.words:
        if not scratch[_CHAIN, source]:
            source += 1
            continue
        wreck, scratch[_CHAIN, source] = pop(source, scratch[_CHAIN, source])
        for word in range(rules.words):
            around = rules.adjacent[word, wreck]
            chart.links[word, link] |= around & ~chart.kinds[word, WRECK]
            scratch[_CHAIN, word] |= around & scratch[_UNSEEN, word]
            scratch[_UNSEEN, word] &= ~around
        source = 0


@inline
def _new_link(rules: Rules, chart: Chart) -> int:
    for word in range(rules.words):
        chart.links[word, chart.link_count] = 0
    chart.link_count += 1
    return chart.link_count - 1


@inline
def _link_chains(rules: Rules, chart: Chart) -> None:
    scratch = chart.scratch
    for word in range(rules.words):
        scratch[_UNSEEN, word], scratch[_CHAIN, word] = chart.kinds[word, WRECK], 0
    for start in range(rules.words):
        while scratch[_UNSEEN, start]:
            scratch[_CHAIN, start] = scratch[_UNSEEN, start] & -scratch[_UNSEEN, start]
            scratch[_UNSEEN, start] ^= scratch[_CHAIN, start]
            _explore_chain(rules, chart, _new_link(rules, chart))


@inline
def _link_straight_runs(rules: Rules, chart: Chart) -> None:
    for origin in range(rules.spaces):
        for direction in (UP, EAST):
            target, crossed = rules.beside[origin, direction], 0
            # On a board that wraps, the walk ends at the origin at the latest.
            while target != NONE and kind_at(chart, origin) != WRECK and kind_at(chart, target) == WRECK:
                target, crossed = rules.beside[target, direction], crossed + 1
            if crossed and target != NONE:
                link = _new_link(rules, chart)
                for end in (origin, target):
                    word, bit = locate(end)
                    chart.links[word, link] |= bit


@inline
def _chart_routes(rules: Rules, chart: Chart) -> None:
    """A route may list its own origin, which is never open."""
    for word in range(rules.words):
        for space in range(rules.spaces):
            chart.routes[word, space] = 0
    chart.link_count = 0
    if rules.straight_wrecks:
        _link_straight_runs(rules, chart)
    else:
        _link_chains(rules, chart)
    for link in range(chart.link_count):
        for source in range(rules.words):
            shore = chart.links[source, link]
            while shore:
                origin, shore = pop(source, shore)
                for word in range(rules.words):
                    chart.routes[word, origin] |= chart.links[word, link]


@kernel
def chart_board(rules: Rules, chart: Chart) -> None:
    """Work out all that follows from the cells."""
    for word in range(rules.words):
        chart.shelter[word] = 0
        for size in range(SIZE_COUNT):
            chart.closed[word, size] = chart.kinds[word, WRECK] | ~rules.whole_board[word]
        for kind in range(FIRST_INVENTED, rules.kinds):
            chart.shelter[word] |= chart.kinds[word, kind] & rules.shelters[kind]
            for size in range(SIZE_COUNT):
                chart.closed[word, size] |= chart.kinds[word, kind] & rules.bars[kind, size]
    chart.open_to_all = ~union(load(chart.closed, 0))
    atlas, wrecks = chart.atlas, chart.kinds[0, WRECK]
    page = wrecks * _SCATTER >> _PAGE_SHIFT & ATLAS_PAGES - 1
    if rules.words == 1 and atlas.wrecks[page] == wrecks and atlas.waters[page] == rules.waters:
        chart.link_count = atlas.link_count[page]
        copy_items(chart.links[0], atlas.links[page], LINKS_ON_A_PAGE)
        copy_items(chart.routes[0], atlas.routes[page], rules.spaces)
        return
    _chart_routes(rules, chart)
    if rules.words == 1 and chart.link_count <= LINKS_ON_A_PAGE:
        atlas.wrecks[page], atlas.waters[page], atlas.link_count[page] = wrecks, rules.waters, chart.link_count
        copy_items(atlas.links[page], chart.links[0], LINKS_ON_A_PAGE)
        copy_items(atlas.routes[page], chart.routes[0], rules.spaces)


@inline
def _flows_to(rules: Rules, chart: Chart, current: int) -> int:
    return rules.beside[current, chart.cells[current] >> KIND_BITS]


@inline
def downstream(rules: Rules, state: State, chart: Chart, size: int, start: int, space: int) -> int:
    """Where a fish that began to drift at `start` goes next from `space`, or NONE."""
    target = _flows_to(rules, chart, space) if kind_at(chart, space) == CURRENT else NONE
    if target == NONE:
        return NONE
    visited = start
    while visited != space and visited != target:
        visited = _flows_to(rules, chart, visited)
    word, bit = locate(target)
    return NONE if visited == target or (occupied(state, word) | chart.closed[word, size]) & bit else target


@inline
def _turn_sets(rules: Rules, chart: Chart, sets: Array, tile: int, way: int) -> None:
    if rules.words == 1:
        before, riders = load(sets, 0), rules.tile_area[0, tile]
        after = without(before, riders)
        while riders:
            space, riders = pop(0, riders)
            after |= (before >> space & 1) << rules.turned[way, space]
        store(after, sets, 0)
        return
    scratch = chart.scratch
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
def spin_tile(rules: Rules, state: State, chart: Chart, log: Log, tile: int, way: int) -> None:
    """Call `chart_board` once the last tile has turned."""
    for word in range(rules.words):
        for kind in range(rules.kinds):
            chart.kinds[word, kind] &= ~rules.tile_area[word, tile]
    corner = rules.corner[tile]
    for index in range(rules.tile_spaces):
        chart.spare_cells[index] = chart.cells[corner + rules.face_offset[0, index]]
    quarters = 1 if way == RIGHT else QUARTERS - 1
    for index in range(rules.tile_spaces):
        lay(chart, corner + rules.face_offset[quarters, index], chart.spare_cells[index], quarters)
    _turn_sets(rules, chart, state.owned, tile, way)
    _turn_sets(rules, chart, state.sized, tile, way)
    _turn_sets(rules, chart, state.used, tile, way)
    if state.arrival != NONE and rules.tile_of[state.arrival] == tile:
        state.arrival = rules.turned[way, state.arrival]
    state.banned_step = NONE
    emit_at(log, SPUN, state.mover, corner, way)
