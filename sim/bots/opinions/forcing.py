"""Proofs that a seat can win, or capture, whatever its opponent does and whatever is drawn."""

from sim.bots.thinking.brain import MAX_PLIES, Brain, search_frames
from sim.bots.thinking.search import GO_ON, glance, open_search, search_on
from sim.config import SEATS
from sim.engine.actions import ALL_STEPS, list_actions
from sim.engine.compiled.jit import entry, plain
from sim.engine.compiled.records import Array
from sim.engine.game import Game, internals
from sim.engine.state import Chart, Rules, State

_FIRST_PLY = plain(1)
_PROVEN = 1 << 30  # so large that an average over draws reaches it only if every draw does


@entry
def _reaches(rules: Rules, brain: Brain, frames: Array, state: State, chart: Chart, horizon: int, needed: int) -> bool:
    """Whether some action of the mover's is worth `needed` or more."""
    root = frames[0]
    open_search(rules, brain, root, state)
    for index in range(list_actions(rules, state, chart, ALL_STEPS, root.actions[:])):
        value = glance(rules, brain, root.state, frames[1], chart, root.actions[index], MAX_PLIES, horizon, needed - 1)
        if value == GO_ON:
            value = search_on(rules, brain, frames, _FIRST_PLY, chart, horizon, needed - 1, needed)
        if value >= needed:
            return True
    return False


def can_force(game: Game, seat: str, last_turn: int, nodes: int, capture_will_do: bool) -> bool:
    """Whether the seat can surely win by the end of `last_turn`, or else add to its captures if that will do.

    The game must wait for a player. True is a proof, and False is not: the search gives up after `nodes` positions,
    and follows no line past the end of a turn in which a token is drawn.
    """
    rules, position, _, _ = internals(game)
    brain = Brain.new()
    brain.is_bounded = brain.plans_uses = True
    brain.draws_searched, brain.victory, brain.nodes_left = 1, _PROVEN, nodes
    if capture_will_do:
        brain.captures[SEATS.index(seat), game.captures[seat] + 1 :] = _PROVEN
    if seat == game.mover:
        return _reaches(rules, brain, search_frames(), *position, last_turn + 1, _PROVEN)
    return not _reaches(rules, brain, search_frames(), *position, last_turn + 1, 1 - _PROVEN)
