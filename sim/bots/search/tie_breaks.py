"""What tips a bot's choice among actions that are about as good."""

import numpy as np

from sim.bots.network.inference import SURE
from sim.bots.search.searcher import Searcher
from sim.engine.codes import FIRST_USE, SPACE_BITS, SPACE_MASK, STEP
from sim.engine.compiled.bits import pop
from sim.engine.compiled.jit import inline, kernel
from sim.engine.compiled.streams import below, open_stream
from sim.engine.fish import size_at
from sim.engine.state import Rules, State

_PATIENT_TURNS = 10
_MOST_BORED = 100
_LEAST_NUDGE = SURE // 500


@inline
def _gap(rules: Rules, space: int, other: int) -> int:
    across = abs(rules.column[space] - rules.column[other])
    return abs(rules.row[space] - rules.row[other]) + (min(across, rules.width - across) if rules.wrap else across)


@kernel
def closes_in(rules: Rules, state: State, step: int) -> bool:
    """Whether a step brings its fish nearer to the nearest enemy that it could capture."""
    if step >= FIRST_USE:
        return False
    origin, target = step >> SPACE_BITS, step & SPACE_MASK
    size = size_at(state, origin)
    before = after = rules.spaces
    for word in range(rules.words):
        enemies = state.owned[word, 1 - state.mover]
        for prey in range(len(rules.cost)):
            enemies &= ~(state.sized[word, prey] & rules.spared_by[prey, size])
        while enemies:
            enemy, enemies = pop(word, enemies)
            before, after = min(before, _gap(rules, origin, enemy)), min(after, _gap(rules, target, enemy))
    return after < before


@inline
def openness(value: int) -> int:
    """SURE in an even game, and 0 in a decided one."""
    return max(SURE * SURE - value * value, 0) // SURE


@inline
def set_noise(searcher: Searcher, state: State, best: int) -> None:
    """For one decision. The blur shrinks as the game is decided, so that a winner does not dawdle."""
    boredom = min(max(state.quiet_turns - _PATIENT_TURNS, 0), _MOST_BORED) * searcher.restlessness
    boredom = min(boredom, searcher.pressing)
    searcher.noise_now = (
        (searcher.opening_noise if state.turn <= searcher.opening_turns else searcher.noise + boredom)
        * openness(best)
        // SURE
    )
    searcher.noise_key = np.uint64(below(searcher.stream, 1 << 31))


@kernel
def tie_break(rules: Rules, searcher: Searcher, state: State, action: int) -> int:
    """What a learned bot adds to an action's value. It is the same throughout one decision."""
    if searcher.is_hiding:
        return 0
    open_stream(searcher.noise_stream, searcher.noise_key, action)
    bonus = below(searcher.noise_stream, searcher.noise_now + 1)
    if searcher.approach and state.phase == STEP and closes_in(rules, state, action):
        bonus += searcher.approach
    # On a board of more than a word, enemies can be beyond all that the network sees.
    is_adrift = rules.words > 1 or state.quiet_turns > _PATIENT_TURNS
    if is_adrift and state.phase == STEP and closes_in(rules, state, action):
        bonus += max(searcher.noise_now // 2, _LEAST_NUDGE)
    return bonus
