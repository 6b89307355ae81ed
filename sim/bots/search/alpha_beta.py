"""Alpha-beta search with chance nodes. It sees what is in the pile, and never the stream that draws from it."""

from sim.bots.network.inference import SURE
from sim.bots.search.evaluation import best_quiet_value, evaluate, result_value
from sim.bots.search.last_step import UNKNOWN_VALUE, last_step_value, ways_out
from sim.bots.search.searcher import MAX_PLIES, Frame, Searcher
from sim.bots.search.tie_breaks import openness
from sim.config.limits import DIE_FACES
from sim.engine.actions import LOUD, QUIET, USES, is_use, list_actions, sure_targets
from sim.engine.codes import ACTION_BITS, AT_TURN_START, BIRTH, DRAW, FIRST, NONE, OVER, ROLL, SECOND, SPIN, STEP
from sim.engine.compiled.bits import count_bits
from sim.engine.compiled.jit import inline, kernel, plain, splice
from sim.engine.compiled.records import Array
from sim.engine.play import play_here
from sim.engine.state import Rules, State, Terrain, copy_state, copy_terrain

INFINITY = plain(1 << 44)
GO_ON = 2 * INFINITY
_FIRST_PLY = plain(1)
AT_ONCE = plain(0)  # as the steps and the horizon of a search: the position is judged as it stands
_ACTION_MASK = (1 << ACTION_BITS) - 1
_SPACES_PER_NODE = 8  # a spin works out the routes anew, which costs about a node for this many spaces


@inline
def open_search(rules: Rules, searcher: Searcher, root: Frame, state: State) -> None:
    copy_state(rules, root.state, state)
    root.state.draws[FIRST] = root.state.draws[SECOND] = 0  # only the draws to come are worth anything
    for ply in range(MAX_PLIES + 1):
        searcher.killers[ply] = NONE  # those of an earlier search would change what fits into the budget


@inline
def _turns_tiles(rules: Rules, state: State) -> bool:
    """Whether the next action may."""
    return state.phase == SPIN or rules.is_restless


@inline
def _try_out(rules: Rules, searcher: Searcher, frame: Frame, parent: State, terrain: Terrain, action: int) -> Terrain:
    """Leave the position after the action in the frame, and return its terrain."""
    copy_state(rules, frame.state, parent)
    if _turns_tiles(rules, parent):
        copy_terrain(rules, frame.terrain, terrain)
        terrain = frame.terrain
    play_here(rules, frame.state, terrain, searcher.log, action)
    return terrain


@inline
def _offences(searcher: Searcher) -> int:
    count = 0
    for index in range(searcher.avoided_count):
        count += searcher.log.counts.times[searcher.avoided[index, 0], searcher.avoided[index, 1]]
    return count


@kernel
def keep_allowed(
    rules: Rules, searcher: Searcher, state: State, terrain: Terrain, actions: Array, count: int, spare: Frame
) -> int:
    """Drop the actions that would do what the bot avoids, unless they all would."""
    allowed = 0
    for index in range(count):
        before = _offences(searcher)
        _try_out(rules, searcher, spare, state, terrain, actions[index])
        if _offences(searcher) == before:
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
def quiet_bound(rules: Rules, searcher: Searcher, state: State, terrain: Terrain) -> int:
    """The most that a quiet step, a birth or a spin can be worth, if the search ends with it; else INFINITY."""
    is_last_effect = (state.phase == BIRTH or state.phase == SPIN) and rules.script_length[state.script] == 1
    may_end = state.turn + 1 >= rules.turn_limit or state.quiet_turns + 2 >= rules.quiet_turns
    if (
        not (searcher.is_bounded and rules.is_calm and (state.phase == STEP or is_last_effect))
        or may_end
        or not state.turn
    ):
        return INFINITY
    if rules.rules_at[AT_TURN_START]:  # if the opponent loses its turn, the mover's own rules fire
        enemy, is_spin = 1 - state.mover, state.phase == SPIN
        blocked = 0 if is_spin else 1  # a way out on the fish's own tile turns with it
        if (
            count_bits(sure_targets(rules, state, terrain, enemy, is_spin)) <= blocked
            or state.steps_owed[enemy] >= rules.steps[enemy]
        ):
            return INFINITY
    return INFINITY if rules.pie and state.turn == 1 else best_quiet_value(searcher, state)


@splice
def _list_replies(rules: Rules, frame: Frame, terrain: Terrain, group: int, killer: int) -> int:
    """With the killer first, if it is among them."""
    state, actions = frame.state, frame.actions
    count = list_actions(rules, state, terrain, group, actions[:])
    for index in range(1, count if killer != NONE else 0):
        if actions[index] == killer:
            actions[index], actions[0] = actions[0], killer
    return count


@kernel
def try_action(
    rules: Rules,
    searcher: Searcher,
    parent: State,
    frame: Frame,
    terrain: Terrain,
    action: int,
    steps: int,
    horizon: int,
    alpha: int,
) -> int:
    """Play an action into the frame. Returns its worth to its player if the search ends there, or else GO_ON."""
    state, player = frame.state, parent.mover
    searcher.nodes_left -= 1 + rules.spaces // _SPACES_PER_NODE * (parent.phase == SPIN)
    frame.steps = steps - (parent.phase <= STEP and not is_use(action))
    terrain = _try_out(rules, searcher, frame, parent, terrain, action)
    if state.phase == OVER:
        return result_value(searcher, state, player, frame.ply)
    out_of_room = searcher.nodes_left <= 0 or frame.ply == MAX_PLIES
    out_of_steps = state.turn < horizon and state.phase <= STEP and frame.steps == 0
    # Further draws are left to the evaluation. They are weighed properly when the bot comes to decide on them.
    out_of_draws = state.phase == DRAW and state.draws[player] >= searcher.draws_searched
    if state.turn >= horizon or out_of_steps or out_of_room or out_of_draws:
        searcher.cut_short |= out_of_steps
        return evaluate(rules, searcher, state, terrain, player, alpha)
    if searcher.futility and alpha > -INFINITY and not searcher.is_hiding:  # fears are on another scale than chances
        value = evaluate(rules, searcher, state, terrain, player, alpha)
        margin = searcher.futility if state.phase <= STEP else searcher.effect_futility
        if value + margin * openness(value) // SURE <= alpha:
            return value
    return GO_ON


@kernel
def search_on(
    rules: Rules, searcher: Searcher, frames: Array, ply: int, terrain: Terrain, horizon: int, alpha: int, beta: int
) -> int:
    """The worth of the position that `try_action` has left in frames[ply], to the player who has just acted.

    The search goes on for the frame's steps or placements, and not into turn number `horizon`. A value at or below
    `alpha` is only an upper bound, and one at or above `beta` only a lower bound.
    """
    parent, frame, child = frames[ply - 1].state, frames[ply], frames[ply + 1]
    state, steps = frame.state, frame.steps
    if _turns_tiles(rules, parent):
        terrain = frame.terrain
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
                    value = searcher.victory + MAX_PLIES * 2
                    if is_exact or searcher.is_bounded:
                        value = try_action(rules, searcher, state, child, terrain, token, steps, state.turn + 1, floor)
                    if value == GO_ON:
                        value = search_on(rules, searcher, frames, ply + 1, terrain, state.turn + 1, floor, INFINITY)
                    frame.hopes[token] = value
                    hoped += copies * value
                    if is_exact and hoped <= needed:
                        break
            if hoped <= needed:
                break
        return hoped // state.pile_size

    sign = 1 if state.mover == parent.mover else -1
    if state.phase == ROLL:  # a roll may come between the turns, so the search goes on past it
        summed = 0
        for face in range(1, DIE_FACES + 1):
            if rules.faces_alike[state.moment, face]:
                value = try_action(rules, searcher, state, child, terrain, face, steps, horizon, -INFINITY)
                if value == GO_ON:
                    value = search_on(rules, searcher, frames, ply + 1, terrain, horizon, -INFINITY, INFINITY)
                summed += rules.faces_alike[state.moment, face] * sign * value
        return summed // DIE_FACES
    if sign < 0:
        alpha, beta = -beta, -alpha
    is_last = ends_search(state, steps, horizon)
    is_ranked, is_restricted = searcher.width and not is_last, searcher.avoided_count and state.mover == searcher.seat
    bound = quiet_bound(rules, searcher, state, terrain) if is_last else INFINITY
    first, last = (
        (LOUD | QUIET, LOUD | QUIET) if is_ranked or is_restricted else (LOUD if state.phase == STEP else QUIET, QUIET)
    )
    ways = ways_out(rules, searcher, state, terrain, ply, horizon) if bound < INFINITY else 0
    best, replies = -INFINITY, frame.actions[:]
    for group in range(first, last + 1):
        if group == QUIET and bound <= alpha and bound < INFINITY:
            return sign * max(best, bound)
        uses = USES * (group != QUIET and searcher.plans_uses)
        count = _list_replies(rules, frame, terrain, group | uses, searcher.killers[ply])
        if is_restricted:
            count = keep_allowed(rules, searcher, state, terrain, replies, count, child)
        if is_ranked and count > 1:
            for index in range(count):
                reply = replies[index]
                value = try_action(rules, searcher, state, child, terrain, reply, AT_ONCE, AT_ONCE, -INFINITY)
                replies[index] = with_value(reply, value)
            count = keep_best(replies, count, searcher.width if state.phase <= STEP else searcher.effect_width)
        for index in range(count):
            reply = replies[index]
            value = last_step_value(rules, searcher, state, terrain, ways, reply, bound, alpha, ply + 1)
            if value == UNKNOWN_VALUE:
                value = try_action(rules, searcher, state, child, terrain, reply, steps, horizon, alpha)
            if value == GO_ON:
                value = search_on(rules, searcher, frames, ply + 1, terrain, horizon, alpha, beta)
            if value > best:
                best, alpha = value, max(alpha, value)
                if best >= beta or (group == QUIET and best >= bound):
                    searcher.killers[ply] = reply
                    return sign * best
    return sign * best


@inline
def action_value(
    rules: Rules, searcher: Searcher, frames: Array, terrain: Terrain, action: int, steps: int, horizon: int, alpha: int
) -> int:
    """The worth of an action in frames[0] to the player on the move there."""
    value = try_action(rules, searcher, frames[0].state, frames[1], terrain, action, steps, horizon, alpha)
    return (
        search_on(rules, searcher, frames, _FIRST_PLY, terrain, horizon, alpha, INFINITY) if value == GO_ON else value
    )
