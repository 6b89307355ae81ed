"""The deal that leaves a home row the least sea."""

from functools import lru_cache
from typing import NamedTuple

from sim.config.board import turned
from sim.config.model import Board, Face, Placed


class WorstDeal(NamedTuple):
    sea: int
    layout: tuple[tuple[Placed, ...], ...]


@lru_cache(maxsize=64)
def worst_deal(board: Board, seat: str) -> WorstDeal:
    """Exact without trying deals: each tile on the row adds its own sea, so the poorest tiles make the poorest row."""
    edge = -1 if seat == "first" else 0
    columns, rows = len(board.layout[0]), len(board.layout)
    entries = [_poorest_turn(board, placed, edge) for placed in board.pool]
    if board.shuffle:
        entries.sort(key=lambda entry: entry[0])
        home, others = entries[:columns], entries[columns : columns * rows]
        entries = others + home if seat == "first" else home + others
    grid = [entries[start : start + columns] for start in range(0, columns * rows, columns)]
    return WorstDeal(sum(sea for sea, _ in grid[edge]), tuple(tuple(placed for _, placed in row) for row in grid))


def _poorest_turn(board: Board, placed: Placed, edge: int) -> tuple[int, Placed]:
    turns = (0, 90, 180, 270) if board.rotate else (placed.degrees,)
    return min((_sea(board.tiles[placed.tile], degrees, edge), Placed(placed.tile, degrees)) for degrees in turns)


@lru_cache(maxsize=1024)
def _sea(face: Face, degrees: int, edge: int) -> int:
    return turned(face, degrees)[edge].count(".")
