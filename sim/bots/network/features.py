"""Counting the inputs of inputs.py in a position."""

from typing import Annotated

import numpy as np

from sim.bots.network import inputs
from sim.bots.network.inputs import COMPOSED_SIDE_ROWS, HORIZONS, KIND_ROWS, LANES, SIDE_ROWS
from sim.bots.reach import ReachMap, find_reach, strikes
from sim.engine import codes
from sim.engine.codes import BIG, DRAW, FIRST_INVENTED, HUGE, MEDIUM, NONE, SET_UP, SMALL, STEP
from sim.engine.compiled.bits import count_bits, pop
from sim.engine.compiled.jit import inline, kernel
from sim.engine.compiled.lanes import Lanes, count_each, four, load, one_lane_up, store, union, without
from sim.engine.compiled.records import Array, Record, copy_items
from sim.engine.conditions import COUNT, count_matches, own_turns
from sim.engine.effects import code_of
from sim.engine.fish import size_at
from sim.engine.state import Rules, State, Terrain

LEVELS = 8  # a count is told apart from 0 to 7
_TOP = LEVELS - 1
_MOST_STEPS_SEEN = 10
_HORIZON_COUNT = len(HORIZONS)
_TURNS_A_LEVEL = 8
_PICKING = tuple(map(code_of, inputs.PICKING))


_Counts = Annotated[Array, np.int64, (inputs.ROWS, LANES)]


class Counts(Record):
    counts: _Counts


class Features(Record):
    counts: _Counts
    horizons: int  # the further ones are not counted if the network has no input for them
    is_composed: bool  # likewise for the rows after PLAIN_ROWS


@inline
def copy_counts(target: Counts, features: Features) -> None:
    copy_items(target.counts, features.counts, inputs.MAX_INPUTS if features.is_composed else inputs.PLAIN_INPUTS)


@inline
def _count(features: Features, row: int, word: int, sets: Lanes) -> None:
    counts = count_each(sets)
    store(counts + load(features.counts, row) if word else counts, features.counts, row)


@inline
def _turn_steps(rules: Rules, state: State, seat: int) -> int:
    usual = max(rules.steps[seat] - state.steps_owed[seat], 1)
    return min(max(usual, state.steps_left) if seat == state.mover else usual, _MOST_STEPS_SEEN // 2)


@inline
def _steps_to(rules: Rules, state: State, seat: int, horizon: int) -> int:
    turn = _turn_steps(rules, state, seat)
    now = min(max(state.steps_left, 1), turn) if seat == state.mover and state.steps_taken else 1
    return now if horizon == 0 else turn + horizon - 1 if horizon < _HORIZON_COUNT - 1 else max(2 * turn, turn + 2)


@inline
def _peril(rules: Rules, reach: ReachMap, state: State, terrain: Terrain, seat: int, word: int) -> Lanes:
    """Where a fish of the seat, of each size, could be captured in the opponent's turn."""
    covers, spared = load(reach.covers, 1 - seat, word, _turn_steps(rules, state, 1 - seat)), rules.spared_by
    small, medium = union(without(covers, load(spared, SMALL))), union(without(covers, load(spared, MEDIUM)))
    big, huge = union(without(covers, load(spared, BIG))), union(without(covers, load(spared, HUGE)))
    return without(four(small, medium, big, huge), terrain.shelter[word])


@inline
def _invented(terrain: Terrain, word: int, row: int) -> Lanes:
    kinds, first = terrain.kinds, FIRST_INVENTED + row * LANES
    return four(kinds[word, first], kinds[word, first + 1], kinds[word, first + 2], kinds[word, first + 3])


@inline
def _count_spaces(
    rules: Rules, features: Features, reach: ReachMap, state: State, terrain: Terrain, side: int, word: int
) -> None:
    seat, first = (state.mover ^ side) & 1, side * SIDE_ROWS
    own, enemies, unused = state.owned[word, seat], state.owned[word, 1 - seat], ~state.used[word, seat]
    sized, kinds = load(state.sized, word), terrain.kinds
    far_row, food = rules.outer_zone[word, (1 - seat) ^ state.is_swapped], kinds[word, codes.PLANKTON] & unused
    nurseries = kinds[word, codes.NURSERY] & unused if state.supply[seat, SMALL] else 0
    surprises = kinds[word, codes.SURPRISE] & unused if state.pile_size or rules.reshuffle else 0
    invented_rows = (rules.kinds - FIRST_INVENTED + LANES - 1) // LANES
    for horizon in range(features.horizons):
        steps = _steps_to(rules, state, seat, horizon)
        visited = union(load(reach.places, seat, word, steps)) & ~own
        _count(
            features, first + inputs.PREY + horizon, word, sized & (union(strikes(reach, seat, word, steps)) & enemies)
        )
        _count(features, first + inputs.MEALS + horizon, word, load(reach.meals, seat, word, steps))
        _count(features, first + inputs.SPACES + horizon, word, four(nurseries, surprises, -1, far_row) & visited)
        for row in range(invented_rows):
            at = first + inputs.INVENTED + horizon * KIND_ROWS + row
            _count(features, at, word, _invented(terrain, word, row) & (visited & unused))
    for row in range(invented_rows):
        _count(features, first + inputs.STANDS_INVENTED + row, word, _invented(terrain, word, row) & own)

    turn, peril = _turn_steps(rules, state, seat), _peril(rules, reach, state, terrain, seat, word)
    places, victims = load(reach.places, seat, word, turn), strikes(reach, seat, word, turn) & enemies
    safe_meals = without(one_lane_up(load(reach.meals, seat, word, turn)), peril)
    _count(features, first + inputs.ROOM, word, without(places, peril | own))
    _count(features, first + inputs.SAFE_MEALS, word, safe_meals)
    _count(features, first + inputs.HUNTERS, word, victims)
    _count(features, first + inputs.SAFE_HUNTERS, word, without(victims, peril))
    _count(
        features, first + inputs.STANDS, word, four(nurseries, surprises, kinds[word, codes.PLANKTON], far_row) & own
    )
    _count(
        features, first + inputs.DRAWERS, word, load(reach.places, seat, word, max(turn - 1, 1)) & (surprises & ~own)
    )
    found, tiles = union(places) & surprises & ~own, 0
    for tile in range(rules.tiles):
        tiles |= rules.tile_area[word, tile] if found & rules.tile_area[word, tile] else 0
    _count(features, first + inputs.BY_SURPRISES, word, sized & (tiles & enemies))
    theirs = union(load(reach.places, 1 - seat, word, _turn_steps(rules, state, 1 - seat)))
    held = union(places) & ~theirs
    _count(features, first + inputs.FOOD, word, four(food, food & theirs & union(places), held, 0))


@kernel
def _beside_enemies(rules: Rules, state: State, seat: int) -> int:
    count = 0
    for source in range(rules.words):
        fish = state.owned[source, seat]
        while fish:
            space, fish = pop(source, fish)
            for word in range(rules.words):
                count += count_bits(rules.adjacent[word, space] & state.owned[word, 1 - seat])
    return count


@inline
def _by_size(numbers: Array, seat: int) -> Lanes:
    return four(numbers[seat, SMALL], numbers[seat, MEDIUM], numbers[seat, BIG], numbers[seat, HUGE])


@inline
def _nearness(distance: int) -> int:
    return max(LEVELS - distance, 0)


@inline
def _count_side(rules: Rules, features: Features, state: State, side: int) -> None:
    seat, first, counts = (state.mover ^ side) & 1, side * SIDE_ROWS, features.counts
    store(_by_size(state.on_board, seat), counts, first + inputs.FISH)
    store(_by_size(state.supply, seat), counts, first + inputs.SUPPLY)
    score, school = state.captures[seat], state.school[seat]
    lead, spare = max(score - state.captures[1 - seat], 0), max(school - rules.min_fish, 0)
    store(four(_nearness(rules.goal[seat] - score), lead, max(3 - spare, 0), school), counts, first + inputs.RACE)
    cycle = own_turns(state, seat) % rules.cycle if rules.house_rules else 0
    store(four(rules.steps[seat] - 1, state.steps_owed[seat], cycle, 0), counts, first + inputs.TURNS)
    for token in range(rules.token_kinds if rules.has_hands else 0):
        counts[first + inputs.HAND + token // LANES, token % LANES] = state.hands[seat, token]
    # Counts of spaces are large, and are told more coarsely.
    store(load(counts, first + inputs.ROOM) >> 1, counts, first + inputs.ROOM)
    for horizon in range(features.horizons):
        row = first + inputs.SPACES + horizon
        store(load(counts, row) >> four(0, 0, 1 if horizon == 0 else 2, 0), counts, row)
    ganged = four(0, 0, 0, _beside_enemies(rules, state, seat) if rules.ganging_up else 0)
    store(load(counts, first + inputs.FOOD) >> four(0, 0, 1, 0) | ganged, counts, first + inputs.FOOD)


@inline
def _count_position(rules: Rules, features: Features, state: State) -> None:
    counts, nothing = features.counts, four(0, 0, 0, 0)
    for token in range(rules.token_kinds):
        copies = np.uint32(state.pile[token] * _TOP + max(state.pile_size - 1, 0))
        counts[inputs.PILE + token // LANES, token % LANES] = copies // np.uint32(max(state.pile_size, 1))
    to_limit, to_quiet = (rules.turn_limit - state.turn) >> 1, rules.quiet_turns - state.quiet_turns
    store(four(state.steps_left, state.pile_size, _nearness(to_limit), _nearness(to_quiet)), counts, inputs.PROGRESS)
    store(four(state.phase == SET_UP, state.turn <= 1, state.turn // _TURNS_A_LEVEL, state.mover), counts, inputs.CLOCK)
    for row in range(inputs.WAITING, inputs.PLAIN_ROWS):
        store(nothing, counts, row)
    if STEP < state.phase < codes.ROLL:
        counts[inputs.WAITING + (state.phase - DRAW) // LANES, (state.phase - DRAW) % LANES] = 1
    if state.phase > STEP and state.phase != codes.PIE and state.arrival != NONE:
        counts[inputs.THE_FISH, size_at(state, state.arrival)] = 1
        for word in range(rules.words):
            near = state.owned[word, 1 - state.mover] & rules.tile_area[word, rules.tile_of[state.arrival]]
            _count(features, inputs.ON_ITS_TILE, word, load(state.sized, word) & near)


@inline
def _count_marks(rules: Rules, features: Features, reach: ReachMap, state: State, seat: int, first: int) -> None:
    for word in range(rules.words):
        own, marked = state.owned[word, seat], load(state.marked, word)
        for mark in range(rules.mark_kinds):
            _count(
                features, first + inputs.MARKED + mark, word, load(state.sized, word) & (state.marked[word, mark] & own)
            )
        for horizon in range(features.horizons):
            prey = (
                union(strikes(reach, seat, word, _steps_to(rules, state, seat, horizon))) & state.owned[word, 1 - seat]
            )
            _count(features, first + inputs.MARKED_PREY + horizon, word, marked & prey)
        _count(features, first + inputs.EXPIRING, word, load(state.expiring, word) & own)


@kernel
def _count_composed(rules: Rules, features: Features, reach: ReachMap, state: State, terrain: Terrain) -> None:
    counts = features.counts
    for side in range(2):
        seat, first = (state.mover ^ side) & 1, inputs.PLAIN_ROWS + side * COMPOSED_SIDE_ROWS
        if rules.mark_kinds:
            _count_marks(rules, features, reach, state, seat, first)
        for rule in range(rules.house_rules):
            row, lane = divmod(rule, LANES)
            counts[first + inputs.USED_RULES + row, lane] = state.used_rules[seat] >> rule & 1
            for index in range(rules.condition_count[rule]):
                if rules.conditions[rule, index] == COUNT:
                    slot = rules.condition_values[rule, index]
                    counts[first + inputs.MATCHES + row, lane] = count_matches(rules, state, terrain, slot, seat, NONE)
        counts[first + inputs.LOST, 0] = state.lost[seat]
    store(four(state.phase == codes.ROLL, state.die, 0, 0), counts, inputs.DIE)
    is_picking = state.phase == codes.PICK
    for word in range(rules.words):
        choices = state.choices[word] if is_picking else 0
        own, enemies = state.owned[word, state.mover], state.owned[word, 1 - state.mover]
        _count(features, inputs.PICKS, word, four(own, enemies, 0, 0) & choices)
    effect = rules.scripts[state.script, state.next_effect - 1] if is_picking else NONE
    for number, picking in enumerate(_PICKING):
        counts[inputs.PICKING_FOR + number // LANES, number % LANES] = effect == picking


@kernel
def describe(rules: Rules, features: Features, reach: ReachMap, state: State, terrain: Terrain) -> None:
    """Count the inputs, as the mover sees them."""
    for seat in range(2):
        find_reach(rules, reach, state, terrain, seat, _steps_to(rules, state, seat, features.horizons - 1))
    for side in range(2):
        _count_spaces(rules, features, reach, state, terrain, side, 0)  # a constant word makes it quicker
        for word in range(1, rules.words):
            _count_spaces(rules, features, reach, state, terrain, side, word)
        _count_side(rules, features, state, side)
    _count_position(rules, features, state)
    if features.is_composed:
        _count_composed(rules, features, reach, state, terrain)
