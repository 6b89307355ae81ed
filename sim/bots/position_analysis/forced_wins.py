"""Proofs that a seat can win, or capture, whatever its opponent does and whatever is drawn."""

from sim.bots.search.alpha_beta import GO_ON, open_search, search_on, try_action
from sim.bots.search.searcher import MAX_PLIES, Searcher, search_frames
from sim.config import SEATS
from sim.engine.actions import ALL_STEPS, list_actions
from sim.engine.compiled.jit import entry, plain
from sim.engine.compiled.records import Array
from sim.engine.game import Game, internals
from sim.engine.state import Rules, State, Terrain

_FIRST_PLY = plain(1)
_PROVEN = 1 << 30  # so large that an average over draws reaches it only if every draw does


@entry
def _reaches(
    rules: Rules, searcher: Searcher, frames: Array, state: State, terrain: Terrain, horizon: int, needed: int
) -> bool:
    """Whether some action of the mover's is worth `needed` or more."""
    root = frames[0]
    open_search(rules, searcher, root, state)
    for index in range(list_actions(rules, state, terrain, ALL_STEPS, root.actions[:])):
        value = try_action(
            rules, searcher, root.state, frames[1], terrain, root.actions[index], MAX_PLIES, horizon, needed - 1
        )
        if value == GO_ON:
            value = search_on(rules, searcher, frames, _FIRST_PLY, terrain, horizon, needed - 1, needed)
        if value >= needed:
            return True
    return False


def can_force(game: Game, seat: str, last_turn: int, nodes: int, capture_will_do: bool) -> bool:
    """Whether the seat can surely win by the end of `last_turn`, or else add to its captures if that will do.

    The game must wait for a player. True is a proof, and False is not: the search gives up after `nodes` positions,
    and follows no line past the end of a turn in which a token is drawn.
    """
    rules, position, _, _ = internals(game)
    searcher = Searcher.new()
    searcher.is_bounded = searcher.plans_uses = True
    searcher.draws_searched, searcher.victory, searcher.nodes_left = 1, _PROVEN, nodes
    if capture_will_do:
        searcher.captures[SEATS.index(seat), game.captures[seat] + 1 :] = _PROVEN
    if seat == game.mover:
        return _reaches(rules, searcher, search_frames(), *position, last_turn + 1, _PROVEN)
    return not _reaches(rules, searcher, search_frames(), *position, last_turn + 1, 1 - _PROVEN)
