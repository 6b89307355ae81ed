"""Variants that were picked as the best of many: what fresh games say of them."""

from collections.abc import Sequence

from sim.analysis.goals import Goal
from sim.report.blocks import goal_plot
from sim.report.document import Block, Point, Section
from sim.report.grammar import counted
from sim.report.verdicts import STATUS_WORDS, goal_sentence
from sim.studies.findings.measured import Measured


def fresh_sentence(variant: Measured, goals: Sequence[Goal]) -> str:
    outcomes = "; ".join(goal_sentence(goal, variant) for goal in goals)
    return f"{variant.name} on {counted(variant.series.games, 'fresh game')}: {outcomes}."


def fresh_section(title: str, variants: Sequence[Measured], best: Measured, goals: Sequence[Goal]) -> Section:
    blocks: list[Block] = [
        "The best of many is partly lucky, so these played again on games that had no part in picking them. "
        "A goal is met when the whole interval lies inside it."
    ]
    for goal in goals:
        points = [Point(each.name, each.estimates[goal.metric], STATUS_WORDS[each.status(goal)]) for each in variants]
        blocks.append(goal_plot(goal, best.series.bots, points))
    return Section(title, blocks)
