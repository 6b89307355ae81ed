"""95% intervals for shares, scores and means, and the made-up games that keep them from collapsing."""

import math
from typing import Any

import numpy as np
from scipy import special

from sim.analysis.columns import Floats
from sim.analysis.metrics import Metric
from sim.analysis.stats.estimate import ALPHA, BLANK, Estimate, Z, without_interval

PSEUDO_GAMES = Z * Z  # as many as a Wilson interval allows for when it has seen none
ENOUGH_GAMES = 30  # once this many games carry the variance, it can be trusted as it is


def wilson(successes: int, n: int) -> Estimate:
    """SciPy's gives the same ends, but takes a millisecond for each, and `scipy.stats` most of a second to import."""
    successes, n = int(successes), int(n)
    if not 0 <= successes <= n:
        raise ValueError(f"There cannot be {successes} successes in {n} games.")
    if not n:
        return BLANK
    centre = (successes + Z * Z / 2) / (n + Z * Z)
    reach = Z * math.sqrt(successes * (n - successes) / n + Z * Z / 4) / (n + Z * Z)
    return Estimate(successes / n, centre - reach, centre + reach, n).clipped(0, 1)


def score_bounds(total: Any, squares: Any, n: Any) -> tuple[Any, Any]:
    """Agresti and Coull's interval carried over to scores between 0 and 1, for numbers or arrays alike."""
    padded = n + PSEUDO_GAMES
    centre = (total + PSEUDO_GAMES / 2) / padded
    reach = Z * np.sqrt(((squares + PSEUDO_GAMES / 2) / padded - centre**2) / padded)
    return np.maximum(centre - reach, 0), np.minimum(centre + reach, 1)


def score_interval(total: float, squares: float, n: int) -> Estimate:
    if not n:
        return BLANK
    low, high = score_bounds(total, squares, n)
    return Estimate(total / n, low, high, n).clipped(0, 1)


def standard_error(influence: Floats, n: float, pseudo_part: float) -> float:
    """From each game's part of the error. Overwrites `influence`.

    When few games carry the variance, more like them may have been missed. Made-up games that each have the part
    `pseudo_part` stand in for those, and fade out as real ones turn up.
    """
    squares = np.square(influence, out=influence)
    variance = float(squares.sum())
    beyond_rounding = variance > 1e-12 * pseudo_part**2
    carriers = variance**2 / float(np.einsum("i,i->", squares, squares)) if beyond_rounding else 0.0
    return math.sqrt((variance + pseudo_games(carriers) * pseudo_part**2) * n / (n - 1))


def pseudo_games(real_games: float) -> float:
    return PSEUDO_GAMES * max(0.0, 1 - real_games / ENOUGH_GAMES)


def pseudo_gap(metric: Metric, unrelated_variance: float = 0.0) -> float:
    """How far apart a made-up pair of games is: like two unrelated games, and far enough to matter."""
    return 1.0 if metric.is_rate else max(1.0, 10 * metric.tolerance, math.sqrt(unrelated_variance))


def student(value: float, error: float, n: int, degrees: float) -> tuple[Estimate, float]:
    """Student's interval, and the two-sided p-value against 0."""
    if degrees <= 0:
        return without_interval(value, n), 1.0
    reach = float(special.stdtrit(degrees, 1 - ALPHA / 2)) * error
    return Estimate(value, value - reach, value + reach, n), 2 * float(special.stdtr(degrees, -abs(value) / error))


def binomial_cdf(successes: Any, n: Any, chance: float) -> Any:
    """P(X <= successes), for numbers or arrays alike. `special.bdtr` is off by 0.001 at ten million games."""
    inner = special.betainc(np.maximum(n - successes, 1), np.maximum(successes + 1, 1), 1 - chance)
    return np.where(successes < 0, 0.0, np.where(successes >= n, 1.0, inner))
