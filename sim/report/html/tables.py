"""Which rows of a table are shown, and how they sort."""

import math
import sys

from sim.report.document import Cell, Table

_MARKED_ROWS_PER_ROW = 10


def shown_rows(table: Table, room: int) -> list[int]:
    """The first rows and the marked ones."""
    return sorted({*range(min(len(table.rows), room)), *table.marked[: room * _MARKED_ROWS_PER_ROW]})


def sort_key(cell: Cell) -> str:
    """A number that JavaScript can read, or nothing for a blank."""
    return "" if math.isnan(cell.order) else f"{max(-sys.float_info.max, min(cell.order, sys.float_info.max)):.12g}"
