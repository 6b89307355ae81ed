"""Where on the board the fish go, and where they are captured."""

from typing import NamedTuple

import numpy as np

from sim.analysis.columns import Array
from sim.config import SEATS, Board
from sim.report.html.boards import Drawing
from sim.report.html.evidence.trace import Trace
from sim.report.html.heat import Shade, rising


class HeatMap(NamedTuple):
    drawing: Drawing
    rows: list[list[Shade]]  # top row first
    key: list[Shade]  # empty if nothing happened anywhere


def visits(trace: Trace, board: Board) -> Array:
    """Steps a game that end on each space, row 1 first."""
    return _per_game(trace, board, trace.equals("decision", "step"))


def captures(trace: Trace, board: Board) -> Array:
    """Steps a game to each space that add to the mover's captures, row 1 first.

    The opponent's count is left out: it may rise in the same action, by a house rule at the start of their turn.
    """
    # A game opens with set-up, so no step is compared with the game before.
    first, second = (np.diff(trace.numbers(f"{seat}_captures"), prepend=0) > 0 for seat in SEATS)
    scored = np.where(trace.equals("seat", "first"), first, second)
    return _per_game(trace, board, trace.equals("decision", "step") & scored)


def heat_map(per_game: Array, board: Board) -> HeatMap:
    most = float(per_game.max())
    digits = 0 if most >= 100 else 1 if most >= 2 else 2 if most >= 0.05 else 3

    def shade(value: float) -> Shade:
        return Shade(f"{value:.{digits}f}", rising(value / most if most else 0))

    rows = [[shade(value) for value in row] for row in per_game[::-1].tolist()]
    return HeatMap(
        Drawing(board.width, board.height, board.tile_size, [], board.wrap), rows, [shade(0), shade(most)] * (most > 0)
    )


def _per_game(trace: Trace, board: Board, chosen: Array) -> Array:
    spaces = trace.numbers("row")[chosen] * board.width + trace.numbers("column")[chosen]
    return np.bincount(spaces, minlength=board.width * board.height).reshape(board.height, board.width) / len(trace)
