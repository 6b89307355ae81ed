"""Alpha-beta search with chance nodes. It sees what is in the pile, and never the stream that draws from it."""

from typing import cast

import numpy as np

from sim.bots.brain import MAX_PLIES, Brain, Frame
from sim.bots.evaluation import danger, result_value, standing
from sim.engine.actions import LOUD, QUIET, list_actions, list_steps
from sim.engine.jit import inline, kernel
from sim.engine.play import play
from sim.engine.records import Array, overwrite
from sim.engine.state import BIRTH, DRAW, NONE, OVER, SMALL, SPIN, STEP, Chart, Rules, State

# As NumPy numbers: for a Python constant, Numba would compile the search once more.
INFINITY = cast(int, np.int64(1 << 50))
ROOT = cast(int, np.int64(0))
_SPACES_PER_NODE = 8  # a spin charts the board anew, which costs about a node for this many spaces


@inline
def _ends_search(rules: Rules, state: State, steps: int, horizon: int, steps_taken: int) -> bool:
    """Whether the search stops after `steps_taken` more steps, with no turn limit near enough to end the game."""
    ends_turn = state.steps_left == steps_taken and state.turn + 1 >= horizon
    return (steps == steps_taken or ends_turn) and state.turn + 1 < rules.turn_limit


@inline
def _promote_killer(frame: Frame, count: int) -> None:
    for index in range(1, count):
        if frame.actions[index] == frame.killer:
            frame.actions[index], frame.actions[0] = frame.actions[0], frame.killer
            return


@kernel
def action_value(
    rules: Rules,
    brain: Brain,
    frames: Array,
    ply: int,
    chart: Chart,
    action: int,
    steps: int,
    horizon: int,
    alpha: int,
    beta: int,
) -> int:
    """The worth of an action in frames[ply] to the player on the move there.

    The search goes on for at most `steps` steps, and not into turn number `horizon`. A value at or below `alpha`
    is only an upper bound, and one at or above `beta` only a lower bound.
    """
    parent, frame = frames[ply].state, frames[ply + 1]
    state, player = frame.state, parent.mover
    overwrite(state, parent)
    brain.nodes_left -= 1
    if parent.phase == SPIN:
        overwrite(frame.chart.terrain, chart.terrain)
        chart = frame.chart
        brain.nodes_left -= rules.spaces // _SPACES_PER_NODE
    steps -= parent.phase == STEP
    play(rules, state, chart, action)

    if state.phase == OVER:
        return result_value(brain, state, player, ply)
    out_of_room = brain.nodes_left <= 0 or ply + 1 == MAX_PLIES
    if state.turn >= horizon or (state.phase == STEP and steps == 0) or out_of_room:
        brain.cut_short |= state.turn < horizon
        value = standing(brain, state, player)
        return value - danger(rules, brain, state, chart, player) if value > alpha and brain.threat else value

    sign = 1 if state.mover == player else -1
    if sign < 0:
        alpha, beta = -beta, -alpha
    is_chance = state.phase == DRAW
    if is_chance:
        # Outcomes are averaged, so none can be cut off. In return, the search ends with this turn.
        alpha, beta, horizon = -INFINITY, INFINITY, state.turn + 1

    # Where the search ends with this action, a quiet step, a birth or a spin cannot beat `bound`.
    bound = INFINITY
    if state.phase == STEP:
        if _ends_search(rules, state, steps, horizon, 1):
            bound = standing(brain, state, state.mover)
    elif state.phase in (BIRTH, SPIN) and _ends_search(rules, state, steps, horizon, 0) and _is_last_effect(rules, state):
        bound = standing(brain, state, state.mover) + (_newborn_worth(brain, state) if state.phase == BIRTH else 0)

    best, expected = -INFINITY, 0
    for group in range(LOUD if state.phase == STEP else QUIET, QUIET + 1):
        if group == QUIET and bound <= alpha:
            return sign * max(best, bound)
        if state.phase == STEP:
            count = list_steps(rules, state, chart, group, frame.actions[:])
            _promote_killer(frame, count)
        else:
            count = list_actions(rules, state, chart, frame.actions[:])
        for index in range(count):
            reply = frame.actions[index]
            value = action_value(rules, brain, frames, ply + 1, chart, reply, steps, horizon, alpha, beta)
            if is_chance:
                expected += value * state.pile[reply]
            elif value > best:
                best, alpha = value, max(alpha, value)
                if best >= beta or (group == QUIET and best >= bound):
                    frame.killer = reply
                    return sign * best
    return expected // state.pile_size if is_chance else sign * best


@inline
def _is_last_effect(rules: Rules, state: State) -> bool:
    """Whether this decision ends a space's effect, or that of a token which does nothing else."""
    return state.token == NONE or rules.effect_count[state.token] == 1  # type: ignore[no-any-return]


@inline
def _newborn_worth(brain: Brain, state: State) -> int:
    school = state.school[state.mover]
    return brain.fish[SMALL] + brain.school[school + 1] - brain.school[school]  # type: ignore[no-any-return]
