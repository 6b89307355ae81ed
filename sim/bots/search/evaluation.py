"""What a position is worth to a bot. The search asks `evaluate`, and knows no more of it."""

from sim.bots.network.inference import SURE, cached_value
from sim.bots.reach import find_reach, strikes
from sim.bots.search.searcher import Searcher
from sim.config.limits import MAX_STEPS
from sim.engine.codes import BIRTH, MEDIUM, NEITHER, NURSERY, PLANKTON, SIZE_COUNT, SMALL
from sim.engine.compiled.bits import count_bits, pop
from sim.engine.compiled.jit import inline, kernel
from sim.engine.compiled.lanes import four, load, union
from sim.engine.ending import would_win
from sim.engine.fish import size_at, worth_at
from sim.engine.marks import marked_fish
from sim.engine.state import Rules, State, Terrain

_PERCENT = 100
_ENOUGH_ROOM = 12  # safe spaces


@inline
def take_stance(searcher: Searcher, state: State) -> None:
    """Whether it hides in this decision, and so how far it searches."""
    lead = state.captures[state.mover] - state.captures[1 - state.mover]
    searcher.is_hiding = lead * searcher.hides_when > 0
    stance = int(searcher.is_hiding)
    searcher.horizon, searcher.node_budget = searcher.horizons[stance], searcher.node_budgets[stance]


@kernel
def safety(rules: Rules, searcher: Searcher, state: State, terrain: Terrain, judged: int) -> int:
    """A position's worth to the hider, given the network's. It is never above 0, so a draw beats playing on."""
    hider = searcher.seat & 1
    hunter, reach = 1 - hider, searcher.reach
    steps = rules.steps[hunter]
    farthest = min(2 * steps, MAX_STEPS)
    find_reach(rules, reach, state, terrain, hunter, farthest)
    find_reach(rules, reach, state, terrain, hider, rules.steps[hider])
    in_reach = near = unsheltered = room = 0
    for word in range(rules.words):
        own = state.owned[word, hider]
        in_reach += count_bits(union(strikes(reach, hunter, word, steps)) & own)
        for more in range(steps + 1, farthest + 1):
            near += count_bits(union(strikes(reach, hunter, word, more)) & own)
        unsheltered += count_bits(own & ~terrain.shelter[word])
        hunted = union(load(reach.covers, hunter, word, steps)) & ~terrain.shelter[word]
        room += count_bits(union(load(reach.places, hider, word, rules.steps[hider])) & ~hunted)
    cost = searcher.fear_of_loss * state.captures[hunter] + searcher.fear_of_reach * in_reach
    cost += searcher.fear_of_nearness * near // steps + searcher.fear_of_open_water * unsheltered
    cost += searcher.fear_of_corners * max(_ENOUGH_ROOM - room, 0)
    return max((judged - SURE) * searcher.trust // _PERCENT - cost, -searcher.victory)


@inline
def standing(searcher: Searcher, state: State, seat: int) -> int:
    """Captures and material, less the opponent's. Threats only ever lower this, which the search relies on."""
    seat &= 1
    other = 1 - seat
    value = searcher.captures[seat, state.captures[seat]] - searcher.captures[other, state.captures[other]]
    value += searcher.school[state.school[seat]] - searcher.school[state.school[other]]
    value += searcher.surprise * (state.draws[seat] - state.draws[other])
    value += searcher.token_in_hand * (state.held[seat] - state.held[other])
    for size in range(SIZE_COUNT):
        value += searcher.fish[size] * (state.on_board[seat, size] - state.on_board[other, size])
    return value


@inline
def win_value(searcher: Searcher, ply: int) -> int:
    """A win is better sooner, and so a loss later."""
    return searcher.victory + 65 - ply


@inline
def result_value(searcher: Searcher, state: State, seat: int, ply: int) -> int:
    if state.winner == NEITHER:
        return 0
    return win_value(searcher, ply) if state.winner == seat else -win_value(searcher, ply)


@inline
def _loss(searcher: Searcher, hunter: int, score: int, school: int, size: int, worth: int) -> int:
    loss = searcher.captures[hunter, score + worth] - searcher.captures[hunter, score]
    return loss + searcher.school[school] - searcher.school[max(school - 1, 0)] + searcher.fish[size]


@kernel
def danger(rules: Rules, searcher: Searcher, state: State, terrain: Terrain, seat: int) -> int:
    """The cost to a seat of the captures that its opponent could make in one turn."""
    hunter = 1 - seat
    steps = rules.steps[hunter] - state.steps_owed[hunter]
    if steps <= 0:
        return 0
    find_reach(rules, searcher.reach, state, terrain, hunter, steps)
    score, school = state.captures[hunter], state.school[seat]
    worst = total = 0
    is_fatal = False
    for word in range(rules.words):
        victims = union(strikes(searcher.reach, hunter, word, steps)) & state.owned[word, seat]
        marked = victims & marked_fish(rules, state, word)
        victims ^= marked
        while marked:  # each has a worth of its own
            space, marked = pop(word, marked)
            size = size_at(state, space)
            worth = worth_at(rules, state, space, size)
            loss = _loss(searcher, hunter, score, school, size, worth)
            worst, total = max(worst, loss), total + loss
            is_fatal |= would_win(rules, hunter, score + worth, school - 1)
        for size in range(SIZE_COUNT if victims else 0):
            count = count_bits(victims & state.sized[word, size])
            if count:
                loss = _loss(searcher, hunter, score, school, size, rules.worth[size])
                worst, total = max(worst, loss), total + count * loss
                is_fatal |= would_win(rules, hunter, score + rules.worth[size], school - 1)
    if worst and is_fatal:
        return searcher.ceiling + total
    return (searcher.threat * worst + searcher.exposure * (total - worst)) // _PERCENT


@inline
def evaluate(rules: Rules, searcher: Searcher, state: State, terrain: Terrain, seat: int, alpha: int) -> int:
    """For the seat that has just acted. If the searcher `is_bounded`, a value at or below `alpha` may be too high."""
    if searcher.is_learned:
        value = cached_value(rules, searcher.network, searcher.reach, state, terrain)
        if searcher.is_hiding:
            value = safety(rules, searcher, state, terrain, value if state.mover == searcher.seat else -value)
            return value if seat == searcher.seat else -value
        return value if state.mover == seat else -value
    value = standing(searcher, state, seat)
    return value - danger(rules, searcher, state, terrain, seat) if value > alpha and searcher.threat else value


@inline
def best_quiet_value(searcher: Searcher, state: State) -> int:
    """If the searcher `is_bounded`: the most that the mover can have after a quiet step, a birth or a spin."""
    bound = standing(searcher, state, state.mover)
    if state.phase == BIRTH:
        school = state.school[state.mover]
        bound += searcher.fish[SMALL] + searcher.school[school + 1] - searcher.school[school]
    return bound


@kernel
def prospects(rules: Rules, searcher: Searcher, state: State, terrain: Terrain, seat: int) -> int:
    """For set-up, where material is always level: the growth and births that the seat's first turn could reach."""
    find_reach(rules, searcher.reach, state, terrain, seat, rules.steps[seat])
    growths = births = 0
    for word in range(rules.words):
        places = load(searcher.reach.places, seat, word, rules.steps[seat])
        growths += count_bits(union(places & four(0, -1, -1, -1)) & terrain.kinds[word, PLANKTON])
        births += count_bits(union(places) & terrain.kinds[word, NURSERY])
    return growths * (searcher.fish[MEDIUM] - searcher.fish[SMALL]) + births * searcher.fish[SMALL]
