"""What a learned bot makes of a position, and of each action in it."""

from collections.abc import Sequence

import numpy as np

from sim.bots.network.inference import SURE, network_value
from sim.bots.network.weights import MEMBERS, Ensemble
from sim.bots.search.alpha_beta import INFINITY, action_value, open_search
from sim.bots.search.searcher import MAX_PLIES, Searcher, search_frames
from sim.bots.search.styles import encode_searchers
from sim.config import BUILTIN_BOTS, SEATS, Config
from sim.engine.codes import FIRST, SET_UP
from sim.engine.compiled.jit import entry
from sim.engine.compiled.records import Array
from sim.engine.game import Game, internals
from sim.engine.state import Rules, State, Terrain

_TURNS_SEARCHED = 2
_NODES_AN_ACTION = 20_000


@entry
def _summed_value(rules: Rules, members: Array, state: State, terrain: Terrain) -> int:
    value = 0
    for member in members:
        value += network_value(rules, member.network, member.reach, state, terrain)
    return value


@entry
def _searched_value(
    rules: Rules, searcher: Searcher, frames: Array, state: State, terrain: Terrain, action: int
) -> int:
    open_search(rules, searcher, frames[0], state)
    searcher.nodes_left = _NODES_AN_ACTION
    steps, horizon = (searcher.placements, 1) if state.phase == SET_UP else (MAX_PLIES, state.turn + _TURNS_SEARCHED)
    return action_value(rules, searcher, frames, terrain, action, steps, horizon, -INFINITY)


def _chance(value: float) -> float:
    return min(max((value / SURE + 1) / 2, 0), 1)


class ActionValues:
    """The average opinion of all the members, for games of one config. A draw counts as half a win."""

    def __init__(self, ensemble: Ensemble, config: Config) -> None:
        self._members = Searcher.many(MEMBERS)
        encode_searchers(list(self._members), BUILTIN_BOTS["master"], config, internals(Game(config)).rules, ensemble)

    def first_chance(self, game: Game) -> float:
        """The first player's chance to win, at a glance."""
        if game.outcome:
            return dict(zip(SEATS, (1.0, 0.0), strict=True)).get(game.outcome.winner, 0.5)
        rules, position, _, _ = internals(game)
        chance = _chance(_summed_value(rules, self._members, *position) / MEMBERS)
        return chance if game.mover == SEATS[FIRST] else 1 - chance

    def action_chances(self, game: Game, members: int = MEMBERS) -> dict[str, float]:
        """The mover's chance after each legal action, by `master`'s search through the opponent's reply."""
        rules, position, _, code = internals(game)
        frames, judges = search_frames(), self._members[:members]
        return {
            action: _chance(
                float(np.mean([_searched_value(rules, one, frames, *position, code(action)) for one in judges]))
            )
            for action in game.legal_actions()
        }


def chances_along(ensemble: Ensemble, config: Config, layout: str, actions: Sequence[str]) -> list[float]:
    """The first player's chance after each action of a game."""
    action_values, game, chances = ActionValues(ensemble, config), Game(config, layout=layout), []
    for action in actions:
        game.play(action)
        chances.append(action_values.first_chance(game))
    return chances
