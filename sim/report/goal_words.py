"""Goals in plain words."""

from collections.abc import Sequence

from sim.analysis.goals import Goal
from sim.analysis.metrics import METRICS
from sim.report.verdicts import label, repeats
from sim.report.words import listed, with_interval, with_unit
from sim.studies.shared.judging.measured import Measured


def goals_phrase(goals: Sequence[Goal], bots: tuple[str, str]) -> str:
    return listed(goal_phrase(goal, bots) for goal in goals)


def goal_phrase(goal: Goal, bots: tuple[str, str]) -> str:
    low, high = (
        None if end is None else f"{end * 100:g}%" if METRICS[goal.metric].is_rate else f"{end:g}"
        for end in (goal.low, goal.high)
    )
    wanted = f"at most {high}" if low is None else f"at least {low}" if high is None else f"{low} to {high}"
    return f"{label(goal.metric, bots)} {with_unit(goal.metric, wanted)}"


def goal_sentence(goal: Goal, found: Measured) -> str:
    wanted = f"the goal of {goal_phrase(goal, found.series.bots)}"
    if repeats(found.fairness) or found.estimates[goal.metric].is_of_repeats:
        return f"{wanted} is not shown to be met, as the same few games repeat"
    if found.is_hollow(goal):
        return f"{wanted} is not met, as too many games are drawn or cut off"
    outcome = {"met": "met", "failed": "not met", "undecided": "not shown to be met"}[found.status(goal)]
    estimate = found.estimates[goal.metric]
    why = ", and more games cannot settle it, as the club's members differ too much" * bool(goal.obstacle(estimate))
    return f"{wanted} is {outcome}, at {with_interval(goal.metric, estimate)}{why}"
