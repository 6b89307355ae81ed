"""How the deal of the tiles bears on the result. Games must be independent, but for the club members who play them.

`every_deal` says that the games cover all the deals that can occur, about equally often. Otherwise the deals count as
a sample, and the intervals allow for those that were not drawn.
"""

import numpy as np
import pandas as pd
from scipy import special

from sim.analysis.columns import Floats
from sim.analysis.deals.prediction import predict, terms_of
from sim.analysis.deals.spread import Deals, Spread, spread_of, tally
from sim.analysis.metrics import HEADLINE
from sim.analysis.significance import holm
from sim.analysis.stats.estimate import Z
from sim.analysis.stats.intervals import score_bounds

__all__ = ["Spread", "deal_scores", "predicted_scores", "spread", "tile_effects"]


def deal_scores(games: pd.DataFrame) -> pd.DataFrame:
    deals = tally(games)
    low, high = score_bounds(deals.points, deals.squares, deals.games)
    if deals.member_effects is not None:
        extra, scores = deals.member_effects.reaches(), deals.scores
        low = np.maximum(scores - np.hypot(scores - low, extra), 0)
        high = np.minimum(scores + np.hypot(high - scores, extra), 1)
    low, high = np.where(deals.repeated, np.nan, (low, high))
    return pd.DataFrame({"layout": deals.layouts, HEADLINE: deals.scores, "low": low, "high": high, "n": deals.games})


def spread(games: pd.DataFrame, every_deal: bool = False) -> Spread:
    return spread_of(tally(games), every_deal)


def tile_effects(games: pd.DataFrame, every_deal: bool = False) -> pd.DataFrame:
    """For each tile, place and turn: first_score in the deals that have it, minus first_score in all deals.

    Left out are a tile that is in the same place in every deal, and the turn of one that lay only one way there.
    """
    deals = _some_deals(games)
    terms = terms_of(deals.layouts)

    def by_term(per_deal: Floats) -> Floats:
        totals = np.bincount(terms.of_deal.ravel(), np.repeat(per_deal, terms.of_deal.shape[1]))
        return np.asarray(totals, dtype=np.float64)

    n = by_term(deals.games).astype(np.int64)
    kept = (n < deals.games.sum()) & ~terms.repeats
    between_deals = 0.0 if every_deal else np.nan_to_num(spread_of(deals).sd.value) ** 2
    weights = 1 / (between_deals + deals.game_variance / deals.games)
    overall = float(np.average(deals.even_scores, weights=weights))
    weight = by_term(weights)[kept]
    scores = by_term(weights * deals.even_scores)[kept] / weight
    effect = scores - overall
    error = np.sqrt(1 / weight - 1 / weights.sum()) * _skew_allowance(scores, overall)
    if deals.member_effects is not None:
        totals = np.column_stack([by_term(member)[kept] for member in deals.member_effects.totals.T])
        contrast, any_turn = (
            by_term(deals.member_effects.contrast)[kept],
            terms.table["degrees"].isna().to_numpy()[kept],
        )
        for alike in (any_turn, ~any_turn):
            error[alike] = np.hypot(error[alike], deals.member_effects.tile_errors(totals[alike], contrast[alike]))
    if deals.are_repeats:
        error[:] = np.nan
    table: pd.DataFrame = (
        terms.table[kept]
        .reset_index(drop=True)
        .assign(
            effect=effect,
            low=np.maximum(effect - Z * error, -overall),
            high=np.minimum(effect + Z * error, 1 - overall),
            p_adjusted=holm(2 * special.ndtr(-np.abs(effect) / error)),
            n=n[kept],
        )
    )
    return table


def predicted_scores(games: pd.DataFrame) -> pd.Series:
    """Each deal's first_score, shrunk towards what its tiles suggest. For shortlisting, not for showing."""
    deals = _some_deals(games)
    return pd.Series(predict(deals, terms_of(deals.layouts)), pd.Index(deals.layouts, name="layout"), name=HEADLINE)


def _some_deals(games: pd.DataFrame) -> Deals:
    deals = tally(games)
    if not deals.layouts:
        raise ValueError("The table has no games.")
    return deals


def _skew_allowance(scores: Floats, overall: float) -> Floats:
    """Widens the error to a likelihood ratio's. In a lopsided game, upsets run longer than a bell curve says."""
    scores, overall = scores.clip(0, 1), min(max(overall, 1e-9), 1 - 1e-9)
    exact = special.rel_entr(scores, overall) + special.rel_entr(1 - scores, 1 - overall)
    normal = (scores - overall) ** 2 / (2 * overall * (1 - overall))
    return np.asarray(np.sqrt(np.maximum(normal / np.maximum(exact, 1e-12), 1)), dtype=np.float64)
