"""A yardstick for `tactician`: the same evaluation, and every line of the turn searched with no short cut."""

import random

import numba

import sim
from sim.bots.builtin import Bot
from sim.bots.search.evaluation import danger, result_value, standing
from sim.bots.search.searcher import Searcher, search_frames
from sim.bots.search.styles import encode_searchers
from sim.config import BUILTIN_BOTS
from sim.engine.actions import ALL_STEPS, list_actions
from sim.engine.codes import DRAW, OVER, SPIN
from sim.engine.game import internals
from sim.engine.play import play
from sim.engine.state import copy_state, copy_terrain

_TACTICIAN = BUILTIN_BOTS["tactician"]


@numba.njit
def _value(rules, searcher, frames, ply, terrain, action):
    parent, frame = frames[ply].state, frames[ply + 1]
    state = frame.state
    copy_state(rules, state, parent)
    if parent.phase == SPIN or rules.is_restless:
        copy_terrain(rules, frame.terrain, terrain)
        terrain = frame.terrain
    play(rules, state, terrain, searcher.log, action)
    if state.phase == OVER:
        return float(result_value(searcher, state, parent.mover, ply + 1))
    if state.turn > parent.turn:
        return float(standing(searcher, state, parent.mover) - danger(rules, searcher, state, terrain, parent.mover))
    best, expected = -float("inf"), 0.0
    for index in range(list_actions(rules, state, terrain, ALL_STEPS, frame.actions[:])):
        value = _value(rules, searcher, frames, ply + 1, terrain, frame.actions[index])
        best = max(best, value)
        if state.phase == DRAW:
            expected += value * state.pile[frame.actions[index]] / state.pile_size
    return expected if state.phase == DRAW else best


def best_actions(game: sim.Game) -> list[str]:
    """Every action of the highest value, to within the rounding of the real search."""
    rules, position, _, code = internals(game)
    searcher, frames = Searcher.new(), search_frames()
    encode_searchers([searcher], _TACTICIAN, game.config, rules, None)
    frames["state"][0] = position.state
    values = {
        action: _value(rules, searcher, frames, 0, position.terrain, code(action)) for action in game.legal_actions()
    }
    highest = max(values.values())
    return [action for action, value in values.items() if value > highest - 1]


class Exhaustive:
    """It places fish and breaks ties as `tactician` does, so that only the search differs."""

    def __init__(self, seed: int) -> None:
        self._tactician, self._dice = Bot(_TACTICIAN, seed), random.Random(seed)

    def choose(self, game: sim.Game) -> str:
        usual = self._tactician.choose(game)
        if game.decision == "set_up" or usual in (best := best_actions(game)):
            return usual
        return self._dice.choice(best)
