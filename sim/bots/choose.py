"""A bot's decision: deepen the search while the budget of nodes lasts, and break ties at random."""

from sim.bots.brain import AT_RANDOM, MAX_PLIES, MISTAKE_SCALE, ONE_ACTION, Brain
from sim.bots.evaluation import danger, prospects
from sim.bots.search import INFINITY, ROOT, action_value
from sim.engine.actions import ALL_STEPS, list_actions
from sim.engine.codes import FIRST, FIRST_USE, NONE, SECOND, SET_UP, SPACE_BITS, SPACE_MASK, STEP
from sim.engine.compiled.bits import pop
from sim.engine.compiled.jit import entry, inline, splice
from sim.engine.compiled.records import Array
from sim.engine.compiled.streams import below
from sim.engine.fish import place_fish, size_at
from sim.engine.state import Chart, Rules, State, copy_state

_ONE_IN_THREE = 3


@inline
def _gap(rules: Rules, space: int, other: int) -> int:
    across = abs(rules.column[space] - rules.column[other])
    return abs(rules.row[space] - rules.row[other]) + (min(across, rules.width - across) if rules.wrap else across)


@inline
def _closes_in(rules: Rules, state: State, step: int) -> bool:
    """Whether a step brings its fish nearer to the nearest enemy that it could capture."""
    if step >= FIRST_USE:
        return False
    origin, target = step >> SPACE_BITS, step & SPACE_MASK
    size = size_at(state, origin)
    before = after = rules.spaces
    for word in range(rules.words):
        enemies = state.owned[word, 1 - state.mover]
        while enemies:
            enemy, enemies = pop(word, enemies)
            if not rules.spared_by[size_at(state, enemy), size]:
                before, after = min(before, _gap(rules, origin, enemy)), min(after, _gap(rules, target, enemy))
    return after < before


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
def _search_root(
    rules: Rules, brain: Brain, frames: Array, chart: Chart, count: int, steps: int, horizon: int, must_finish: bool
) -> int:
    """Move the best action to the front, and return its value. The earliest of equals stays ahead."""
    actions = frames[0].actions
    best = -INFINITY
    for index in range(count):
        action = actions[index]
        value = action_value(rules, brain, frames, ROOT, chart, action, steps, horizon, best, INFINITY)
        if brain.nodes_left <= 0 and not must_finish:
            break  # this value is unfinished; those before it stand, and the first was the best so far
        if value > best:
            best = value
            for later in range(index, 0, -1):
                actions[later] = actions[later - 1]
            actions[0] = action
    return best


@splice
def _think(rules: Rules, brain: Brain, frames: Array, state: State, chart: Chart, count: int) -> int:
    root = frames[0]
    for index in range(count - 1):
        other = index + below(brain.stream, count - index)
        root.actions[index], root.actions[other] = root.actions[other], root.actions[index]
    # Among equals, usually close in: without that, fish on a large board never meet; always, and they go in circles.
    if state.phase == STEP and brain.horizon != ONE_ACTION and below(brain.stream, _ONE_IN_THREE):
        front = 0
        for index in range(count):
            if _closes_in(rules, state, root.actions[index]):
                root.actions[index], root.actions[front] = root.actions[front], root.actions[index]
                front += 1
    copy_state(rules, root.state, state)
    root.state.draws[FIRST] = root.state.draws[SECOND] = 0  # only the draws to come are worth anything
    if state.phase == SET_UP:
        return _best_placement(rules, brain, frames, chart, count)

    # Killers left by an earlier decision would change what fits into the budget.
    for ply in range(MAX_PLIES + 1):
        frames[ply].killer = NONE
    steps, turns, is_first = int(state.phase == STEP), 1, True
    while True:
        brain.cut_short = False
        value = _search_root(rules, brain, frames, chart, count, steps, state.turn + turns, is_first)
        is_first = False
        if brain.horizon == ONE_ACTION or brain.nodes_left <= 0 or value > brain.victory:
            break
        if turns == 1 and (brain.cut_short or steps < state.steps_left) and steps < MAX_PLIES:
            steps += 1
        elif turns < brain.horizon:
            steps, turns = MAX_PLIES, turns + 1
        else:
            break
    return root.actions[0]


@entry
def choose(rules: Rules, brain: Brain, frames: Array, state: State, chart: Chart) -> tuple[int, int]:
    """The bot's action, and the number of legal ones. Not for a token draw or a finished game."""
    actions = frames[0].actions
    count = list_actions(rules, state, chart, ALL_STEPS, actions[:])
    brain.nodes_left = brain.node_budget
    if (
        count == 1
        or brain.horizon == AT_RANDOM
        or (brain.mistakes and below(brain.stream, MISTAKE_SCALE) < brain.mistakes)
    ):
        return actions[below(brain.stream, count)], count
    return _think(rules, brain, frames, state, chart, count), count
