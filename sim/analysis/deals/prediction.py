"""The best guess of each deal's true score, from its own games and from deals that resemble it."""

import math

import numpy as np

from sim.analysis.columns import Floats
from sim.analysis.deals.spread import Deals, spread_of
from sim.analysis.deals.terms import Terms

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
    noise = deals.game_variance / deals.worth
    weights = 1 / (noise + prior / 2)
    centre = np.average(deals.even_scores, weights=weights)
    leans = deals.even_scores - centre
    from_tiles = _held_out_ridge(terms, leans, weights, penalty=terms.of_deal.shape[1] / (prior / 2))
    # These guesses never saw the deal's own games, so those games can judge them and then add to them.
    fit = (weights * from_tiles * leans).sum() / max((weights * from_tiles**2).sum(), 1e-300)
    from_tiles *= np.clip(fit, 0, _STEEPEST_CORRECTION)
    rest = leans - from_tiles
    unexplained = max(np.average(rest**2 - noise, weights=weights**2), _LEAST_VARIANCE)
    return np.asarray(np.clip(centre + from_tiles + rest * unexplained / (unexplained + noise), 0, 1), dtype=np.float64)


def _held_out_ridge(terms: Terms, leans: Floats, weights: Floats, penalty: float) -> Floats:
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
        effects = lsqr(design[rest], (roots * leans)[rest], damp=math.sqrt(penalty), atol=1e-4, btol=1e-4)[0]
        guesses[~rest] = effects[terms.of_deal[~rest]].sum(axis=1)
    return guesses
