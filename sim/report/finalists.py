"""Variants that were picked as the best of many: what fresh games say of them, and the winner as a config file."""

from collections.abc import Sequence
from dataclasses import replace

from sim.analysis.goals import Goal
from sim.config import BUILTIN_BOTS, Config, to_yaml
from sim.report.blocks import goal_plot
from sim.report.document import Block, Point, Section
from sim.report.grammar import counted
from sim.report.verdicts import STATUS_WORDS, goal_sentence
from sim.studies.findings.measured import Measured


def answer_config(config: Config, bots: tuple[str, str], name: str, description: str) -> str:
    """An answer holds for the bots that it was found with, so the file seats them, unless they need a plugin."""
    if all(bot in BUILTIN_BOTS or bot in config.bots for bot in bots):
        seated = replace(config.run, bots=bots)
        return to_yaml(replace(config, run=seated), name=name, description=description)
    hint = f"# Found with a plugin's bots. To seat them, add: --plugin FILE --bots {','.join(bots)}\n"
    return hint + to_yaml(config, name=name, description=description)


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
