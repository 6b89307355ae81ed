"""The best guess of each deal's true score, from its own games and from deals that resemble it."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sim.analysis.columns import Array, Floats
from sim.analysis.deals.spread import Deals, spread_of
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


_FOLDS = 5
_SEED = 2017
_SPREAD_IF_UNKNOWN = 0.05
_LEAST_VARIANCE = 1e-5  # so that a deal's own games still break ties when there seems to be no spread
_STEEPEST_CORRECTION = 1.5


def predict(deals: Deals, terms: Terms) -> Floats:
    count = len(deals.layouts)
    if count < 2:
        return deals.scores
    sd = spread_of(deals).sd
    # Above the estimate, since tile effects can show even where the overall spread does not.
    prior = max(_SPREAD_IF_UNKNOWN if math.isnan(sd.value) else (sd.value + sd.high) / 2, _LEAST_VARIANCE) ** 2
    noise = deals.game_variance / deals.effective_games
    weights = 1 / (noise + prior / 2)
    centre = np.average(deals.even_scores, weights=weights)
    deviations = deals.even_scores - centre
    from_tiles = _held_out_ridge(terms, deviations, weights, penalty=terms.of_deal.shape[1] / (prior / 2))
    # These guesses never saw the deal's own games, so those games can judge them and then add to them.
    fit = (weights * from_tiles * deviations).sum() / max((weights * from_tiles**2).sum(), 1e-300)
    from_tiles *= np.clip(fit, 0, _STEEPEST_CORRECTION)
    rest = deviations - from_tiles
    unexplained = max(np.average(rest**2 - noise, weights=weights**2), _LEAST_VARIANCE)
    return np.asarray(np.clip(centre + from_tiles + rest * unexplained / (unexplained + noise), 0, 1), dtype=np.float64)


def _held_out_ridge(terms: Terms, deviations: Floats, weights: Floats, penalty: float) -> Floats:
    from scipy import sparse  # slow to import, and only this needs it
    from scipy.sparse.linalg import lsqr

    count, width = terms.of_deal.shape
    roots = np.sqrt(weights)
    design = sparse.csr_array(
        (np.repeat(roots, width), terms.of_deal.ravel(), np.arange(count + 1) * width), shape=(count, len(terms.table))
    )
    folds = np.random.default_rng(_SEED).permutation(count) % _FOLDS
    guesses = np.zeros(count)
    for fold in range(min(_FOLDS, count)):
        rest = folds != fold
        effects = lsqr(design[rest], (roots * deviations)[rest], damp=math.sqrt(penalty), atol=1e-4, btol=1e-4)[0]
        guesses[~rest] = effects[terms.of_deal[~rest]].sum(axis=1)
    return guesses
