"""Playing an action, and all that follows by itself until the next decision."""

from sim.engine import events
from sim.engine.actions import can_act, free_sea, has_step
from sim.engine.codes import (
    ACT,
    AFTER_STEP,
    ALTERNATE,
    AS_ACTION,
    AT_GAME_START,
    AT_TURN_END,
    AT_TURN_START,
    BY_QUIET,
    BY_TURN_LIMIT,
    FIRST,
    FIRST_ACT,
    FIRST_USE,
    HAND,
    NONE,
    OVER,
    PASS,
    PIE,
    RESOLVE,
    RESUME,
    SEA,
    SECOND,
    SET_UP,
    SIZE_COUNT,
    SPACE_BITS,
    SPACE_MASK,
    STEP,
    YES,
)
from sim.engine.compiled.bits import locate
from sim.engine.compiled.jit import entry, inline, kernel, splice
from sim.engine.compiled.records import Array
from sim.engine.ending import check_end, end_at_limit
from sim.engine.events import Log, emit, emit_fish, emit_in_full
from sim.engine.fish import lose_fish, move_fish, place_fish, size_at
from sim.engine.marks import age_marks, expire_marks
from sim.engine.scripts import arrive, begin_moment, begin_script, fire, resolve
from sim.engine.state import Rules, State, Terrain


@kernel
def _renew(rules: Rules, state: State) -> None:
    """As a turn begins."""
    state.used_rules[state.mover] &= ~rules.renewed_rules
    state.lost[1 - state.mover] = 0
    if state.turn == 1:
        state.lost[state.mover] = 0
    age_marks(rules, state)


@inline
def _begin_turn(rules: Rules, state: State, log: Log, mover: int) -> None:
    state.turn += 1
    steps = max((rules.opening_steps if state.turn == 1 else rules.steps[mover]) - state.steps_owed[mover], 0)
    state.mover, state.steps_left, state.steps_taken, state.steps_owed[mover] = mover, steps, 0, 0
    state.banned_step = state.arrival = NONE
    state.moment, state.next_rule = AT_TURN_START, 0
    state.phase = RESOLVE if rules.rules_at[AT_TURN_START] else RESUME
    if rules.has_upkeep:
        _renew(rules, state)
    emit(log, events.TURN, mover, NONE, steps)


@inline
def offer_home(rules: Rules, state: State, terrain: Terrain) -> None:
    for word in range(rules.words):
        state.choices[word] = free_sea(state, terrain, word) & rules.home_zone[word, state.mover]


@kernel
def _set_up(rules: Rules, state: State, terrain: Terrain, log: Log, space: int) -> None:
    mover, other = state.mover, 1 - state.mover
    size = rules.start_size[mover, state.school[mover]]
    place_fish(state, space, size)
    emit_fish(log, events.PLACED, mover, size, space, NONE)
    mover_is_done = state.school[mover] == rules.start[mover]
    if state.school[other] < rules.start[other]:
        if mover_is_done or rules.placing == ALTERNATE:
            state.mover = other
    elif mover_is_done and rules.rules_at[AT_GAME_START]:
        state.mover, state.quiet_turns = FIRST, -1  # turn 0 ends like any other, and is not to be counted
        begin_moment(state, AT_GAME_START)
    elif mover_is_done:
        _begin_turn(rules, state, log, FIRST)
    offer_home(rules, state, terrain)


@splice
def _step(rules: Rules, state: State, terrain: Terrain, log: Log, origin: int, target: int) -> None:
    mover, size = state.mover, size_at(state, origin)
    state.phase, state.stepped_size = RESUME, size
    state.steps_left -= rules.cost[size]
    state.steps_taken += rules.cost[size]
    if not rules.backtrack:
        state.banned_step = target << SPACE_BITS | origin
    word, bit = locate(target)
    through_wreck = int(not rules.neighbours[word, origin, size] & bit)
    emit_in_full(log, events.STEPPED, mover, through_wreck, through_wreck, target, origin, size)
    state.has_captured = state.owned[word, 1 - mover] & bit != 0
    if state.has_captured:
        lose_fish(rules, state, log, events.CAPTURED, 1 - mover, target, True)
        state.quiet_turns = -1  # this turn is counted when it ends
        check_end(rules, state)
    move_fish(rules, state, size, origin, target)
    if state.phase != OVER and (terrain.cells[target] != SEA or rules.rules_at[AFTER_STEP]):
        state.phase, state.moment, state.next_rule = RESOLVE, AFTER_STEP, 0
        arrive(rules, state, terrain, log)


@splice
def _use(rules: Rules, state: State, log: Log, token: int, space: int) -> None:
    state.hands[state.mover, token] -= 1
    state.held[state.mover] -= 1
    emit_in_full(log, events.USED, state.mover, token, 0, space, NONE, size_at(state, space))
    state.phase, state.moment, state.arrival = RESOLVE, NONE, space
    begin_script(rules, state, token)


@kernel
def _act(rules: Rules, state: State, log: Log, action: int) -> None:
    """Take a house rule in place of a step, or pass."""
    if action == PASS:
        emit(log, events.PASSED, state.mover, NONE, state.steps_left)
        state.phase, state.steps_left = RESUME, 0
        return
    rule, space = (action >> SPACE_BITS) - ACT, action & SPACE_MASK
    cost = rules.action_cost[rule]
    state.steps_left -= cost
    state.steps_taken += cost
    emit_in_full(log, events.ACTED, state.mover, rule, cost, space, NONE, size_at(state, space))
    state.phase, state.moment, state.arrival = RESOLVE, NONE, space
    fire(rules, state, log, rule)


@inline
def _exchange(by_seat: Array) -> None:
    by_seat[FIRST], by_seat[SECOND] = by_seat[SECOND], by_seat[FIRST]


@kernel
def _swap_sides(rules: Rules, state: State) -> None:
    state.is_swapped = True
    for counts in (state.captures, state.school, state.held, state.steps_owed, state.lost):
        _exchange(counts)
    _exchange(state.used_rules)
    for size in range(SIZE_COUNT):
        _exchange(state.on_board[:, size])
        _exchange(state.supply[:, size])
    for token in range(rules.token_kinds):
        _exchange(state.hands[:, token])
    for word in range(rules.words):
        _exchange(state.owned[word])
        _exchange(state.used[word])


@kernel
def _close_turn(rules: Rules, state: State, log: Log) -> None:
    """First the house rules for its end. The second time that it is called, the marks that have had their time."""
    if rules.rules_at[AT_TURN_END] and state.moment != AT_TURN_END and state.turn:
        state.steps_left = 0
        begin_moment(state, AT_TURN_END)
    else:
        expire_marks(rules, state, log)


@splice
def _resume_turn(rules: Rules, state: State, terrain: Terrain, log: Log) -> None:
    if state.steps_left:
        if has_step(rules, state, terrain) or (rules.rules_at[AS_ACTION] and can_act(rules, state, terrain)):
            state.phase = STEP
            return
        emit(log, events.STUCK, state.mover, NONE, state.steps_left)
    if rules.has_closing:
        _close_turn(rules, state, log)
        if state.phase == RESOLVE:
            return
    state.quiet_turns += 1
    if state.turn == rules.turn_limit or state.quiet_turns == rules.quiet_turns:
        end_at_limit(rules, state, BY_TURN_LIMIT if state.turn == rules.turn_limit else BY_QUIET)
    elif rules.pie and state.turn == 1:
        state.phase, state.mover, state.steps_left = PIE, SECOND, 0
    else:
        _begin_turn(rules, state, log, 1 - state.mover)


@inline
def play_here(rules: Rules, state: State, terrain: Terrain, log: Log, action: int) -> None:
    """`play` without the call, for the hottest loops."""
    phase, answer = state.phase, NONE
    if phase == STEP and action < FIRST_USE:
        _step(rules, state, terrain, log, action >> SPACE_BITS, action & SPACE_MASK)
    elif phase == STEP and action >= FIRST_ACT:
        _act(rules, state, log, action)
    elif phase == STEP:
        _use(rules, state, log, (action >> SPACE_BITS) - HAND, action & SPACE_MASK)
    elif phase == SET_UP:
        _set_up(rules, state, terrain, log, action)
    elif phase == PIE:
        emit(log, events.PIE_TAKEN, SECOND, action, 0)
        if action == YES:
            _swap_sides(rules, state)
        _begin_turn(rules, state, log, FIRST if action == YES else SECOND)
    else:
        state.phase, answer = RESOLVE, action
    while state.phase > OVER:
        if state.phase == RESOLVE:
            resolve(rules, state, terrain, log, answer)
            answer = NONE
        else:
            _resume_turn(rules, state, terrain, log)
    if state.phase == OVER:
        emit(log, events.ENDED, state.winner, state.reason, 0)


@entry
def play(rules: Rules, state: State, terrain: Terrain, log: Log, action: int) -> None:
    """Play a legal action. Only an effect that `changes_terrain` changes the chart."""
    play_here(rules, state, terrain, log, action)
