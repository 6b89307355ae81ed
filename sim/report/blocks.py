"""Blocks that several studies show."""

from collections.abc import Mapping, Sequence

from sim.analysis.goals import Goal
from sim.analysis.metrics import FAIR_SCORE, HEADLINE
from sim.analysis.significance import tolerance_of
from sim.analysis.stats.estimate import Estimate
from sim.report.changes import by_importance
from sim.report.document import Cell, Intervals, Point, Row, Table
from sim.report.formatting import figure, with_interval
from sim.report.verdicts import fair_band, label, plain
from sim.studies.findings.groups import Differences


def cell(metric: str | None, estimate: Estimate, is_change: bool = False) -> Cell:
    return Cell(with_interval(metric, estimate, is_change), estimate.value)


def scores_plot(title: str, points: Sequence[Point], tolerance: float) -> Intervals:
    return Intervals(title, HEADLINE, points, FAIR_SCORE, fair_band(tolerance))


def goal_plot(goal: Goal, bots: tuple[str, str], points: Sequence[Point]) -> Intervals:
    reference = FAIR_SCORE if goal.metric == HEADLINE else None
    return Intervals(label(goal.metric, bots, opening=True), goal.metric, points, reference, goal.bounds)


def changes_plot(metric: str, bots: tuple[str, str], points: Sequence[Point], tolerance: float) -> Intervals:
    allowed = tolerance_of(metric, tolerance)
    return Intervals(label(metric, bots, opening=True), metric, points, 0, (-allowed, allowed), are_changes=True)


def differences_plots(
    differences: Mapping[str, Differences], metrics: Sequence[str], bots: tuple[str, str], tolerance: float
) -> list[Intervals]:
    return [
        changes_plot(
            metric,
            bots,
            [Point(name, ours[metric].change, ours[metric].verdict) for name, ours in differences.items()],
            tolerance,
        )
        for metric in metrics
    ]


def comparison_table(baseline: str, variant: str, differences: Differences, bots: tuple[str, str]) -> Table:
    """Every metric of one variant against the baseline: what changed, and then the rest, each by importance."""
    body: list[Row] = []
    for each in sorted(by_importance(differences.values()), key=lambda each: not each.is_change):
        values = [Cell(figure(each.metric, value), value) for value in (each.before, each.after)]
        body.append(
            (label(each.metric, bots, opening=True), *values, cell(each.metric, each.change, True), plain(each.verdict))
        )
    return Table(("Metric", baseline, variant, "Change (95% interval)", "Verdict"), body)
