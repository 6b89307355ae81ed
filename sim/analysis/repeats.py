"""Games that are copies of each other. However many there are, they show no more than the few that they copy."""

from typing import Any

import numpy as np

from sim.analysis.columns import Array, BlankCells, Columns, MissingColumn

ENOUGH_DISTINCT = 1_000  # so many different games are a sample in their own right, however often each comes
_ENOUGH_DISTINCT_ROWS = 30  # different short games can have equal rows, so rows must repeat far more
_FIRST_CHECKED = 2 * ENOUGH_DISTINCT
_ROW = ("turns", "actions", "first_captures", "second_captures", "steps", "step_options")
_MIXER = np.int64(1_000_003)


def distinct_if_repeated(games: Columns) -> int | None:
    """How many different games there are, if the table is mostly copies of them."""
    if len(games) > _FIRST_CHECKED and _distinct(games.first(_FIRST_CHECKED))[0] >= ENOUGH_DISTINCT:
        return None
    count, is_sure = _distinct(games)
    return count if _are_copies(len(games), count, is_sure) else None


def repeated_deals(games: Columns, deal: Array, counts: Array) -> Array:
    """For each deal, whether its games are mostly copies. `deal` is each game's place in `counts`."""
    keys, is_sure = _keys(games)
    if keys is None:
        return np.zeros(len(counts), dtype=bool)
    _, examples = np.unique(keys * _MIXER + deal, return_index=True)
    distinct = np.bincount(deal[examples], minlength=len(counts))
    return np.asarray(_are_copies(counts, distinct, is_sure | (distinct == 1)))


def _are_copies(games: Any, distinct: Any, is_sure: Any) -> Any:
    few = distinct < np.where(is_sure, ENOUGH_DISTINCT, _ENOUGH_DISTINCT_ROWS)
    return few & (games >= 2 * distinct) & (games > 0)


def _distinct(games: Columns) -> tuple[int, bool]:
    """The number of different games, and whether those that look alike surely are."""
    keys, is_sure = _keys(games)
    if keys is None:
        return len(games), True
    count = _count(keys)
    return count, is_sure or count == _count(games.labels("layout")[0])  # chance does not give one row for each deal


def _count(values: Array) -> int:
    return int(np.count_nonzero(np.diff(np.sort(values)))) + bool(len(values))


def _keys(games: Columns) -> tuple[Array | None, bool]:
    """A number that copies of a game share, and whether it comes from the actions and not just from the row."""
    try:
        return games.numbers("fingerprint").astype(np.int64), True
    except (MissingColumn, BlankCells):
        pass
    try:
        keys = games.labels("layout")[0].astype(np.int64)
        for column in (games.labels("winner")[0], *map(games.numbers, _ROW)):
            keys = keys * _MIXER + column.astype(np.int64)
    except (MissingColumn, BlankCells):
        return None, False
    return keys, False
