"""Playing an action, and all that follows by itself until the next decision."""

from sim.engine.actions import has_step
from sim.engine.board import spin_tile
from sim.engine.compiled.bits import locate
from sim.engine.compiled.jit import entry, inline, splice
from sim.engine.effects import apply_effect, apply_space, hook_fish
from sim.engine.fish import move_fish, place_fish, remove_fish
from sim.engine.state import (
    ALTERNATE,
    BIRTH,
    BY_BOTH,
    BY_CAPTURES,
    BY_TURN_LIMIT,
    BY_WIPEOUT,
    DRAW,
    FIRST,
    HOOK,
    NEITHER,
    NONE,
    OVER,
    RESOLVE,
    RESUME,
    SECOND,
    SET_UP,
    SPACE_BITS,
    SPACE_MASK,
    STEP,
    Chart,
    Rules,
    State,
)


@inline
def _check_end(rules: Rules, state: State) -> None:
    first = state.captures[FIRST] >= rules.goal[FIRST] or state.school[SECOND] < rules.min_fish
    second = state.captures[SECOND] >= rules.goal[SECOND] or state.school[FIRST] < rules.min_fish
    if first and second:
        state.phase, state.winner, state.reason = OVER, NEITHER, BY_BOTH
    elif first or second:
        state.phase, state.winner = OVER, FIRST if first else SECOND
        state.reason = BY_CAPTURES if state.captures[state.winner] >= rules.goal[state.winner] else BY_WIPEOUT


@inline
def _end_at_limit(rules: Rules, state: State) -> None:
    state.phase, state.winner, state.reason = OVER, NEITHER, BY_TURN_LIMIT
    if rules.most_captures_wins and state.captures[FIRST] != state.captures[SECOND]:
        state.winner = FIRST if state.captures[FIRST] > state.captures[SECOND] else SECOND


@inline
def _set_up(rules: Rules, state: State, space: int) -> None:
    place_fish(state, space)
    other = 1 - state.mover
    mover_is_done = state.school[state.mover] == rules.start[state.mover]
    if state.school[other] < rules.start[other]:
        if mover_is_done or rules.placing == ALTERNATE:
            state.mover = other
    elif mover_is_done:
        state.phase, state.turn, state.mover, state.steps_left = RESUME, 1, FIRST, rules.opening_steps


@splice
def _step(rules: Rules, state: State, chart: Chart, origin: int, target: int) -> None:
    state.phase = RESUME
    state.steps_left -= 1
    state.steps_taken += 1
    state.arrival = target
    if not rules.backtrack:
        state.banned_step = target << SPACE_BITS | origin
    word, bit = locate(target)
    if state.owned[1 - state.mover, word] & bit:
        remove_fish(state, 1 - state.mover, target)
        state.captures[state.mover] += 1
        _check_end(rules, state)
    move_fish(state, origin, target)
    if state.phase != OVER:
        apply_space(rules, state, chart)


@inline
def _draw(state: State, token: int) -> None:
    state.pile[token] -= 1
    state.pile_size -= 1
    state.draws[state.mover] += 1
    state.pile_emptied |= state.pile_size == 0
    state.token, state.next_effect = token, 0


@splice
def _resolve_token(rules: Rules, state: State, chart: Chart) -> None:
    state.phase = RESOLVE
    while state.phase == RESOLVE and state.next_effect < rules.effect_count[state.token]:
        state.next_effect += 1
        apply_effect(rules, state, chart, rules.effects[state.token, state.next_effect - 1])
    if state.phase == RESOLVE:
        state.phase, state.token = RESUME, NONE
        _check_end(rules, state)


@inline
def _resume_turn(rules: Rules, state: State, chart: Chart) -> None:
    state.phase = STEP
    while not (state.steps_left and has_step(rules, state, chart)):
        if state.turn == rules.turn_limit:
            _end_at_limit(rules, state)
            return
        state.turn += 1
        state.mover = 1 - state.mover
        state.steps_left, state.steps_taken, state.banned_step = rules.steps[state.mover], 0, NONE


@entry
def play(rules: Rules, state: State, chart: Chart, action: int) -> None:
    """Play a legal action. Only a spin changes the chart."""
    phase = state.phase
    if phase == STEP:
        _step(rules, state, chart, action >> SPACE_BITS, action & SPACE_MASK)
    elif phase == SET_UP:
        _set_up(rules, state, action)
    else:
        if phase == DRAW:
            _draw(state, action)
        elif phase == BIRTH:
            place_fish(state, action)
            state.births += 1
        elif phase == HOOK:
            hook_fish(rules, state, state.hooked_seat, action)
        else:
            spin_tile(rules, state, chart, action // 2, action % 2)
        if state.token == NONE:
            state.phase = RESUME
        else:
            _resolve_token(rules, state, chart)
    if state.phase == RESUME:
        _resume_turn(rules, state, chart)
