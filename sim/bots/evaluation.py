"""What a position is worth to a bot."""

from sim.bots.brain import Brain
from sim.engine.actions import exits, open_to
from sim.engine.compiled.bits import count_bits, pop
from sim.engine.compiled.jit import inline, kernel
from sim.engine.fish import size_at
from sim.engine.state import BIG, MEDIUM, NEITHER, NURSERY, PLANKTON, SMALL, Chart, Rules, State

_PERCENT = 100


@inline
def standing(brain: Brain, state: State, seat: int) -> int:
    """Captures and material, less the opponent's. Threats only ever lower this, which the search relies on."""
    other = 1 - seat
    value = brain.captures[seat, state.captures[seat]] - brain.captures[other, state.captures[other]]
    value += brain.school[state.school[seat]] - brain.school[state.school[other]]
    value += brain.surprise * (state.draws[seat] - state.draws[other])
    for size in range(3):
        value += brain.fish[size] * (state.on_board[seat, size] - state.on_board[other, size])
    return value


@inline
def result_value(brain: Brain, state: State, seat: int, ply: int) -> int:
    """A finished game: a win is better sooner, a loss later."""
    if state.winner == NEITHER:
        return 0
    win = 2 * brain.ceiling + 64 - ply
    return win if state.winner == seat else -win


@kernel
def _find_reach(rules: Rules, brain: Brain, state: State, chart: Chart, seat: int, steps: int) -> None:
    """Fill brain.reach: by size, where a fish of the seat could be within some steps, growing on the way."""
    for word in range(rules.words):
        for size in range(3):
            brain.reach[size, word] = brain.frontier[size, word] = state.owned[seat, word] & state.sized[size, word]
    for _ in range(steps):
        for word in range(rules.words):
            food = chart.terrain.spaces[PLANKTON, word] & ~state.fed[seat, word]
            grown = 0
            for size in range(3):
                arrivals = 0
                for source in range(rules.words):
                    fish = brain.frontier[size, source]
                    while fish:
                        space, fish = pop(source, fish)
                        arrivals |= exits(rules, chart, size, space, word)
                arrivals &= open_to(state, chart, seat, size, word)
                growing = arrivals & food if size < BIG and state.supply[seat, size + 1] else 0
                brain.arrivals[size, word] = (arrivals & ~growing) | grown
                grown = growing
        for word in range(rules.words):
            for size in range(3):
                brain.frontier[size, word] = brain.arrivals[size, word] & ~brain.reach[size, word]
                brain.reach[size, word] |= brain.arrivals[size, word]


@kernel
def danger(rules: Rules, brain: Brain, state: State, chart: Chart, seat: int) -> int:
    """The cost to a seat of the captures that its opponent could make in one turn."""
    hunter = 1 - seat
    # The last step is taken backwards from each victim: there are fewer of those than spaces in reach.
    _find_reach(rules, brain, state, chart, hunter, rules.steps[hunter] - 1)
    score, school = state.captures[hunter], state.school[seat]
    any_loss = brain.captures[hunter, score + 1] - brain.captures[hunter, score]
    any_loss += brain.school[school] - brain.school[max(school - 1, 0)]
    worst = total = 0
    for source in range(rules.words):
        fish = state.owned[seat, source]
        while fish:
            space, fish = pop(source, fish)
            size = size_at(state, space)
            attackers = 0
            for word in range(rules.words):
                large = brain.reach[BIG, word] | (brain.reach[MEDIUM, word] if size <= MEDIUM else 0)
                small = brain.reach[SMALL, word] if size == SMALL else 0
                attackers |= (rules.adjacent[word, space] & large) | (chart.routes[word, space] & small)
            loss = any_loss + brain.fish[size] if attackers else 0
            worst = max(worst, loss)
            total += loss
    if worst and (score + 1 >= rules.goal[hunter] or school <= rules.min_fish):
        return brain.ceiling + total
    return (brain.threat * worst + brain.exposure * (total - worst)) // _PERCENT


@kernel
def prospects(rules: Rules, brain: Brain, state: State, chart: Chart, seat: int) -> int:
    """For set-up, where material is always level: the growth and births that the seat's first turn could reach."""
    _find_reach(rules, brain, state, chart, seat, rules.steps[seat])
    growths = births = 0
    for word in range(rules.words):
        grown = brain.reach[MEDIUM, word] | brain.reach[BIG, word]
        growths += count_bits(grown & chart.terrain.spaces[PLANKTON, word])
        births += count_bits((grown | brain.reach[SMALL, word]) & chart.terrain.spaces[NURSERY, word])
    return growths * (brain.fish[MEDIUM] - brain.fish[SMALL]) + births * brain.fish[SMALL]
