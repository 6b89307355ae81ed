"""How much the deals differ once the luck of single games is taken out, and how two such spreads compare."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from sim.analysis.columns import Array, Columns, Floats
from sim.analysis.deals.member_effects import MemberEffects, member_effects
from sim.analysis.metrics import HEADLINE, METRICS
from sim.analysis.repeats import repeated_deals
from sim.analysis.stats.estimate import ALPHA, BLANK, Estimate
from sim.analysis.stats.members import seating_of

_WIDEST_SPREAD = 0.5  # half of the deals always won, half always lost
_ONE_UPSET = 0.5  # what a win and a loss on the same deal add to the sum of squares


@dataclass(frozen=True, eq=False)
class Deals:
    """For each deal in order of first appearance: its games, first's points, and the sum of their squares."""

    layouts: list[str]
    games: Array
    points: Floats
    squares: Floats
    repeated: Array  # whether its games are copies of a few
    member_effects: MemberEffects | None  # of a club's members

    @property
    def are_repeats(self) -> bool:
        return bool(2 * np.count_nonzero(self.repeated) > len(self.layouts))

    @property
    def effective_games(self) -> Floats:
        """How many independent games each deal's are worth: fewer, when members lean differently on single deals."""
        if self.member_effects is None:
            return np.asarray(self.games, dtype=np.float64)
        variances = np.maximum(self.member_effects.variances(self.games), self.game_variance / self.games)
        return np.asarray(self.game_variance / variances, dtype=np.float64)

    @property
    def even_scores(self) -> Floats:
        """The scores as if every member had played every deal equally often."""
        return self.scores if self.member_effects is None else self.scores - self.member_effects.unevenness

    @property
    def scores(self) -> Floats:
        return np.asarray(self.points / self.games, dtype=np.float64)

    @property
    def mean(self) -> float:
        return float(self.points.sum() / self.games.sum())

    @property
    def game_variance(self) -> float:
        """Between games on one deal; between all games if no deal was played twice."""
        repeats = int(self.games.sum()) - len(self.layouts)
        if not repeats:
            return max(float(self.squares.sum() - self.mean * self.points.sum()), _ONE_UPSET) / len(self.layouts)
        return max(float((self.squares - self.points * self.scores).sum()), _ONE_UPSET) / repeats


@dataclass(frozen=True)
class Spread:
    sd: Estimate  # of the true first_score between deals; its `n` is the number of deals
    share: Estimate  # of the variance of a game's result that comes from the deal
    p: float  # against all deals being alike


def tally(games: pd.DataFrame) -> Deals:
    columns = Columns(games)
    codes, layouts = columns.labels("layout")
    seen = pd.unique(codes)
    points = METRICS[HEADLINE].values(columns)
    counts, totals, squares = (np.bincount(codes, weights)[seen] for weights in (None, points, points * points))
    places = np.zeros(len(layouts), dtype=np.intp)
    places[seen] = np.arange(len(seen))
    deal, seating = places[codes], seating_of(columns)
    return Deals(
        [layouts[code] for code in seen.tolist()],
        counts,
        totals.astype(float),
        squares.astype(float),
        repeated_deals(columns, deal, counts),
        None if seating is None else member_effects(seating, deal, points, counts),
    )


def spread_of(deals: Deals, every_deal: bool = False) -> Spread:
    """One-way analysis of variance. The interval inverts the F test, by a two-moment fit of its distribution."""
    count, games = len(deals.layouts), float(deals.games.sum())
    if count == 1:
        return Spread(Estimate(0.0, 0.0, 0.0, 1), Estimate(0.0, 0.0, 0.0, 1), 1.0)
    if games == count or deals.are_repeats:
        return Spread(BLANK, BLANK, math.nan)
    between, noise, effective_games, scores = count - 1, deals.game_variance, deals.effective_games, deals.even_scores
    within = (
        games - count if deals.member_effects is None else min(games - count, deals.member_effects.degrees(deals.games))
    )
    games = float(effective_games.sum())
    ratio = (
        float((effective_games * (scores - np.average(scores, weights=effective_games)) ** 2).sum()) / between / noise
    )
    # With variance ratio r between deals, the between sum of squares has mean `between + r * scale` noise units,
    # and gains `2 * r**2 * lottery` in variance from which deals happened to be drawn.
    shares = effective_games / games
    scale = games if every_deal else games * (1 - float((shares**2).sum()))
    sampling = (
        0.0 if every_deal else games**2 * float((shares**2).sum() - 2 * (shares**3).sum() + (shares**2).sum() ** 2)
    )

    def chance_above(seen: float, share: float) -> float:
        variance_ratio = share / (1 - share)
        mean = between + variance_ratio * scale
        degrees = mean**2 / (between + 2 * variance_ratio * scale + variance_ratio**2 * sampling)
        return float(special.fdtrc(degrees, within, seen * between / mean))

    excess = max(ratio - 1, 0) * between / scale
    value = excess / (1 + excess)
    low = _share_where(lambda share: chance_above(ratio, share) >= ALPHA / 2)
    # Deals that look more alike than luck allows are a fluke, and must not shrink the interval to nothing.
    high = _share_where(lambda share: chance_above(max(ratio, 1), share) >= 1 - ALPHA / 2)
    sds = [min(math.sqrt(noise * share / (1 - share)), _WIDEST_SPREAD) for share in (value, low, high)]
    return Spread(
        sd=Estimate(sds[0], sds[1], sds[2], count).clipped(0, _WIDEST_SPREAD),
        share=Estimate(value, low, high, count).clipped(0, 1),
        p=chance_above(ratio, 0),
    )


def _share_where(reached: Callable[[float], bool]) -> float:
    below, above = 0.0, 1.0
    for _ in range(45):
        middle = (below + above) / 2
        below, above = (below, middle) if reached(middle) else (middle, above)
    return below


def spread_difference(spread: Estimate, baseline: Estimate) -> tuple[Estimate, float]:
    """With its p-value. The two count as unrelated, which errs on the wide side where they met the same deals."""
    found = spread.minus(baseline)
    return found, found.p_against_zero


def spread_ratio(spread: Estimate, baseline: Estimate) -> Estimate:
    """The ends are the ratios at which that interval for `spread - ratio * baseline` just reaches 0."""
    ours, theirs = spread.value, baseline.value

    def end(our_end: float, their_end: float, side: int) -> float:
        square, rest = their_end * (2 * theirs - their_end), our_end * (2 * ours - our_end)
        root = math.sqrt(max((ours * theirs) ** 2 - square * rest, 0))
        if side < 0:  # in this form, `square` may be 0
            return rest / (ours * theirs + root) if rest > 0 else 0.0
        return (ours * theirs + root) / square if square > 0 else math.inf

    low, high = end(spread.low, baseline.high, -1), end(spread.high, baseline.low, 1)
    return Estimate(ours / theirs, low, high, min(spread.n, baseline.n))
