"""The tiles: routes through wrecks, and spins."""

from sim.engine.compiled.bits import locate, pop
from sim.engine.compiled.jit import inline, kernel
from sim.engine.compiled.records import Array
from sim.engine.state import NONE, WRECK, Chart, Rules, State

# Rows of Chart.scratch.
_UNSEEN, _CHAIN, _SHORE = range(3)
_TURNED = 0


@inline
def _is_wreck(chart: Chart, space: int) -> bool:
    word, bit = locate(space)
    return bool(chart.terrain.spaces[WRECK, word] & bit)


@inline
def _chart_straight_routes(rules: Rules, chart: Chart) -> None:
    for origin in range(rules.spaces):
        for direction in range(4):
            target = rules.beside[origin, direction]
            while target != NONE and _is_wreck(chart, target):
                target = rules.beside[target, direction]
            if target != NONE:
                word, bit = locate(target)
                chart.routes[word, origin] |= bit


@inline
def _explore_chain(rules: Rules, chart: Chart) -> None:
    """Follow the wrecks from those in _CHAIN, taking them out of _UNSEEN and collecting the spaces around them."""
    scratch = chart.scratch
    source = 0
    while source < rules.words:
        if not scratch[_CHAIN, source]:
            source += 1
            continue
        wreck, scratch[_CHAIN, source] = pop(source, scratch[_CHAIN, source])
        for word in range(rules.words):
            around = rules.adjacent[word, wreck]
            scratch[_SHORE, word] |= around & ~chart.terrain.spaces[WRECK, word]
            scratch[_CHAIN, word] |= around & scratch[_UNSEEN, word]
            scratch[_UNSEEN, word] &= ~around
        source = 0


@inline
def _chart_chain_routes(rules: Rules, chart: Chart) -> None:
    scratch = chart.scratch
    for word in range(rules.words):
        scratch[_UNSEEN, word] = chart.terrain.spaces[WRECK, word]
        scratch[_CHAIN, word] = scratch[_SHORE, word] = 0
    for start in range(rules.words):
        while scratch[_UNSEEN, start]:
            scratch[_CHAIN, start] = scratch[_UNSEEN, start] & -scratch[_UNSEEN, start]
            scratch[_UNSEEN, start] ^= scratch[_CHAIN, start]
            _explore_chain(rules, chart)
            for source in range(rules.words):
                shore = scratch[_SHORE, source]
                while shore:
                    origin, shore = pop(source, shore)
                    for word in range(rules.words):
                        chart.routes[word, origin] |= scratch[_SHORE, word]
            for word in range(rules.words):
                scratch[_SHORE, word] = 0


@kernel
def chart_routes(rules: Rules, chart: Chart) -> None:
    """Work out every small fish's steps. A route may list wrecks and its own origin; neither is ever open."""
    for word in range(rules.words):
        for space in range(rules.spaces):
            chart.routes[word, space] = rules.adjacent[word, space]
    if rules.straight_wrecks:
        _chart_straight_routes(rules, chart)
    else:
        _chart_chain_routes(rules, chart)


@kernel
def _turn_sets(rules: Rules, chart: Chart, sets: Array, tile: int, direction: int) -> None:
    scratch = chart.scratch
    for row in range(len(sets)):
        for word in range(rules.words):
            scratch[_TURNED, word] = sets[row, word] & ~rules.tile_area[word, tile]
        for source in range(rules.words):
            riders = sets[row, source] & rules.tile_area[source, tile]
            while riders:
                space, riders = pop(source, riders)
                word, bit = locate(rules.turned[direction, space])
                scratch[_TURNED, word] |= bit
        for word in range(rules.words):
            sets[row, word] = scratch[_TURNED, word]


@kernel
def spin_tile(rules: Rules, state: State, chart: Chart, tile: int, direction: int) -> None:
    _turn_sets(rules, chart, chart.terrain.spaces[:], tile, direction)
    _turn_sets(rules, chart, state.owned[:], tile, direction)
    _turn_sets(rules, chart, state.sized[:], tile, direction)
    _turn_sets(rules, chart, state.fed[:], tile, direction)
    if state.arrival != NONE and rules.tile_of[state.arrival] == tile:
        state.arrival = rules.turned[direction, state.arrival]
    state.banned_step = NONE
    chart_routes(rules, chart)
