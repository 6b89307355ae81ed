"""What fresh games say about variants that were picked as the best of many."""

from collections.abc import Sequence

import pandas as pd

from sim.analysis.fairness import fairness
from sim.analysis.goals import Goal, Status
from sim.analysis.metrics import HEADLINE
from sim.analysis.summary import estimates
from sim.report.blocks import cell, goal_plot
from sim.report.document import Point, Row, Section, Table
from sim.report.goal_words import goal_sentence
from sim.report.verdicts import KEY_METRICS, label
from sim.report.words import counted
from sim.studies.lineup import Group

CONFIRM_COMPARISON_FILE = "confirm_comparison.csv"
_STATUS_WORDS = {"met": "met", "failed": "not met", "undecided": "undecided"}


def stalls(games: pd.DataFrame, goals: Sequence[Goal]) -> bool:
    """Whether a goal for first_score would be met only because games do not get decided."""
    return any(goal.metric == HEADLINE for goal in goals) and fairness(games).balance == "no_verdict"


def goals_status(games: pd.DataFrame, goals: Sequence[Goal]) -> Status:
    found = estimates(games, {goal.metric for goal in goals})
    statuses = {goal.status(found[goal.metric]) for goal in goals}
    return (
        "failed" if "failed" in statuses or stalls(games, goals) else "undecided" if "undecided" in statuses else "met"
    )


class Confirmation:
    def __init__(self, group: Group, goals: Sequence[Goal]) -> None:
        self.group, self._goals = group, goals
        self._bots = group.baseline.bots
        self._metrics = list(dict.fromkeys([*(goal.metric for goal in goals), *KEY_METRICS[:2]]))
        self.estimates = {name: estimates(group.load(name)) for name in group.series}
        self.stalled = {name: stalls(group.load(name), goals) for name in group.series}
        self.status = {name: goals_status(group.load(name), goals) for name in group.series}

    def sentence(self, name: str) -> str:
        found, stalled = self.estimates[name], self.stalled[name]
        outcomes = "; ".join(goal_sentence(goal, found[goal.metric], self._bots, stalled) for goal in self._goals)
        return f"{name} on {counted(self.group.series[name].games, 'fresh game')}: {outcomes}."

    def goal_status(self, name: str, goal: Goal) -> Status:
        is_hollow = self.stalled[name] and goal.metric == HEADLINE
        return "failed" if is_hollow else goal.status(self.estimates[name][goal.metric])

    def table(self) -> Table:
        rows: list[Row] = [
            (name, *(cell(metric, found[metric]) for metric in self._metrics), _STATUS_WORDS[self.status[name]])
            for name, found in self.estimates.items()
        ]
        return Table(
            ("On fresh games", *(label(metric, self._bots, opening=True) for metric in self._metrics), "Goals"),
            rows,
            marked=[0],
        )

    def section(self, title: str) -> Section:
        plots = [
            goal_plot(
                goal,
                self._bots,
                [
                    Point(name, found[goal.metric], _STATUS_WORDS[self.goal_status(name, goal)])
                    for name, found in self.estimates.items()
                ],
            )
            for goal in self._goals
        ]
        why = (
            "The best of many is partly lucky, so these played again on games that had no part in picking them. "
            "A goal is met when the whole interval lies inside it."
        )
        return Section(title, [why, *plots, self.table()])
