"""From intervals and p-values to verdicts, and how many games an open question needs."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from sim.analysis.columns import Array, Floats
from sim.analysis.metrics import DEAL_SPREAD, HEADLINE, METRICS
from sim.analysis.stats.estimate import ALPHA, Estimate

Verdict = Literal["same", "higher", "lower", "undecided"]

MOST_PRACTICAL_GAMES = 10_000_000


def holm(p_values: ArrayLike) -> Floats:
    """Holm's adjusted p-values. Blanks stay blank and are not counted as tests."""
    raw = np.asarray(p_values, dtype=np.float64)
    order = np.argsort(raw)[: np.count_nonzero(~np.isnan(raw))]
    adjusted = np.full(len(raw), np.nan)
    adjusted[order] = np.minimum(np.maximum.accumulate(raw[order] * np.arange(len(order), 0, -1)), 1)
    return adjusted


def families(metric_names: list[str], asked: Sequence[str] = ()) -> list[Array]:
    """Which rows are corrected together: each metric that was asked about is apart, so that no others drown it."""
    apart = dict.fromkeys((HEADLINE, DEAL_SPREAD, *asked))
    own = [np.array([name == metric for name in metric_names], dtype=bool) for metric in apart]
    return [*own, ~np.any(own, axis=0)]


def holm_by_family(p_values: list[float], metric_names: list[str], asked: Sequence[str] = ()) -> Floats:
    adjusted = np.array(p_values, dtype=np.float64)
    for family in families(metric_names, asked):
        adjusted[family] = holm(adjusted[family])
    return adjusted


def tolerance_of(metric_name: str, headline_tolerance: float) -> float:
    return headline_tolerance if metric_name == HEADLINE else METRICS[metric_name].tolerance


def check_tolerance(tolerance: float) -> None:
    if not 0 <= tolerance <= 0.5:
        raise ValueError(f"The tolerance must be from 0 to 0.5, such as 0.02, not {tolerance}.")


def verdict(difference: Estimate, p_adjusted: float, tolerance: float) -> Verdict:
    if difference.inside(-tolerance, tolerance):
        return "same"
    if p_adjusted < ALPHA:
        return "higher" if difference.value > 0 else "lower"
    return "undecided"


def games_to_narrow(games: int, reach: float, margin: float, floor: float = 0.0) -> float:
    """The games at which an interval that now reaches `reach` from its value would reach only `room`.

    `floor` is the part of the reach that does not shrink.
    """
    if math.isnan(reach) or not margin > floor:
        return math.inf
    return games * max(reach**2 - floor**2, 0) / (margin**2 - floor**2)


def practical_games(needed: float, played: int) -> int | None:
    """A rough total worth asking for: clearly more than were played, and rounded up to two digits."""
    needed = max(needed, 1.2 * played, 10)
    if needed > MOST_PRACTICAL_GAMES:
        return None
    unit = int(10 ** (len(str(int(needed))) - 2))
    return math.ceil(needed / unit) * unit
