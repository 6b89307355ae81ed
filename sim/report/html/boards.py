"""Boards and tiles, ready to draw. A space is one unit, and y counts down from the top row."""

from collections.abc import Sequence
from typing import NamedTuple

from sim.config import SPACES, Board, board_rows, parse_layout


class Drawing(NamedTuple):
    width: int
    height: int
    tile_size: int
    features: list[tuple[int, int, str]]  # x, y and kind of each space that is not plain sea


def draw_face(rows: Sequence[str], tile_size: int) -> Drawing:
    kinds = [(x, y, SPACES[symbol]) for y, row in enumerate(rows) for x, symbol in enumerate(row)]
    return Drawing(len(rows[0]), len(rows), tile_size, [space for space in kinds if space[2] != "sea"])


def draw_deal(board: Board, layout: str) -> Drawing:
    return draw_face(board_rows(board, parse_layout(layout)), board.tile_size)
