"""Where a seat's fish could get within some steps, by the variant's own moves, costs, appetites and currents.

All four sizes are worked out at once, a lane for each. The fish are taken to stand still while one of them travels.
"""

from typing import Annotated

import numpy as np

from sim.config.limits import MAX_STEPS
from sim.engine.board import downstream
from sim.engine.codes import BIG, CURRENT, HUGE, MAX_SPACES, MEDIUM, NONE, PLANKTON, SIZE_COUNT, SMALL
from sim.engine.compiled.bits import MAX_WORDS, WORD_BITS, locate, pop
from sim.engine.compiled.jit import inline, kernel
from sim.engine.compiled.lanes import Lanes, four, load, one_lane_up, store, where, without
from sim.engine.compiled.records import Array, Record
from sim.engine.state import Chart, Rules, State

_BySize = Annotated[Array, np.int64, (MAX_WORDS, SIZE_COUNT)]
_BySeatAndSteps = Annotated[Array, np.int64, (2, MAX_WORDS, MAX_STEPS + 1, SIZE_COUNT)]


class Sight(Record):
    """Sets of spaces, by size."""

    open: Annotated[Array, np.int64, (2, MAX_WORDS, SIZE_COUNT)]  # by seat: where a step may end
    places: _BySeatAndSteps  # where a fish could be, with the size that it would then have
    covers: _BySeatAndSteps  # where its last step could lead, open or not
    meals: _BySeatAndSteps  # where it could grow, by its size before
    # Working memory. Each is read before the next store to the above, so that the compiler can keep it in a register.
    starts: _BySize
    sideways: _BySize
    ends: _BySize
    rests: _BySize
    drift_count: int
    drifts: Annotated[Array, np.int16, (MAX_SPACES, 2)]  # a current, and where a fish comes to rest from it


@kernel
def _chart_drifts(rules: Rules, sight: Sight, state: State, chart: Chart) -> None:
    sight.drift_count = 0
    for word in range(rules.words):
        currents = chart.kinds[word, CURRENT]
        while currents:
            start, currents = pop(word, currents)
            rest = onward = start
            while onward != NONE:
                rest, onward = onward, downstream(rules, state, chart, SMALL, start, onward)
            if rest != start:
                sight.drifts[sight.drift_count, 0], sight.drifts[sight.drift_count, 1] = start, rest
                sight.drift_count += 1


@inline
def _forward(sets: Array, word: int, by: int) -> Lanes:
    """A word of the sets with every space's number raised."""
    moved = load(sets, word) << by
    return moved | load(sets, word - 1) >> (WORD_BITS - by) if word else moved


@inline
def _back(sets: Array, word: int, words: int, by: int) -> Lanes:
    moved = load(sets, word) >> by
    return moved | load(sets, word + 1) << (WORD_BITS - by) if word + 1 < words else moved


@inline
def _step_out(rules: Rules, sight: Sight, chart: Chart, words: int) -> None:
    """Fill `ends` with the spaces one step from `starts`."""
    straight, diagonal, width = load(rules.goes_straight), load(rules.goes_diagonally), rules.width
    for word in range(words):
        west_edge, east_edge = rules.west_edge[word], rules.east_edge[word]
        aside = without(_forward(sight.starts, word, 1), west_edge)
        aside |= without(_back(sight.starts, word, words, 1), east_edge)
        if rules.wrap:
            aside |= _back(sight.starts, word, words, width - 1) & west_edge
            aside |= _forward(sight.starts, word, width - 1) & east_edge
        aside &= rules.whole_board[word]
        store(aside & straight, sight.ends, word)
        store((load(sight.starts, word) & straight) | (aside & diagonal), sight.sideways, word)
    for word in range(words):
        ends = _forward(sight.sideways, word, width) | _back(sight.sideways, word, words, width)
        store(load(sight.ends, word) | ends, sight.ends, word)
    passes = load(rules.passes_wrecks)
    if words == 1:
        swimmers, ends = load(sight.starts, 0) & passes, four(0, 0, 0, 0)
        for link in range(chart.link_count):
            ends |= where(swimmers & chart.links[0, link], chart.links[0, link])
        store(load(sight.ends, 0) | ends, sight.ends, 0)
        return
    for size in range(SIZE_COUNT):
        for source in range(words):
            fish = sight.starts[source, size] & rules.passes_wrecks[size]
            while fish:
                origin, fish = pop(source, fish)
                for word in range(words):
                    sight.ends[word, size] |= chart.routes[word, origin]


@inline
def _start_of(rules: Rules, sight: Sight, seat: int, word: int, steps: int, size: int) -> int:
    return sight.places[seat, word, steps - rules.cost[size], size] if steps >= rules.cost[size] else 0


@inline
def _find_reach(rules: Rules, sight: Sight, state: State, chart: Chart, seat: int, most: int, words: int) -> None:
    for word in range(words):
        barred = load(chart.closed, word) | (
            state.owned[word, seat] | (state.owned[word, 1 - seat] & chart.shelter[word])
        )
        for prey in range(SIZE_COUNT):
            barred |= load(rules.spared_by, prey) & state.sized[word, prey]
        store(barred ^ -1, sight.open, seat, word)
        fish = load(state.sized, word) & state.owned[word, seat]
        store(fish, sight.places, seat, word, 0)
        store(fish, sight.starts, word)
    supply = state.supply
    can_grow = where(four(supply[seat, MEDIUM], supply[seat, BIG], supply[seat, HUGE], 0), -1)
    for steps in range(1, most + 1):
        if rules.has_costs:
            for word in range(words):
                for size in range(SIZE_COUNT):
                    sight.starts[word, size] = _start_of(rules, sight, seat, word, steps, size)
        _step_out(rules, sight, chart, words)
        for word in range(words):
            ends = load(sight.ends, word)
            store(ends, sight.covers, seat, word, steps)
            store(ends & load(sight.open, seat, word), sight.rests, word)
        if rules.has_currents:
            _drift(sight, seat, steps)
        for word in range(words):
            rests = load(sight.rests, word)
            meals = rests & can_grow & (chart.kinds[word, PLANKTON] & ~state.used[word, seat])
            store(meals, sight.meals, seat, word, steps)
            places = load(sight.places, seat, word, 0) | without(rests, meals) | one_lane_up(meals)
            store(places, sight.places, seat, word, steps)
            store(places, sight.starts, word)


@inline
def _drift(sight: Sight, seat: int, steps: int) -> None:
    for index in range(sight.drift_count):
        (word, bit), (rest_word, rest_bit) = locate(sight.drifts[index, 0]), locate(sight.drifts[index, 1])
        landed = load(sight.covers, seat, word, steps) & load(sight.open, seat, word) & bit
        store(without(load(sight.rests, word), bit), sight.rests, word)
        rested = where(landed, rest_bit) & load(sight.open, seat, rest_word)
        store(load(sight.rests, rest_word) | rested, sight.rests, rest_word)


@kernel
def find_reach(rules: Rules, sight: Sight, state: State, chart: Chart, seat: int, most: int) -> None:
    """Fill the seat's part of the sight, for up to `most` steps."""
    if rules.has_currents:
        _chart_drifts(rules, sight, state, chart)
    if rules.words == 1:  # with a constant number of words, the compiler does away with the loops
        _find_reach(rules, sight, state, chart, seat & 1, most, 1)
    else:
        _find_reach(rules, sight, state, chart, seat & 1, most, rules.words)


@inline
def strikes(sight: Sight, seat: int, word: int, steps: int) -> Lanes:
    """Where a fish of each size could end a step, and so capture what stands there."""
    return load(sight.covers, seat, word, steps) & load(sight.open, seat, word)
