"""A learned bot that wants only to keep its fish out of reach, once it is ahead or once it is behind."""

from sim.bots.learning.network import SURE
from sim.bots.thinking.brain import Brain
from sim.bots.thinking.reach import find_reach, strikes
from sim.config.limits import MAX_STEPS
from sim.engine.compiled.bits import count_bits
from sim.engine.compiled.jit import inline, kernel
from sim.engine.compiled.lanes import load, union
from sim.engine.state import Chart, Rules, State

_PERCENT = 100
_ENOUGH_ROOM = 12  # safe spaces


@inline
def take_stance(brain: Brain, state: State) -> None:
    """Whether it hides in this decision, and so how far it searches."""
    lead = state.captures[state.mover] - state.captures[1 - state.mover]
    brain.is_hiding = lead * brain.hides_when > 0
    stance = int(brain.is_hiding)
    brain.horizon, brain.node_budget = brain.horizons[stance], brain.node_budgets[stance]


@kernel
def safety(rules: Rules, brain: Brain, state: State, chart: Chart, judged: int) -> int:
    """A position's worth to the hider, given the network's. It is never above 0, so a draw beats playing on."""
    hider = brain.seat & 1
    hunter, sight = 1 - hider, brain.sight
    steps = rules.steps[hunter]
    farthest = min(2 * steps, MAX_STEPS)
    find_reach(rules, sight, state, chart, hunter, farthest)
    find_reach(rules, sight, state, chart, hider, rules.steps[hider])
    in_reach = near = unsheltered = room = 0
    for word in range(rules.words):
        own = state.owned[word, hider]
        in_reach += count_bits(union(strikes(sight, hunter, word, steps)) & own)
        for more in range(steps + 1, farthest + 1):
            near += count_bits(union(strikes(sight, hunter, word, more)) & own)
        unsheltered += count_bits(own & ~chart.shelter[word])
        hunted = union(load(sight.covers, hunter, word, steps)) & ~chart.shelter[word]
        room += count_bits(union(load(sight.places, hider, word, rules.steps[hider])) & ~hunted)
    cost = brain.fear_of_loss * state.captures[hunter] + brain.fear_of_reach * in_reach
    cost += brain.fear_of_nearness * near // steps + brain.fear_of_open_water * unsheltered
    cost += brain.fear_of_corners * max(_ENOUGH_ROOM - room, 0)
    return max((judged - SURE) * brain.trust // _PERCENT - cost, -brain.victory)
