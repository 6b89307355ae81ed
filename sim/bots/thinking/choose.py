"""A bot's decision: deepen the search while the budget of nodes lasts, and break ties at random."""

from sim.bots.thinking.brain import AT_RANDOM, MAX_PLIES, MISTAKE_SCALE, ONE_ACTION, Brain
from sim.bots.thinking.evaluation import danger, prospects
from sim.bots.thinking.foresight import UNFORESEEN, foresee, ways_out
from sim.bots.thinking.hiding import take_stance
from sim.bots.thinking.leanings import closes_in, leaning, set_blur
from sim.bots.thinking.search import (
    AT_ONCE,
    INFINITY,
    action_value,
    keep_allowed,
    keep_best,
    open_search,
    quiet_bound,
    with_value,
)
from sim.engine.actions import ALL_STEPS, list_actions
from sim.engine.codes import ACTION_BITS, FIRST_USE, NONE, SET_UP, STEP
from sim.engine.compiled.jit import inline, kernel, splice
from sim.engine.compiled.records import Array
from sim.engine.compiled.streams import below
from sim.engine.fish import place_fish
from sim.engine.state import Chart, Rules, State, copy_state

_ONE_IN_THREE = 3


@splice
def _best_placement(rules: Rules, brain: Brain, frames: Array, chart: Chart, count: int) -> int:
    root, trial = frames[0], frames[1].state
    seat = root.state.mover
    best, choice = -INFINITY, NONE
    for index in range(count):
        copy_state(rules, trial, root.state)
        place_fish(trial, root.actions[index], rules.start_size[seat, trial.school[seat]])
        value = prospects(rules, brain, trial, chart, seat)
        if brain.threat:
            value -= danger(rules, brain, trial, chart, seat)
        if value > best:
            best, choice = value, root.actions[index]
    return choice


@splice
def _shortlist(rules: Rules, brain: Brain, frames: Array, chart: Chart, count: int) -> int:
    """Keep the actions that look best at once, and note how much the choice matters."""
    state, actions = frames[0].state, frames[0].actions
    best, summed = -INFINITY, 0
    for index in range(count):
        value = action_value(rules, brain, frames, chart, actions[index], AT_ONCE, AT_ONCE, -INFINITY)
        best, summed = max(best, value), summed + value
        actions[index] = with_value(actions[index], value)
    brain.at_stake = best - summed // count
    set_blur(brain, state, best)
    for index in range(count):
        action = actions[index] & (1 << ACTION_BITS) - 1
        actions[index] += with_value(0, leaning(rules, brain, state, action))
    return keep_best(actions[:], count, brain.root_width)


@splice
def _search_root(
    rules: Rules, brain: Brain, frames: Array, chart: Chart, count: int, steps: int, horizon: int, must_finish: bool
) -> int:
    """Move the best action to the front, and return its value. The earliest of equals stays ahead."""
    state, actions = frames[0].state, frames[0].actions
    best, bound = -INFINITY, quiet_bound(rules, brain, state, chart)
    ways = ways_out(rules, brain, state, chart, 0, horizon) if bound < INFINITY else 0
    for index in range(count):
        action = actions[index]
        bonus = leaning(rules, brain, state, action) if brain.width else 0
        is_brief, was_cut_short = state.phase == STEP and action >= FIRST_USE and not brain.plans_uses, brain.cut_short
        value = foresee(rules, brain, state, chart, ways, action, bound, best, 1)
        if value == UNFORESEEN:
            value = action_value(rules, brain, frames, chart, action, 1 if is_brief else steps, horizon, best - bonus)
        value += bonus
        if is_brief:
            brain.cut_short = was_cut_short
        if brain.nodes_left <= 0 and not must_finish:
            break  # this value is unfinished; those before it stand, and the first was the best so far
        if value > best:
            best = value
            for later in range(index, 0, -1):
                actions[later] = actions[later - 1]
            actions[0] = action
    return best


@splice
def _shuffle(rules: Rules, brain: Brain, state: State, actions: Array, count: int) -> None:
    for index in range(count - 1):
        other = index + below(brain.stream, count - index)
        actions[index], actions[other] = actions[other], actions[index]
    # Among equals, usually close in: without that, fish on a large board never meet; always, and they go in circles.
    if state.phase == STEP and brain.horizon != ONE_ACTION and not brain.width and below(brain.stream, _ONE_IN_THREE):
        front = 0
        for index in range(count):
            if closes_in(rules, state, actions[index]):
                actions[index], actions[front] = actions[front], actions[index]
                front += 1


@inline
def _deeper(brain: Brain, state: State, steps: int, turns: int) -> tuple[int, int]:
    """How many steps and turns to search next: first the whole of this turn, then more turns, and at last none."""
    if state.phase == SET_UP:
        return steps + 1, int(steps < brain.placements)
    if turns == 1 and (brain.cut_short or steps < state.steps_left) and steps < MAX_PLIES:
        return steps + 1, turns
    return MAX_PLIES, turns + 1 if turns < brain.horizon else 0


@kernel
def _think(rules: Rules, brain: Brain, frames: Array, state: State, chart: Chart, count: int) -> int:
    root = frames[0]
    _shuffle(rules, brain, state, root.actions[:], count)
    open_search(rules, brain, root, state)
    if state.phase == SET_UP and not brain.is_learned:
        return _best_placement(rules, brain, frames, chart, count)

    steps, turns, is_first = int(state.phase <= STEP), 1, not brain.width
    if brain.width:  # the shortlist is its first look
        count, brain.cut_short = _shortlist(rules, brain, frames, chart, count), False
        steps, turns = _deeper(brain, state, steps, turns)
    while turns:
        brain.cut_short = False
        value = _search_root(rules, brain, frames, chart, count, steps, state.turn + turns, is_first)
        is_first = False
        if brain.horizon == ONE_ACTION or brain.nodes_left <= 0 or value > brain.victory:
            break
        steps, turns = _deeper(brain, state, steps, turns)
    return root.actions[0]


@inline
def choose(rules: Rules, brain: Brain, frames: Array, state: State, chart: Chart) -> tuple[int, int]:
    """The bot's action, and the number of legal ones. Not for a token draw or a finished game."""
    actions = frames[0].actions[:]
    legal = count = list_actions(rules, state, chart, ALL_STEPS, actions)
    if brain.hides_when:
        take_stance(brain, state)
    brain.nodes_left, brain.seat, brain.at_stake = brain.node_budget, state.mover, NONE
    if brain.avoided_count:
        count = keep_allowed(rules, brain, state, chart, actions, count, frames[1])
    if (
        count == 1
        or brain.horizon == AT_RANDOM
        or (brain.mistakes and below(brain.stream, MISTAKE_SCALE) < brain.mistakes)
    ):
        return actions[below(brain.stream, count)], legal
    return _think(rules, brain, frames, state, chart, count), legal
