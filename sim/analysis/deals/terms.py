"""Which tile lies where in each deal: the terms that deals have in common."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sim.analysis.columns import Array
from sim.config import parse_layout

_ANY_TURN = 4  # after the four quarter turns


@dataclass(frozen=True, eq=False)
class Terms:
    table: pd.DataFrame  # a row for each term: tile, row, column, degrees (blank for any turn)
    of_deal: Array  # a row for each deal: the positions in `table` of its terms, two for each place
    repeats: Array  # which terms say no more than their "any turn" term, as the tile lay only one way there


def terms_of(layouts: list[str]) -> Terms:
    shape = parse_layout(layouts[0])
    columns, places = len(shape[0]), len(shape) * len(shape[0])
    # Parsing each distinct word once, not each layout, is what keeps large boards quick.
    words: dict[str, int] = {}
    dealt = np.empty((len(layouts), places), dtype=np.int64)
    for row, layout in zip(dealt, layouts, strict=True):
        codes = [words.setdefault(word, len(words)) for word in layout.replace("/", " ").split()]
        if len(codes) != places:
            raise ValueError(f"The deals {layouts[0]!r} and {layout!r} are not of the same board.")
        row[:] = codes
    placed = [parse_layout(word)[0][0] for word in words]
    tiles, tile_of_word = np.unique([entry.tile for entry in placed], return_inverse=True)
    turn_of_word = np.array([entry.degrees // 90 for entry in placed])
    spots = (tile_of_word[dealt] * places + np.arange(places)) * (_ANY_TURN + 1)
    keys = np.hstack([spots + _ANY_TURN, spots + turn_of_word[dealt]])
    present = np.bincount(keys.ravel()) > 0
    spot, turn = np.divmod(np.flatnonzero(present), _ANY_TURN + 1)
    table = pd.DataFrame(
        {
            "tile": tiles[spot // places],
            "row": spot % places // columns,
            "column": spot % columns,
            "degrees": pd.Series(90 * turn, dtype="Int64").mask(turn == _ANY_TURN),
        }
    )
    return Terms(table, (present.cumsum() - 1)[keys], (turn != _ANY_TURN) & (np.bincount(spot)[spot] == 2))
