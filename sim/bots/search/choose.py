"""A bot's decision: deepen the search while the budget of nodes lasts, and break ties at random."""

from sim.bots.search.alpha_beta import (
    AT_ONCE,
    INFINITY,
    action_value,
    keep_allowed,
    keep_best,
    open_search,
    quiet_bound,
    with_value,
)
from sim.bots.search.evaluation import danger, prospects, take_stance
from sim.bots.search.last_step import UNKNOWN_VALUE, last_step_value, ways_out
from sim.bots.search.searcher import AT_RANDOM, MAX_PLIES, MISTAKE_SCALE, ONE_ACTION, Searcher
from sim.bots.search.tie_breaks import closes_in, set_noise, tie_break
from sim.engine.actions import ALL_STEPS, is_use, list_actions
from sim.engine.codes import ACTION_BITS, NONE, SET_UP, STEP
from sim.engine.compiled.jit import inline, kernel, splice
from sim.engine.compiled.records import Array
from sim.engine.compiled.streams import below
from sim.engine.fish import place_fish
from sim.engine.state import Rules, State, Terrain, copy_state

_ONE_IN_THREE = 3


@splice
def _best_placement(rules: Rules, searcher: Searcher, frames: Array, terrain: Terrain, count: int) -> int:
    root, trial = frames[0], frames[1].state
    seat = root.state.mover
    best, choice = -INFINITY, NONE
    for index in range(count):
        copy_state(rules, trial, root.state)
        place_fish(trial, root.actions[index], rules.start_size[seat, trial.school[seat]])
        value = prospects(rules, searcher, trial, terrain, seat)
        if searcher.threat:
            value -= danger(rules, searcher, trial, terrain, seat)
        if value > best:
            best, choice = value, root.actions[index]
    return choice


@splice
def _shortlist(rules: Rules, searcher: Searcher, frames: Array, terrain: Terrain, count: int) -> int:
    """Keep the actions that look best at once, and note how much the choice matters."""
    state, actions = frames[0].state, frames[0].actions
    best, summed = -INFINITY, 0
    for index in range(count):
        value = action_value(rules, searcher, frames, terrain, actions[index], AT_ONCE, AT_ONCE, -INFINITY)
        best, summed = max(best, value), summed + value
        actions[index] = with_value(actions[index], value)
    searcher.at_stake = best - summed // count
    set_noise(searcher, state, best)
    for index in range(count):
        action = actions[index] & (1 << ACTION_BITS) - 1
        actions[index] += with_value(0, tie_break(rules, searcher, state, action))
    return keep_best(actions[:], count, searcher.root_width)


@splice
def _search_root(
    rules: Rules,
    searcher: Searcher,
    frames: Array,
    terrain: Terrain,
    count: int,
    steps: int,
    horizon: int,
    must_finish: bool,
) -> int:
    """Move the best action to the front, and return its value. The earliest of equals stays ahead."""
    state, actions = frames[0].state, frames[0].actions
    best, bound = -INFINITY, quiet_bound(rules, searcher, state, terrain)
    ways = ways_out(rules, searcher, state, terrain, 0, horizon) if bound < INFINITY else 0
    for index in range(count):
        action = actions[index]
        bonus = tie_break(rules, searcher, state, action) if searcher.width else 0
        is_brief, was_cut_short = (
            state.phase == STEP and is_use(action) and not searcher.plans_uses,
            searcher.cut_short,
        )
        value = last_step_value(rules, searcher, state, terrain, ways, action, bound, best, 1)
        if value == UNKNOWN_VALUE:
            value = action_value(
                rules, searcher, frames, terrain, action, 1 if is_brief else steps, horizon, best - bonus
            )
        value += bonus
        if is_brief:
            searcher.cut_short = was_cut_short
        if searcher.nodes_left <= 0 and not must_finish:
            break  # this value is unfinished; those before it stand, and the first was the best so far
        if value > best:
            best = value
            for later in range(index, 0, -1):
                actions[later] = actions[later - 1]
            actions[0] = action
    return best


@splice
def _shuffle(rules: Rules, searcher: Searcher, state: State, actions: Array, count: int) -> None:
    for index in range(count - 1):
        other = index + below(searcher.stream, count - index)
        actions[index], actions[other] = actions[other], actions[index]
    # Among equals, usually close in: without that, fish on a large board never meet; always, and they go in circles.
    if (
        state.phase == STEP
        and searcher.horizon != ONE_ACTION
        and not searcher.width
        and below(searcher.stream, _ONE_IN_THREE)
    ):
        front = 0
        for index in range(count):
            if closes_in(rules, state, actions[index]):
                actions[index], actions[front] = actions[front], actions[index]
                front += 1


@inline
def _deeper(searcher: Searcher, state: State, steps: int, turns: int) -> tuple[int, int]:
    """How many steps and turns to search next: first the whole of this turn, then more turns, and at last none."""
    if state.phase == SET_UP:
        return steps + 1, int(steps < searcher.placements)
    if turns == 1 and (searcher.cut_short or steps < state.steps_left) and steps < MAX_PLIES:
        return steps + 1, turns
    return MAX_PLIES, turns + 1 if turns < searcher.horizon else 0


@kernel
def _think(rules: Rules, searcher: Searcher, frames: Array, state: State, terrain: Terrain, count: int) -> int:
    root = frames[0]
    _shuffle(rules, searcher, state, root.actions[:], count)
    open_search(rules, searcher, root, state)
    if state.phase == SET_UP and not searcher.is_learned:
        return _best_placement(rules, searcher, frames, terrain, count)

    steps, turns, is_first = int(state.phase <= STEP), 1, not searcher.width
    if searcher.width:  # the shortlist is its first look
        count, searcher.cut_short = _shortlist(rules, searcher, frames, terrain, count), False
        steps, turns = _deeper(searcher, state, steps, turns)
    while turns:
        searcher.cut_short = False
        value = _search_root(rules, searcher, frames, terrain, count, steps, state.turn + turns, is_first)
        is_first = False
        if searcher.horizon == ONE_ACTION or searcher.nodes_left <= 0 or value > searcher.victory:
            break
        steps, turns = _deeper(searcher, state, steps, turns)
    return root.actions[0]


@inline
def choose(rules: Rules, searcher: Searcher, frames: Array, state: State, terrain: Terrain) -> tuple[int, int]:
    """The bot's action, and the number of legal ones. Not for a token draw or a finished game."""
    actions = frames[0].actions[:]
    legal = count = list_actions(rules, state, terrain, ALL_STEPS, actions)
    if searcher.hides_when:
        take_stance(searcher, state)
    searcher.nodes_left, searcher.seat, searcher.at_stake = searcher.node_budget, state.mover, NONE
    if searcher.avoided_count:
        count = keep_allowed(rules, searcher, state, terrain, actions, count, frames[1])
    if (
        count == 1
        or searcher.horizon == AT_RANDOM
        or (searcher.mistakes and below(searcher.stream, MISTAKE_SCALE) < searcher.mistakes)
    ):
        return actions[below(searcher.stream, count)], legal
    return _think(rules, searcher, frames, state, terrain, count), legal
