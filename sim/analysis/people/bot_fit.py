"""Which share of mistakes makes a bot's games most like a sheet's.

A sheet is reduced to the means of a few traits, and a bot to a curve of those means over its shares. The fit is the
nearest point of the curve. How near is near enough comes from mock sheets: the bot's own games, as many as the sheet
has and with the same cells blank. So the interval rests on no assumption about the traits' shapes.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from sim.analysis.columns import Array, Floats
from sim.analysis.stats.estimate import ALPHA, Estimate
from sim.config.bots import MISTAKE_LEVELS

MISFIT_LEVEL = 0.01
_SHARES = np.arange(201) / 200
_CURVE_DEGREE = 4  # in the share's square root, since the first few mistakes change the most
_LEAST_VARIANCE = 0.02  # keeps a trait that the bots hardly ever show from outweighing the rest
_MOCK_SHEETS = 2_000
_MOST_DRAWN = 150  # the mean of more games is drawn from a normal distribution
_DETECTABLE_DISTANCE = 7.85  # squared standard errors at which a test finds a difference four times in five
_CLEARLY_NEARER = 3.84
_LEAST_GAP = 0.1
_USELESS_WIDTH = 0.9  # of an interval: a bot saved on such evidence would mislead


class BotFit(NamedTuple):
    bot: str
    mistakes: Estimate  # from 0 to 1 and without a value, if the sheet can hardly tell shares apart
    distance: float  # at the best share, in squared standard errors
    p_fit: float  # how often the bot's own sheets are as far from its curve
    gap: tuple[float, float] | None = None  # shares inside the interval that are ruled out

    @property
    def fits(self) -> bool:
        return self.p_fit >= MISFIT_LEVEL


class _Block(NamedTuple):
    """The games of one table that have the same cells filled."""

    table: int
    games: int
    scale: Floats  # from traits to uncorrelated standard errors, with 0 for those that are blank
    means: Floats


def bot_fits(people: Sequence[pd.DataFrame], bots: Mapping[str, Sequence[Sequence[pd.DataFrame]]]) -> list[BotFit]:
    """Each bot has, for each of the people's tables, its games at each of MISTAKE_LEVELS."""
    features = {bot: [[_features(games) for games in levels] for levels in tables] for bot, tables in bots.items()}
    blocks = [
        block
        for table, games in enumerate(people)
        for block in _blocks(table, _features(games), [level for each in features.values() for level in each[table]])
    ]
    return [_fit(bot, blocks, tables) for bot, tables in features.items()]


def best_fit(found: Sequence[BotFit]) -> BotFit:
    """The first that fits, unless another is clearly nearer."""
    fitting = [each for each in found if each.fits] or found
    nearest = min(each.distance for each in fitting)
    return next(each for each in fitting if each.distance <= nearest + _CLEARLY_NEARER)


def _features(games: pd.DataFrame) -> Floats:
    """A row a game, with NaN for what is not known."""
    winner, reason = games["winner"].to_numpy(str), games["reason"].to_numpy(str)
    is_told = games["reason"].notna().to_numpy()
    turns, first, second = (games[name].to_numpy(float) for name in ("turns", "first_captures", "second_captures"))
    endings = [np.where(is_told, reason == word, np.nan) for word in ("wipeout", "rule")]
    results = [(winner == "first") + (winner == "draw") / 2, winner == "draw"]
    captures = [np.maximum(first, second), np.minimum(first, second), first - second]
    return np.column_stack([*results, 3 * np.log(turns), *captures, *endings]).astype(float)


def _blocks(table: int, features: Floats, levels: Sequence[Floats]) -> Iterator[_Block]:
    covariance = np.mean([_covariance(level) for level in levels], axis=0) + _LEAST_VARIANCE * np.eye(features.shape[1])
    patterns, pattern_of = np.unique(~np.isnan(features), axis=0, return_inverse=True)
    for number, known in enumerate(patterns):
        own = features[pattern_of.ravel() == number]
        scale = np.zeros((len(known), known.sum()))
        scale[known] = np.linalg.cholesky(len(own) * np.linalg.inv(covariance[np.ix_(known, known)]))
        yield _Block(table, len(own), scale, np.nan_to_num(own.mean(axis=0)))


def _fit(bot: str, blocks: Sequence[_Block], tables: Sequence[Sequence[Floats]]) -> BotFit:
    curves, rng = [_curve(levels) for levels in tables], np.random.default_rng(0)
    curve = np.hstack([curves[block.table] @ block.scale for block in blocks])
    seen = _distances(np.hstack([block.means @ block.scale for block in blocks])[None], curve)[0]
    best, games = int(seen.argmin()), sum(block.games for block in blocks)
    limits, misfits = [], []
    for level, share in enumerate(MISTAKE_LEVELS):
        mock = _distances(_mock_sheets(blocks, [levels[level] for levels in tables], rng), curve)
        nearest = mock.min(axis=1)
        limits.append(np.quantile(mock[:, np.abs(_SHARES - share).argmin()] - nearest, 1 - ALPHA, method="higher"))
        misfits.append(np.mean(nearest >= seen[best] - 1e-9))
    kept = _SHARES[seen - seen[best] <= np.interp(_SHARES, MISTAKE_LEVELS, limits) + 1e-9]
    low, high = (round(float(end), 3) for end in (kept[0] - _SHARES[1], kept[-1] + _SHARES[1]))
    mistakes = Estimate(_lowest_near_minimum(seen, kept), low, high, games).clipped(0, 1)
    # The curve is itself a little noisy, which a large sheet must not take for a slope.
    noise = max(block.games / len(tables[block.table][0]) for block in blocks)
    if _distances(curve[::5], curve).max() < _DETECTABLE_DISTANCE * (1 + noise) or high - low >= _USELESS_WIDTH:
        mistakes = Estimate(math.nan, 0, 1, games)
    above = int(np.searchsorted(MISTAKE_LEVELS, _SHARES[best]))
    p_fit = float(max(misfits[max(above - 1, 0) : above + 1]))
    gaps = [(float(low), float(high)) for low, high in pairwise(kept) if high - low >= _LEAST_GAP]
    return BotFit(bot, mistakes, float(seen[best]), p_fit, gaps[0] if gaps and not math.isnan(mistakes.value) else None)


def _lowest_near_minimum(distances: Floats, kept: Floats) -> float:
    """Games are long both with few mistakes and with many. Of two such fits that are about as near, take the lower."""
    padded = np.pad(distances, 1, constant_values=np.inf)
    is_dip = (distances <= padded[:-2]) & (distances <= padded[2:]) & np.isin(_SHARES, kept)
    return float(_SHARES[is_dip & (distances <= distances.min() + _CLEARLY_NEARER / 2)][0])


def _curve(levels: Sequence[Floats]) -> Floats:
    means = [level.mean(axis=0) for level in levels]
    terms = np.polynomial.polynomial.polyfit(np.sqrt(MISTAKE_LEVELS), means, _CURVE_DEGREE)
    return np.asarray(np.polynomial.polynomial.polyval(np.sqrt(_SHARES), terms).T, dtype=np.float64)


def _mock_sheets(blocks: Sequence[_Block], tables: Sequence[Floats], rng: np.random.Generator) -> Floats:
    """Each is also shifted by as much as the bot's games may be off its true means."""
    shifts = [_normal_noise(games, len(games), rng) for games in tables]
    parts = []
    for block in blocks:
        games = tables[block.table]
        if block.games > _MOST_DRAWN:
            means = games.mean(axis=0) + _normal_noise(games, block.games, rng)
        else:
            means = games[rng.integers(len(games), size=(block.games, _MOCK_SHEETS))].mean(axis=0)
        parts.append((means + shifts[block.table]) @ block.scale)
    return np.hstack(parts)


def _normal_noise(games: Floats, count: int, rng: np.random.Generator) -> Floats:
    """The errors of means of `count` such games. A few games do not show that a trait never varies."""
    covariance = (_covariance(games) + np.eye(games.shape[1]) / len(games)) / count
    return rng.multivariate_normal(np.zeros(games.shape[1]), covariance, _MOCK_SHEETS, method="cholesky")


def _covariance(games: Floats) -> Floats:
    return np.asarray(np.cov(games, rowvar=False, ddof=0), dtype=np.float64)


def _distances(points: Array, curve: Floats) -> Floats:
    """Squared, from each point to each share."""
    return np.asarray((points**2).sum(axis=1)[:, None] - 2 * points @ curve.T + (curve**2).sum(axis=1))
