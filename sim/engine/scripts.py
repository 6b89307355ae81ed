"""Running lists of effects: a space's, a token's, and the house rules' in their order."""

from sim.config.limits import MAX_EFFECTS
from sim.engine import events
from sim.engine.board import downstream, kind_at
from sim.engine.codes import (
    AFTER_STEP,
    AT_GAME_START,
    CURRENT,
    FIRST,
    NONE,
    NURSERY,
    RESOLVE,
    RESUME,
    ROLL,
    RULE_SCRIPTS,
    SEA,
    SECOND,
    SPACE_SCRIPTS,
)
from sim.engine.compiled.bits import locate, pop
from sim.engine.compiled.jit import inline, kernel, splice
from sim.engine.conditions import rule_holds, rules_left
from sim.engine.effects import FEED, apply_effect, use_up
from sim.engine.ending import check_end
from sim.engine.events import Log, emit, emit_at, emit_in_full
from sim.engine.fish import move_fish
from sim.engine.state import Rules, State, Terrain


@inline
def begin_script(rules: Rules, state: State, script: int) -> None:
    state.script, state.next_effect = script, 0
    state.tile = NONE if state.arrival == NONE else rules.tile_of[state.arrival]


@inline
def arrive(rules: Rules, state: State, terrain: Terrain, log: Log) -> None:
    """After a step: the fish drifts, and the space where it comes to rest begins its effects."""
    mover, size = state.mover, state.stepped_size
    if kind_at(terrain, state.arrival) == CURRENT:
        start = state.arrival
        target = downstream(rules, state, terrain, size, start, start)
        while target != NONE:
            emit_in_full(log, events.DRIFTED, mover, CURRENT, 0, target, state.arrival, size)
            move_fish(rules, state, size, state.arrival, target)
            target = downstream(rules, state, terrain, size, start, target)
    space = state.arrival
    kind = kind_at(terrain, space)
    if kind == SEA:
        return
    emit_at(log, events.ARRIVED, mover, space, kind)
    word, bit = locate(space)
    if state.used[word, mover] & bit:
        emit_at(log, events.USED_UP, mover, space, kind)
        return
    use_up(state, space, rules.uses[kind])
    begin_script(rules, state, SPACE_SCRIPTS + kind)
    if kind == NURSERY and rules.birth_anywhere:
        state.tile = NONE


@inline
def begin_moment(state: State, moment: int) -> None:
    """One that has no fish."""
    state.phase, state.moment, state.next_rule, state.arrival = RESOLVE, moment, 0, NONE


@inline
def fire(rules: Rules, state: State, log: Log, rule: int) -> None:
    state.used_rules[state.mover] |= rules.limited_rules & 1 << rule
    state.used_rules[1 - state.mover] |= rules.shared_rules & 1 << rule
    emit(log, events.FIRED, state.mover, rule, 0)
    begin_script(rules, state, RULE_SCRIPTS + rule)


@splice
def _fire_next_rule(rules: Rules, state: State, terrain: Terrain, log: Log) -> None:
    """Begin the next house rule of this moment that holds, or ask for its die. With none left, the turn goes on."""
    is_over = state.moment == NONE or (state.moment == AFTER_STEP and state.arrival == NONE)
    waiting = 0 if is_over else rules_left(rules, state, state.moment) >> state.next_rule << state.next_rule
    while waiting:
        rule, waiting = pop(0, waiting)
        if rule_holds(rules, state, terrain, rule, state.arrival, state.stepped_size):
            faces = rules.die_faces[rule]
            if faces and not state.die:
                state.phase, state.next_rule = ROLL, rule
                return
            if not faces or faces >> state.die & 1:
                state.next_rule = rule + 1
                fire(rules, state, log, rule)
                return
    state.phase, state.die = RESUME, 0
    if state.moment == AT_GAME_START and state.mover == FIRST:
        state.mover = SECOND
        begin_moment(state, AT_GAME_START)


@kernel
def resolve(rules: Rules, state: State, terrain: Terrain, log: Log, answer: int) -> None:
    """Go on until a decision, the end or the next step. `answer` is for what waited, or NONE."""
    state.phase = RESOLVE
    if answer != NONE and state.script == NONE:
        emit(log, events.ROLLED, state.mover, state.next_rule, answer)
        state.die, answer = answer, NONE
    while state.phase == RESOLVE:
        script, done = state.script, state.next_effect
        if script != NONE and (answer != NONE or done < rules.script_length[script]):
            done += answer == NONE
            effect, state.next_effect = rules.scripts[script, done - 1], done
            if answer == NONE and effect != FEED:
                emit(log, events.EFFECT, state.mover, effect, 0)
            apply_effect(rules, state, terrain, log, effect, script * MAX_EFFECTS + done - 1, answer)
            answer = NONE
            if state.phase != RESOLVE or state.next_effect < rules.script_length[state.script]:
                continue
        if script != NONE:
            state.script = NONE
            check_end(rules, state)
        if state.phase == RESOLVE:
            _fire_next_rule(rules, state, terrain, log)
