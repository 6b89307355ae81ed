"""The metrics. One entry in counted.py or foreseen.py is all that tables, goals and help texts need."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sim.analysis.metrics.between_deals import BETWEEN_DEALS
from sim.analysis.metrics.counted import COUNTED
from sim.analysis.metrics.foreseen import FORESEEN
from sim.analysis.metrics.metric import DEAL_SPREAD, DEFAULT_TOLERANCE, FAIR_SCORE, HEADLINE, Metric
from sim.config import suggest

if TYPE_CHECKING:
    from sim.analysis.columns import Columns

__all__ = [
    "DEAL_SPREAD",
    "DEFAULT_TOLERANCE",
    "FAIR_SCORE",
    "HEADLINE",
    "METRICS",
    "Metric",
    "metric_named",
    "metrics_of",
]

METRICS: dict[str, Metric] = {metric.name: metric for metric in (*COUNTED, *FORESEEN, BETWEEN_DEALS)}


def metric_named(name: str) -> Metric:
    if name not in METRICS:
        raise ValueError(f"There is no metric {name!r}. {suggest(name, METRICS)}")
    return METRICS[name]


def metrics_of(*tables: Columns) -> dict[str, Metric]:
    """The metrics that all of these tables' games have."""
    learned = all(games.once(_has_chances) for games in tables)
    return {name: metric for name, metric in METRICS.items() if metric.is_usual or (learned and metric.learned)}


def _has_chances(games: Columns) -> bool:
    return games.has_filled("drama")
