"""The metrics. One entry in counted.py or win_chances.py is all that tables, goals and help texts need."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NoReturn

from sim.analysis.metrics.counted import COUNTED
from sim.analysis.metrics.metric import (
    DEAL_SPREAD,
    DEFAULT_TOLERANCE,
    FAIR_SCORE,
    HEADLINE,
    MOST_STANDOFFS,
    STANDOFF_RATE,
    Metric,
)
from sim.analysis.metrics.win_chances import WIN_CHANCE_METRICS
from sim.config import suggest

if TYPE_CHECKING:
    from sim.analysis.columns import Columns


def _refuse(reason: str, _: object) -> NoReturn:
    raise ValueError(reason)


BETWEEN_DEALS = Metric(
    DEAL_SPREAD,
    "Spread between deals",
    "How far a typical deal's true first_score lies from the average of all deals: the standard deviation.",
    tolerance=0.01,
    kind="spread",
    values=partial(
        _refuse, f"{DEAL_SPREAD} needs deals that were played many times. Ask a study for it, with spread=True."
    ),
    has_own_games=True,
)
STANDOFFS = Metric(
    STANDOFF_RATE,
    "Stand-offs",
    "The share of games that a limit on turns or on quiet turns ends, when nobody is pushed to act. "
    "It comes from a few hundred further games.",
    tolerance=0.05,
    kind="rate",
    values=partial(
        _refuse, f"{STANDOFF_RATE} needs games in which nobody is pushed to act. A study with the club has it."
    ),
    learned=True,
    has_own_games=True,
)


__all__ = [
    "DEAL_SPREAD",
    "DEFAULT_TOLERANCE",
    "FAIR_SCORE",
    "HEADLINE",
    "METRICS",
    "MOST_STANDOFFS",
    "STANDOFF_RATE",
    "Metric",
    "metric_named",
    "metrics_of",
]

METRICS: dict[str, Metric] = {
    metric.name: metric for metric in (*COUNTED, *WIN_CHANCE_METRICS, BETWEEN_DEALS, STANDOFFS)
}


def metric_named(name: str) -> Metric:
    if name not in METRICS:
        raise ValueError(f"There is no metric {name!r}. {suggest(name, METRICS)}")
    return METRICS[name]


def metrics_of(*tables: Columns) -> dict[str, Metric]:
    """The metrics that all of these tables' games have."""
    learned = all(games.once(_has_chances) for games in tables)
    return {
        name: metric for name, metric in METRICS.items() if not metric.has_own_games and (learned or not metric.learned)
    }


def _has_chances(games: Columns) -> bool:
    return games.has_filled("drama")
