"""Getting past the part of a long game that a film leaves out."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from sim.config import Config
from sim.engine.actions import ALL_STEPS, list_actions
from sim.engine.codes import MAX_ACTIONS
from sim.engine.events import Log
from sim.engine.game import Game, IllegalAction, internals
from sim.engine.play import play


def skipped_to(config: Config, layout: str, actions: Iterable[str]) -> Game:
    """The position after the actions, with no history. It is several times quicker than `Game.play`."""
    game = Game(config, layout=layout)
    # No copy shares this position yet, so it may change in place.
    rules, (state, chart), text, _ = internals(game)
    buffer = np.empty(MAX_ACTIONS, np.int64)
    list_legal = partial(list_actions, rules, state, chart)
    play_code = partial(play, rules, state, chart, Log.new())
    known: dict[str, int] = {}
    for action in actions:
        legal = buffer[: list_legal(ALL_STEPS, buffer)].tolist()
        if action not in known:
            known |= {text(code): code for code in legal}
        if known.get(action) not in legal:
            raise IllegalAction(f"{action!r} is not legal in turn {game.turn}.")
        play_code(known[action])
    return game
