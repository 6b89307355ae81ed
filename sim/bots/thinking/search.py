"""Alpha-beta search with chance nodes. It sees what is in the pile, and never the stream that draws from it."""

from sim.bots.thinking.brain import MAX_PLIES, Brain, Frame
from sim.bots.thinking.evaluation import best_quiet_value, evaluate, result_value
from sim.bots.thinking.foresight import UNFORESEEN, foresee, ways_out
from sim.engine.actions import LOUD, QUIET, USES, list_actions, sure_targets
from sim.engine.codes import ACTION_BITS, BIRTH, DRAW, FIRST, FIRST_USE, NONE, OVER, SECOND, SPIN, STEP
from sim.engine.compiled.bits import count_bits
from sim.engine.compiled.jit import inline, kernel, plain, splice
from sim.engine.compiled.records import Array
from sim.engine.play import play_here
from sim.engine.state import Chart, Rules, State, copy_chart, copy_state

INFINITY = plain(1 << 44)
GO_ON = 2 * INFINITY
_FIRST_PLY = plain(1)
AT_ONCE = plain(0)  # as the steps and the horizon of a search: the position is judged as it stands
_ACTION_MASK = (1 << ACTION_BITS) - 1
_SPACES_PER_NODE = 8  # a spin charts the board anew, which costs about a node for this many spaces


@inline
def open_search(rules: Rules, brain: Brain, root: Frame, state: State) -> None:
    copy_state(rules, root.state, state)
    root.state.draws[FIRST] = root.state.draws[SECOND] = 0  # only the draws to come are worth anything
    for ply in range(MAX_PLIES + 1):
        brain.killers[ply] = NONE  # those of an earlier search would change what fits into the budget


@inline
def _turns_tiles(rules: Rules, state: State) -> bool:
    """Whether the next action may."""
    return state.phase == SPIN or rules.is_restless


@inline
def _try_out(rules: Rules, brain: Brain, frame: Frame, parent: State, chart: Chart, action: int) -> Chart:
    """Leave the position after the action in the frame, and return its chart."""
    copy_state(rules, frame.state, parent)
    if _turns_tiles(rules, parent):
        copy_chart(rules, frame.chart, chart)
        chart = frame.chart
    play_here(rules, frame.state, chart, brain.log, action)
    return chart


@inline
def _offences(brain: Brain) -> int:
    count = 0
    for index in range(brain.avoided_count):
        count += brain.log.counts.times[brain.avoided[index, 0], brain.avoided[index, 1]]
    return count


@kernel
def keep_allowed(
    rules: Rules, brain: Brain, state: State, chart: Chart, actions: Array, count: int, spare: Frame
) -> int:
    """Drop the actions that would do what the bot avoids, unless they all would."""
    allowed = 0
    for index in range(count):
        before = _offences(brain)
        _try_out(rules, brain, spare, state, chart, actions[index])
        if _offences(brain) == before:
            actions[allowed] = actions[index]
            allowed += 1
    return allowed if allowed else count


@inline
def with_value(action: int, value: int) -> int:
    return value << ACTION_BITS | action


@kernel
def keep_best(actions: Array, count: int, width: int) -> int:
    """From actions `with_value` to the best few plain ones, in order. The earliest of equals stays ahead."""
    kept = 0
    for index in range(count):
        entry, at = actions[index], kept
        while at and entry >> ACTION_BITS > actions[at - 1] >> ACTION_BITS:
            if at < width:
                actions[at] = actions[at - 1]
            at -= 1
        if at < width:
            actions[at] = entry
        kept = min(kept + 1, width)
    for index in range(kept):
        actions[index] &= _ACTION_MASK
    return kept


@inline
def ends_search(state: State, steps: int, horizon: int) -> bool:
    """Whether the search ends with the next action, but for the decisions that this brings with it."""
    spent = int(state.phase <= STEP)
    return steps == spent or (state.steps_left == spent and state.turn + 1 >= horizon)


@inline
def quiet_bound(rules: Rules, brain: Brain, state: State, chart: Chart) -> int:
    """The most that a quiet step, a birth or a spin can be worth, if the search ends with it; else INFINITY."""
    is_last_effect = (state.phase == BIRTH or state.phase == SPIN) and rules.script_length[state.script] == 1
    may_end = state.turn + 1 >= rules.turn_limit or state.quiet_turns + 2 >= rules.quiet_turns
    if not (brain.is_bounded and rules.is_calm and (state.phase == STEP or is_last_effect)) or may_end:
        return INFINITY
    if rules.house_rules:  # if the opponent loses its turn, the mover's own rules fire
        enemy, is_spin = 1 - state.mover, state.phase == SPIN
        blocked = 0 if is_spin else 1  # a way out on the fish's own tile turns with it
        if (
            count_bits(sure_targets(rules, state, chart, enemy, is_spin)) <= blocked
            or state.steps_owed[enemy] >= rules.steps[enemy]
        ):
            return INFINITY
    return INFINITY if rules.pie and state.turn == 1 else best_quiet_value(brain, state)


@splice
def _list_replies(rules: Rules, frame: Frame, chart: Chart, group: int, killer: int) -> int:
    """With the killer first, if it is among them."""
    state, actions = frame.state, frame.actions
    count = list_actions(rules, state, chart, group, actions[:])
    for index in range(1, count if killer != NONE else 0):
        if actions[index] == killer:
            actions[index], actions[0] = actions[0], killer
    return count


@kernel
def glance(
    rules: Rules,
    brain: Brain,
    parent: State,
    frame: Frame,
    chart: Chart,
    action: int,
    steps: int,
    horizon: int,
    alpha: int,
) -> int:
    """Play an action into the frame. Returns its worth to its player if the search ends there, or else GO_ON."""
    state, player = frame.state, parent.mover
    brain.nodes_left -= 1 + rules.spaces // _SPACES_PER_NODE * (parent.phase == SPIN)
    frame.steps = steps - (parent.phase <= STEP and action < FIRST_USE)
    chart = _try_out(rules, brain, frame, parent, chart, action)
    if state.phase == OVER:
        return result_value(brain, state, player, frame.ply)
    out_of_room = brain.nodes_left <= 0 or frame.ply == MAX_PLIES
    out_of_steps = state.turn < horizon and state.phase <= STEP and frame.steps == 0
    # Further draws are left to the evaluation. They are weighed properly when the bot comes to decide on them.
    out_of_draws = state.phase == DRAW and state.draws[player] >= brain.draws_searched
    if state.turn >= horizon or out_of_steps or out_of_room or out_of_draws:
        brain.cut_short |= out_of_steps
        return evaluate(rules, brain, state, chart, player, alpha)
    return GO_ON


@kernel
def search_on(
    rules: Rules, brain: Brain, frames: Array, ply: int, chart: Chart, horizon: int, alpha: int, beta: int
) -> int:
    """The worth of the position that a glance has left in frames[ply], to the player who has just acted.

    The search goes on for the frame's steps or placements, and not into turn number `horizon`. A value at or below
    `alpha` is only an upper bound, and one at or above `beta` only a lower bound.
    """
    parent, frame, child = frames[ply - 1].state, frames[ply], frames[ply + 1]
    state, steps = frame.state, frame.steps
    if _turns_tiles(rules, parent):
        chart = frame.chart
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
                    value = brain.victory + MAX_PLIES * 2
                    if is_exact or brain.is_bounded:
                        value = glance(rules, brain, state, child, chart, token, steps, state.turn + 1, floor)
                    if value == GO_ON:
                        value = search_on(rules, brain, frames, ply + 1, chart, state.turn + 1, floor, INFINITY)
                    frame.hopes[token] = value
                    hoped += copies * value
                    if is_exact and hoped <= needed:
                        break
            if hoped <= needed:
                break
        return hoped // state.pile_size

    sign = 1 if state.mover == parent.mover else -1
    if sign < 0:
        alpha, beta = -beta, -alpha
    is_last = ends_search(state, steps, horizon)
    is_ranked, is_restricted = brain.width and not is_last, brain.avoided_count and state.mover == brain.seat
    bound = quiet_bound(rules, brain, state, chart) if is_last else INFINITY
    first, last = (
        (LOUD | QUIET, LOUD | QUIET) if is_ranked or is_restricted else (LOUD if state.phase == STEP else QUIET, QUIET)
    )
    ways = ways_out(rules, brain, state, chart, ply, horizon) if bound < INFINITY else 0
    best, replies = -INFINITY, frame.actions[:]
    for group in range(first, last + 1):
        if group == QUIET and bound <= alpha and bound < INFINITY:
            return sign * max(best, bound)
        uses = USES * (group != QUIET and brain.plans_uses)
        count = _list_replies(rules, frame, chart, group | uses, brain.killers[ply])
        if is_restricted:
            count = keep_allowed(rules, brain, state, chart, replies, count, child)
        if is_ranked and count > 1:
            for index in range(count):
                reply = replies[index]
                value = glance(rules, brain, state, child, chart, reply, AT_ONCE, AT_ONCE, -INFINITY)
                replies[index] = with_value(reply, value)
            count = keep_best(replies, count, brain.width if state.phase <= STEP else brain.effect_width)
        for index in range(count):
            reply = replies[index]
            value = foresee(rules, brain, state, chart, ways, reply, bound, alpha, ply + 1)
            if value == UNFORESEEN:
                value = glance(rules, brain, state, child, chart, reply, steps, horizon, alpha)
            if value == GO_ON:
                value = search_on(rules, brain, frames, ply + 1, chart, horizon, alpha, beta)
            if value > best:
                best, alpha = value, max(alpha, value)
                if best >= beta or (group == QUIET and best >= bound):
                    brain.killers[ply] = reply
                    return sign * best
    return sign * best


@inline
def action_value(
    rules: Rules, brain: Brain, frames: Array, chart: Chart, action: int, steps: int, horizon: int, alpha: int
) -> int:
    """The worth of an action in frames[0] to the player on the move there."""
    value = glance(rules, brain, frames[0].state, frames[1], chart, action, steps, horizon, alpha)
    return search_on(rules, brain, frames, _FIRST_PLY, chart, horizon, alpha, INFINITY) if value == GO_ON else value
