"""Blocks that several studies show."""

from collections.abc import Mapping, Sequence

import pandas as pd

from sim.analysis.goals import Goal
from sim.analysis.judging import tolerance_of
from sim.analysis.metrics import FAIR_SCORE, HEADLINE
from sim.analysis.stats.estimate import Estimate
from sim.report.change_words import change_of
from sim.report.document import Cell, Intervals, Point, Row, Table
from sim.report.verdicts import fair_band, label, plain
from sim.report.words import figure, interval, with_interval, with_unit


def cell(metric: str | None, estimate: Estimate, is_change: bool = False) -> Cell:
    return Cell(with_interval(metric, estimate, is_change), estimate.value)


def metrics_table(found: Mapping[str, Estimate], bots: tuple[str, str]) -> Table:
    rows = [
        (label(name, bots, opening=True), with_unit(name, figure(name, each.value)), interval(name, each))
        for name, each in found.items()
    ]
    return Table(("", "Value", "95% interval"), rows)


def scores_plot(title: str, points: Sequence[Point], tolerance: float) -> Intervals:
    return Intervals(title, HEADLINE, points, FAIR_SCORE, fair_band(tolerance))


def goal_plot(goal: Goal, bots: tuple[str, str], points: Sequence[Point]) -> Intervals:
    reference = FAIR_SCORE if goal.metric == HEADLINE else None
    return Intervals(label(goal.metric, bots, opening=True), goal.metric, points, reference, goal.bounds)


def changes_plot(metric: str, bots: tuple[str, str], points: Sequence[Point], tolerance: float) -> Intervals:
    allowed = tolerance_of(metric, tolerance)
    return Intervals(label(metric, bots, opening=True), metric, points, 0, (-allowed, allowed), are_changes=True)


def differences_plots(
    comparison: pd.DataFrame, metrics: Sequence[str], bots: tuple[str, str], tolerance: float
) -> list[Intervals]:
    plots = []
    for metric in metrics:
        rows = comparison[comparison["metric"] == metric].itertuples()
        points = [Point(str(row.variant), change_of(row), str(row.verdict)) for row in rows]
        plots.append(changes_plot(metric, bots, points, tolerance))
    return plots


def comparison_table(rows: pd.DataFrame, bots: tuple[str, str]) -> Table:
    """Every metric of one variant against the baseline."""
    body: list[Row] = []
    for row in rows.to_records():
        values = [Cell(figure(row.metric, value), value) for value in (row.baseline_value, row.value)]
        body.append(
            (label(row.metric, bots, opening=True), *values, cell(row.metric, change_of(row), True), plain(row.verdict))
        )
    return Table(
        ("Metric", rows["baseline"].iloc[0], rows["variant"].iloc[0], "Change (95% interval)", "Verdict"), body
    )
