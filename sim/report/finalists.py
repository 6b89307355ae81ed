"""Variants that were picked as the best of many: what fresh games say of them."""

from collections.abc import Sequence

from sim.analysis.goals import Goal
from sim.report.blocks import goal_plot
from sim.report.document import Block, Point, Section
from sim.report.formatting import figure, interval, with_unit
from sim.report.grammar import counted
from sim.report.verdicts import STATUS_WORDS, goal_sentence, label
from sim.studies.findings.measured import Measured


def fresh_sentence(variant: Measured, goals: Sequence[Goal]) -> str:
    games, bots = counted(variant.series.games, "fresh game"), variant.series.bots
    if variant.status(*goals) != "met":
        return f"{variant.name} on {games}: {'; '.join(goal_sentence(goal, variant) for goal in goals)}."
    found = {goal.metric: variant.estimates[goal.metric] for goal in goals}
    figures = (
        f"{label(metric, bots)} {with_unit(metric, figure(metric, each.value))} ({interval(metric, each)})"
        for metric, each in found.items()
    )
    return f"{variant.name} meets the goal{'s' * (len(goals) > 1)} on {games}: {'; '.join(figures)}."


def fresh_section(title: str, variants: Sequence[Measured], best: Measured, goals: Sequence[Goal]) -> Section:
    blocks: list[Block] = [
        "The best of many is partly lucky, so these played again on games that had no part in picking them. "
        "A goal is met when the whole interval lies inside it."
    ]
    for goal in goals:
        points = [Point(each.name, each.estimates[goal.metric], STATUS_WORDS[each.status(goal)]) for each in variants]
        blocks.append(goal_plot(goal, best.series.bots, points))
    return Section(title, blocks)
