"""Alpha-beta search with chance nodes. It sees what is in the pile, and never the stream that draws from it."""

from sim.bots.brain import MAX_PLIES, Brain, Frame
from sim.bots.evaluation import danger, result_value, standing
from sim.engine.actions import LOUD, QUIET, list_actions
from sim.engine.codes import BIRTH, DRAW, FIRST_USE, OVER, SMALL, SPIN, STEP
from sim.engine.compiled.jit import inline, kernel, plain, splice
from sim.engine.compiled.records import Array
from sim.engine.play import play
from sim.engine.state import Chart, Rules, State, copy_chart, copy_state

INFINITY = plain(1 << 44)
ROOT = plain(0)
_SPACES_PER_NODE = 8  # a spin charts the board anew, which costs about a node for this many spaces


@inline
def _quiet_bound(rules: Rules, brain: Brain, state: State, steps: int, horizon: int) -> int:
    """The most that a quiet step, a birth or a spin can be worth, if the search ends with it; else INFINITY."""
    spent = int(state.phase == STEP)
    ends_search = steps == spent or (state.steps_left == spent and state.turn + 1 >= horizon)
    nothing_follows = spent or (state.phase in (BIRTH, SPIN) and rules.script_length[state.script] == 1)
    if not (rules.is_calm and ends_search and nothing_follows and state.turn + 1 < rules.turn_limit):
        return INFINITY
    bound = standing(brain, state, state.mover)
    if state.phase == BIRTH:
        school = state.school[state.mover]
        bound += brain.fish[SMALL] + brain.school[school + 1] - brain.school[school]
    return bound


@splice
def _list_replies(rules: Rules, frame: Frame, chart: Chart, group: int) -> int:
    """With the killer first, if it is among them."""
    state, actions = frame.state, frame.actions
    count = list_actions(rules, state, chart, group, actions[:])
    for index in range(1, count):
        if actions[index] == frame.killer:
            actions[index], actions[0] = actions[0], frame.killer
    return count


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
    copy_state(rules, state, parent)
    brain.nodes_left -= 1
    if parent.phase == SPIN or rules.is_restless:
        copy_chart(rules, frame.chart, chart)
        chart = frame.chart
        brain.nodes_left -= rules.spaces // _SPACES_PER_NODE * (parent.phase == SPIN)
    steps -= parent.phase == STEP and action < FIRST_USE
    play(rules, state, chart, brain.log, action)

    if state.phase == OVER:
        return result_value(brain, state, player, ply)
    out_of_room = brain.nodes_left <= 0 or ply + 1 == MAX_PLIES
    out_of_steps = state.turn < horizon and state.phase == STEP and steps == 0
    # A line's second draw counts as a blank. It is weighed properly when the bot comes to decide on it.
    second_draw = state.phase == DRAW and state.draws[player] > 0
    if state.turn >= horizon or out_of_steps or out_of_room or second_draw:
        brain.cut_short |= out_of_steps
        value = standing(brain, state, player)
        return value - danger(rules, brain, state, chart, player) if value > alpha and brain.threat else value

    if state.phase == DRAW:
        # The search ends with this turn. A first pass finds, cheaply, the most that each token could be worth;
        # the second replaces these hopes by values for as long as their average could still beat alpha.
        hoped, needed = 0, alpha * state.pile_size
        for is_exact in (False, True):
            for token in range(rules.token_kinds):
                copies = state.pile[token]
                if copies:
                    hoped -= copies * frame.hopes[token] * is_exact
                    floor = max((needed - hoped) // copies, -INFINITY) if is_exact else INFINITY
                    value = action_value(
                        rules, brain, frames, ply + 1, chart, token, steps, state.turn + 1, floor, INFINITY
                    )
                    frame.hopes[token] = value
                    hoped += copies * value
                    if is_exact and hoped <= needed:
                        break
            if hoped <= needed:
                break
        return hoped // state.pile_size

    sign = 1 if state.mover == player else -1
    if sign < 0:
        alpha, beta = -beta, -alpha
    bound = _quiet_bound(rules, brain, state, steps, horizon)
    best = -INFINITY
    for group in range(LOUD if state.phase == STEP else QUIET, QUIET + 1):
        if group == QUIET and bound <= alpha and bound < INFINITY:
            return sign * max(best, bound)
        for index in range(_list_replies(rules, frame, chart, group)):
            reply = frame.actions[index]
            value = action_value(rules, brain, frames, ply + 1, chart, reply, steps, horizon, alpha, beta)
            if value > best:
                best, alpha = value, max(alpha, value)
                if best >= beta or (group == QUIET and best >= bound):
                    frame.killer = reply
                    return sign * best
    return sign * best
