"""What a position is worth to a bot. The search asks `evaluate`, and knows no more of it."""

from sim.bots.learning.network import judge
from sim.bots.thinking.brain import Brain
from sim.bots.thinking.hiding import safety
from sim.bots.thinking.reach import find_reach, strikes
from sim.engine.codes import BIRTH, MEDIUM, NEITHER, NURSERY, PLANKTON, SIZE_COUNT, SMALL
from sim.engine.compiled.bits import count_bits
from sim.engine.compiled.jit import inline, kernel
from sim.engine.compiled.lanes import four, load, union
from sim.engine.ending import would_win
from sim.engine.state import Chart, Rules, State

_PERCENT = 100


@inline
def standing(brain: Brain, state: State, seat: int) -> int:
    """Captures and material, less the opponent's. Threats only ever lower this, which the search relies on."""
    seat &= 1
    other = 1 - seat
    value = brain.captures[seat, state.captures[seat]] - brain.captures[other, state.captures[other]]
    value += brain.school[state.school[seat]] - brain.school[state.school[other]]
    value += brain.surprise * (state.draws[seat] - state.draws[other])
    value += brain.token_in_hand * (state.held[seat] - state.held[other])
    for size in range(SIZE_COUNT):
        value += brain.fish[size] * (state.on_board[seat, size] - state.on_board[other, size])
    return value


@inline
def win_value(brain: Brain, ply: int) -> int:
    """A win is better sooner, and so a loss later."""
    return brain.victory + 65 - ply


@inline
def result_value(brain: Brain, state: State, seat: int, ply: int) -> int:
    if state.winner == NEITHER:
        return 0
    return win_value(brain, ply) if state.winner == seat else -win_value(brain, ply)


@kernel
def danger(rules: Rules, brain: Brain, state: State, chart: Chart, seat: int) -> int:
    """The cost to a seat of the captures that its opponent could make in one turn."""
    hunter = 1 - seat
    steps = rules.steps[hunter] - state.steps_owed[hunter]
    if steps <= 0:
        return 0
    find_reach(rules, brain.sight, state, chart, hunter, steps)
    score, school = state.captures[hunter], state.school[seat]
    worst = total = 0
    is_fatal = False
    for word in range(rules.words):
        victims = union(strikes(brain.sight, hunter, word, steps)) & state.owned[word, seat]
        for size in range(SIZE_COUNT if victims else 0):
            count = count_bits(victims & state.sized[word, size])
            if count:
                loss = brain.captures[hunter, score + rules.worth[size]] - brain.captures[hunter, score]
                loss += brain.school[school] - brain.school[max(school - 1, 0)] + brain.fish[size]
                worst, total = max(worst, loss), total + count * loss
                is_fatal |= would_win(rules, hunter, score + rules.worth[size], school - 1)
    if worst and is_fatal:
        return brain.ceiling + total
    return (brain.threat * worst + brain.exposure * (total - worst)) // _PERCENT


@inline
def evaluate(rules: Rules, brain: Brain, state: State, chart: Chart, seat: int, alpha: int) -> int:
    """For the seat that has just acted. If the brain `is_bounded`, a value at or below `alpha` may be too high."""
    if brain.is_learned:
        value = judge(rules, brain.network, brain.sight, state, chart)
        if brain.is_hiding:
            value = safety(rules, brain, state, chart, value if state.mover == brain.seat else -value)
            return value if seat == brain.seat else -value
        return value if state.mover == seat else -value
    value = standing(brain, state, seat)
    return value - danger(rules, brain, state, chart, seat) if value > alpha and brain.threat else value


@inline
def best_quiet_value(brain: Brain, state: State) -> int:
    """If the brain `is_bounded`: the most that the mover can have after a quiet step, a birth or a spin."""
    bound = standing(brain, state, state.mover)
    if state.phase == BIRTH:
        school = state.school[state.mover]
        bound += brain.fish[SMALL] + brain.school[school + 1] - brain.school[school]
    return bound


@kernel
def prospects(rules: Rules, brain: Brain, state: State, chart: Chart, seat: int) -> int:
    """For set-up, where material is always level: the growth and births that the seat's first turn could reach."""
    find_reach(rules, brain.sight, state, chart, seat, rules.steps[seat])
    growths = births = 0
    for word in range(rules.words):
        places = load(brain.sight.places, seat, word, rules.steps[seat])
        growths += count_bits(union(places & four(0, -1, -1, -1)) & chart.kinds[word, PLANKTON])
        births += count_bits(union(places) & chart.kinds[word, NURSERY])
    return growths * (brain.fish[MEDIUM] - brain.fish[SMALL]) + births * brain.fish[SMALL]
