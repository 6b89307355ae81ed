"""Goals in plain words."""

from collections.abc import Sequence

from sim.analysis.goals import Goal
from sim.analysis.metrics import HEADLINE, METRICS
from sim.analysis.stats.estimate import Estimate
from sim.report.verdicts import label
from sim.report.words import listed, with_interval, with_unit


def goals_phrase(goals: Sequence[Goal], bots: tuple[str, str]) -> str:
    return listed(goal_phrase(goal, bots) for goal in goals)


def goal_phrase(goal: Goal, bots: tuple[str, str]) -> str:
    low, high = (
        None if end is None else f"{end * 100:g}%" if METRICS[goal.metric].is_rate else f"{end:g}"
        for end in (goal.low, goal.high)
    )
    wanted = f"at most {high}" if low is None else f"at least {low}" if high is None else f"{low} to {high}"
    return f"{label(goal.metric, bots)} {with_unit(goal.metric, wanted)}"


def goal_sentence(goal: Goal, estimate: Estimate, bots: tuple[str, str], stalled: bool) -> str:
    if stalled and goal.metric == HEADLINE:
        return f"the goal of {goal_phrase(goal, bots)} is not met, as too many games are drawn or cut off"
    outcome = {"met": "met", "failed": "not met", "undecided": "not shown to be met"}[goal.status(estimate)]
    return f"the goal of {goal_phrase(goal, bots)} is {outcome}, at {with_interval(goal.metric, estimate)}"
