"""Getting past the part of a long game that a film leaves out."""

from collections.abc import Callable, Iterable
from functools import partial
from types import SimpleNamespace
from typing import Any

import numba
import numpy as np

from sim.config import Config
from sim.engine.actions import ALL_STEPS, list_actions
from sim.engine.codes import MAX_ACTIONS
from sim.engine.events import Log
from sim.engine.game import Game, IllegalAction, internals
from sim.engine.play import play


def skipped_to(config: Config, layout: str, actions: Iterable[str]) -> Game:
    """The position after the actions, with no history. It is many times quicker than `Game.play`."""
    game = Game(config, layout=layout)
    # No copy shares this position yet, so it may change in place.
    rules, (state, chart), text, _ = internals(game)
    buffer = np.empty(MAX_ACTIONS, np.int64)
    list_legal = _bound(list_actions, (rules, state, chart), (ALL_STEPS, buffer))
    play_code = _bound(play, (rules, state, chart, Log.new()), (0,))
    known: dict[str, int] = {}
    for action in actions:
        legal = buffer[: list_legal(ALL_STEPS, buffer)].tolist()
        if action not in known:
            known |= {text(code): code for code in legal}
        if known.get(action) not in legal:
            raise IllegalAction(f"{action!r} is not legal in turn {game.turn}.")
        play_code(known[action])
    return game


def _bound(kernel: Any, records: tuple[Any, ...], examples: tuple[Any, ...]) -> Callable[..., Any]:
    """The kernel with its records filled in, since Numba asks for their `data` on each call and NumPy is slow at it."""
    compiled = kernel.compile(tuple(map(numba.typeof, records + examples)))
    return partial(compiled, *(SimpleNamespace(data=record.data, record=record) for record in records))
