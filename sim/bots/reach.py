"""Where a seat's fish could get within some steps, by the variant's own moves, costs, appetites, marks and currents.

All four sizes are worked out at once, a lane for each. The fish are taken to stand still while one of them travels.
After `follow_effects`, a step also sets off its space: the next may start from a newborn, or where a teleport ends.
"""

from typing import Annotated

import numpy as np

from sim.config import Config
from sim.config.effects import Trait, traits_of
from sim.config.limits import MAX_STEPS
from sim.config.model import EffectCall
from sim.engine.board import downstream
from sim.engine.codes import (
    BIG,
    CURRENT,
    FIRST_INVENTED,
    HUGE,
    KIND_COUNT,
    MAX_SPACES,
    MEDIUM,
    NONE,
    NURSERY,
    PLANKTON,
    SIZE_COUNT,
    SMALL,
)
from sim.engine.compiled.bits import MAX_WORDS, WORD_BITS, locate, pop
from sim.engine.compiled.jit import inline, kernel
from sim.engine.compiled.lanes import Lanes, four, load, one_lane_up, store, union, where, without
from sim.engine.compiled.records import Array, Record
from sim.engine.fish import occupied
from sim.engine.marks import safe_fish, stuck_fish
from sim.engine.state import Rules, State, Terrain

_BySize = Annotated[Array, np.int64, (MAX_WORDS, SIZE_COUNT)]
_ByKind = Annotated[Array, np.int64, KIND_COUNT]
_BySeatAndSteps = Annotated[Array, np.int64, (2, MAX_WORDS, MAX_STEPS + 1, SIZE_COUNT)]


class ReachMap(Record):
    """Sets of spaces, by size."""

    open: Annotated[Array, np.int64, (2, MAX_WORDS, SIZE_COUNT)]  # by seat: where a step may end
    places: _BySeatAndSteps  # where a fish could be, with the size that it would then have
    covers: _BySeatAndSteps  # where its last step could lead, open or not
    meals: _BySeatAndSteps  # where it could grow, by its size before
    # The kinds of space whose effects are followed, and for each of them masks that say what it does.
    followed_count: int
    followed: _ByKind
    adds_fish: _ByKind
    moves_to_sea: _ByKind
    moves_to_same_kind: _ByKind
    grows: _ByKind
    # Working memory. Each is read before the next store to the above, so that the compiler can keep it in a register.
    starts: _BySize
    sideways: _BySize
    ends: _BySize
    rests: _BySize
    onward: Annotated[Array, np.int64, (MAX_WORDS, MAX_STEPS + 1, SIZE_COUNT)]  # `starts` by steps, if they have costs
    drift_count: int
    drifts: Annotated[Array, np.int16, (MAX_SPACES, 2)]  # a current, and where a fish comes to rest from it


def follow_effects(reach: ReachMap, config: Config) -> None:
    """Hand-written bots and the networks of format 1 do without this, since their play must not change."""
    kinds = {NURSERY: Trait.ADDS_FISH}
    for kind, space in enumerate(config.spaces.values(), FIRST_INVENTED):
        kinds[kind] = traits_of(entry for entry in space.effects if not EffectCall.of(entry).which)
    masks = {
        Trait.ADDS_FISH: reach.adds_fish,
        Trait.MOVES_TO_SEA: reach.moves_to_sea,
        Trait.MOVES_TO_SAME_KIND: reach.moves_to_same_kind,
        Trait.GROWS: reach.grows,
    }
    followed = [kind for kind, traits in kinds.items() if any(traits & trait for trait in masks)]
    reach.followed_count, reach.followed[: len(followed)] = len(followed), followed
    for trait, mask in masks.items():
        mask[: len(followed)] = [-bool(kinds[kind] & trait) for kind in followed]


@kernel
def _find_drifts(rules: Rules, reach: ReachMap, state: State, terrain: Terrain) -> None:
    reach.drift_count = 0
    for word in range(rules.words):
        currents = terrain.kinds[word, CURRENT]
        while currents:
            start, currents = pop(word, currents)
            rest = onward = start
            while onward != NONE:
                rest, onward = onward, downstream(rules, state, terrain, SMALL, start, onward)
            if rest != start:
                reach.drifts[reach.drift_count, 0], reach.drifts[reach.drift_count, 1] = start, rest
                reach.drift_count += 1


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
def _step_out(rules: Rules, reach: ReachMap, terrain: Terrain, words: int) -> None:
    """Fill `ends` with the spaces one step from `starts`."""
    straight, diagonal, width = load(rules.goes_straight), load(rules.goes_diagonally), rules.width
    for word in range(words):
        west_edge, east_edge = rules.west_edge[word], rules.east_edge[word]
        aside = without(_forward(reach.starts, word, 1), west_edge)
        aside |= without(_back(reach.starts, word, words, 1), east_edge)
        if rules.wrap:
            aside |= _back(reach.starts, word, words, width - 1) & west_edge
            aside |= _forward(reach.starts, word, width - 1) & east_edge
        aside &= rules.whole_board[word]
        store(aside & straight, reach.ends, word)
        store((load(reach.starts, word) & straight) | (aside & diagonal), reach.sideways, word)
    for word in range(words):
        ends = _forward(reach.sideways, word, width) | _back(reach.sideways, word, words, width)
        store(load(reach.ends, word) | ends, reach.ends, word)
    passes = load(rules.passes_wrecks)
    if words == 1:
        swimmers, ends = load(reach.starts, 0) & passes, four(0, 0, 0, 0)
        for link in range(terrain.link_count):
            ends |= where(swimmers & terrain.links[0, link], terrain.links[0, link])
        store(load(reach.ends, 0) | ends, reach.ends, 0)
        return
    for size in range(SIZE_COUNT):
        for source in range(words):
            fish = reach.starts[source, size] & rules.passes_wrecks[size]
            while fish:
                origin, fish = pop(source, fish)
                for word in range(words):
                    reach.ends[word, size] |= terrain.routes[word, origin]


@inline
def _start_of(rules: Rules, reach: ReachMap, word: int, steps: int, size: int) -> int:
    return reach.onward[word, steps - rules.cost[size], size] if steps >= rules.cost[size] else 0


@inline
def _follow(
    rules: Rules, reach: ReachMap, state: State, terrain: Terrain, seat: int, index: int, can_grow: Lanes, words: int
) -> None:
    """Add to `starts` what the effects of one kind of space make of the fish that come to rest on it."""
    kind, nobody = reach.followed[index], four(0, 0, 0, 0)
    newborn = four(reach.adds_fish[index] if state.supply[seat, SMALL] else 0, 0, 0, 0)
    everywhere = -int(kind == NURSERY and rules.birth_anywhere)
    for source in range(words):
        arrived = load(reach.rests, source) & (terrain.kinds[source, kind] & ~state.used[source, seat])
        spaces = union(arrived)
        for word in range(words):
            free, found = ~occupied(state, word), nobody
            for tile in range(rules.tiles if words == 1 or spaces else 0):
                here, area = rules.tile_area[source, tile], rules.tile_area[word, tile] | everywhere
                found |= newborn & (area if spaces & here else 0)
                found |= where(arrived & here, area & reach.moves_to_sea[index])
            found &= terrain.sea[word] & free
            found |= where(arrived, terrain.kinds[word, kind] & free & reach.moves_to_same_kind[index])
            store(load(reach.starts, word) | found, reach.starts, word)
        store(load(reach.starts, source) | one_lane_up(arrived & can_grow & reach.grows[index]), reach.starts, source)


@inline
def _find_reach(
    rules: Rules, reach: ReachMap, state: State, terrain: Terrain, seat: int, most: int, words: int
) -> None:
    for word in range(words):
        protected = state.owned[word, 1 - seat] & terrain.shelter[word] | safe_fish(rules, state, word)
        barred = load(terrain.closed, word) | (state.owned[word, seat] | protected)
        for prey in range(SIZE_COUNT):
            barred |= load(rules.spared_by, prey) & state.sized[word, prey]
        store(barred ^ -1, reach.open, seat, word)
        fish = load(state.sized, word) & (state.owned[word, seat] & ~stuck_fish(rules, state, word))
        store(fish, reach.places, seat, word, 0)
        store(fish, reach.starts, word)
        store(fish, reach.onward, word, 0)
    supply = state.supply
    can_grow = where(four(supply[seat, MEDIUM], supply[seat, BIG], supply[seat, HUGE], 0), -1)
    for steps in range(1, most + 1):
        if rules.has_costs:
            for word in range(words):
                for size in range(SIZE_COUNT):
                    reach.starts[word, size] = _start_of(rules, reach, word, steps, size)
        _step_out(rules, reach, terrain, words)
        for word in range(words):
            ends = load(reach.ends, word)
            store(ends, reach.covers, seat, word, steps)
            store(ends & load(reach.open, seat, word), reach.rests, word)
        if rules.has_currents:
            _drift(reach, seat, steps)
        for word in range(words):
            rests = load(reach.rests, word)
            meals = rests & can_grow & (terrain.kinds[word, PLANKTON] & ~state.used[word, seat])
            store(meals, reach.meals, seat, word, steps)
            places = load(reach.places, seat, word, 0) | without(rests, meals) | one_lane_up(meals)
            store(places, reach.places, seat, word, steps)
            store(places, reach.starts, word)
        for index in range(reach.followed_count if steps < most else 0):
            _follow(rules, reach, state, terrain, seat, index, can_grow, words)
        for word in range(words if rules.has_costs else 0):
            store(load(reach.starts, word), reach.onward, word, steps)


@inline
def _drift(reach: ReachMap, seat: int, steps: int) -> None:
    for index in range(reach.drift_count):
        (word, bit), (rest_word, rest_bit) = locate(reach.drifts[index, 0]), locate(reach.drifts[index, 1])
        landed = load(reach.covers, seat, word, steps) & load(reach.open, seat, word) & bit
        store(without(load(reach.rests, word), bit), reach.rests, word)
        rested = where(landed, rest_bit) & load(reach.open, seat, rest_word)
        store(load(reach.rests, rest_word) | rested, reach.rests, rest_word)


@kernel
def find_reach(rules: Rules, reach: ReachMap, state: State, terrain: Terrain, seat: int, most: int) -> None:
    """Fill the seat's part of the map, for up to `most` steps."""
    if rules.has_currents:
        _find_drifts(rules, reach, state, terrain)
    if rules.words == 1:  # with a constant number of words, the compiler does away with the loops
        _find_reach(rules, reach, state, terrain, seat & 1, most, 1)
    else:
        _find_reach(rules, reach, state, terrain, seat & 1, most, rules.words)


@inline
def strikes(reach: ReachMap, seat: int, word: int, steps: int) -> Lanes:
    """Where a fish of each size could end a step, and so capture what stands there."""
    return load(reach.covers, seat, word, steps) & load(reach.open, seat, word)
