"""Running lists of effects: a space's, a token's, and the house rules' in their order."""

from sim.engine import events
from sim.engine.board import downstream, kind_at
from sim.engine.codes import (
    AFTER_STEP,
    CURRENT,
    NONE,
    NURSERY,
    ONCE,
    RESOLVE,
    RESUME,
    RULE_SCRIPTS,
    SEA,
    SPACE_SCRIPTS,
    UNLIMITED,
)
from sim.engine.compiled.bits import locate
from sim.engine.compiled.jit import inline, kernel, splice
from sim.engine.conditions import holds
from sim.engine.effects import FEED, apply_effect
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
            move_fish(state, size, state.arrival, target)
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
    if rules.uses[kind] != UNLIMITED:
        state.used[word, mover] |= bit
        state.used[word, 1 - mover] |= bit * (rules.uses[kind] == ONCE)
    begin_script(rules, state, SPACE_SCRIPTS + kind)
    if kind == NURSERY and rules.birth_anywhere:
        state.tile = NONE


@splice
def _fire_next_rule(rules: Rules, state: State, terrain: Terrain, log: Log) -> None:
    """Begin the next house rule of this moment that holds. With none left, the turn goes on."""
    while state.next_rule < rules.house_rules and not (state.moment == AFTER_STEP and state.arrival == NONE):
        rule = state.next_rule
        state.next_rule += 1
        fires = rules.moment[rule] == state.moment
        for index in range(rules.condition_count[rule]):
            fires = fires and holds(
                rules, state, terrain, rules.conditions[rule, index], rules.condition_values[rule, index]
            )
        if fires:
            emit(log, events.FIRED, state.mover, rule, 0)
            begin_script(rules, state, RULE_SCRIPTS + rule)
            return
    state.phase = RESUME


@kernel
def resolve(rules: Rules, state: State, terrain: Terrain, log: Log, answer: int) -> None:
    """Go on until a decision, the end or the next step. `answer` is for the effect that waited, or NONE."""
    state.phase = RESOLVE
    while state.phase == RESOLVE:
        script, done = state.script, state.next_effect
        if script != NONE and (answer != NONE or done < rules.script_length[script]):
            done += answer == NONE
            effect, state.next_effect = rules.scripts[script, done - 1], done
            if answer == NONE and effect != FEED:
                emit(log, events.EFFECT, state.mover, effect, 0)
            apply_effect(rules, state, terrain, log, effect, answer)
            answer = NONE
            if state.phase != RESOLVE or state.next_effect < rules.script_length[state.script]:
                continue
        if script != NONE:
            state.script = NONE
            check_end(rules, state)
        if state.phase == RESOLVE:
            _fire_next_rule(rules, state, terrain, log)
