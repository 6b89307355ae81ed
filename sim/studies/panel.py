"""Which of a study's conclusions hold for every bot of the panel?"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from sim.analysis.agreement import agreement
from sim.analysis.metrics import HEADLINE
from sim.analysis.stats.estimate import Estimate
from sim.report.blocks import scores_plot
from sim.report.change_words import change_of
from sim.report.document import Block, Point, Report, Section, Table
from sim.report.verdicts import label, plain
from sim.report.words import figure, listed
from sim.studies.lineup import Group

PANEL_FILE = "panel.csv"
FAIRNESS = "fairness"
_ORDER = ("flips", "holds", "open")
_MOST_IN_TERMINAL = 4


class Conclusion(NamedTuple):
    subject: str  # a variant, a setting's level or a token
    metric: str  # FAIRNESS, or the metric whose change this is
    verdict: str
    estimate: Estimate

    @property
    def key(self) -> tuple[str, str]:
        return self.subject, self.metric


def fairness_conclusions(group: Group, names: Iterable[str]) -> Iterator[Conclusion]:
    for name in names:
        found = group.fairness(name)
        yield Conclusion(name, FAIRNESS, found.verdict, found.score)


def change_conclusions(group: Group) -> Iterator[Conclusion]:
    names = {series.name: name for name, series in group.series.items()}
    for row in group.comparison.to_records():
        yield Conclusion(names[row.variant], row.metric, row.verdict, change_of(row))


def with_panel(report: Report, groups: Sequence[Group], conclude: Callable[[Group], Iterable[Conclusion]]) -> Report:
    """The report with the panel's findings added, if there is a panel. The first conclusion is the main one."""
    run = groups[0].run
    by_bots = {group.baseline.bots: group for group in groups}
    found = {bot: {each.key: each for each in conclude(by_bots[bot, bot])} for bot in run.manifest.details["panel"]}
    if not found:
        return report
    agreed = agreement({bot: {key: each.verdict for key, each in by_key.items()} for bot, by_key in found.items()})
    keys = sorted(agreed, key=lambda key: _ORDER.index(agreed[key]))
    flipping, holding, still_open = ([key for key in keys if agreed[key] == word] for word in _ORDER)
    overview = (
        f"Conclusions across a panel of {listed(found)}: {len(holding)} the same for every bot, "
        f"{len(flipping)} flipping from one bot to another, {len(still_open)} undecided for some bot."
    )
    main = next(iter(agreed))
    told = [main, *[key for key in flipping if key != main][:_MOST_IN_TERMINAL]]
    lines = [
        f"{_title(key)} ({agreed[key]}): {_by_verdict({bot: found[bot][key].verdict for bot in found})}."
        for key in told
    ]
    points = [Point(bot, by_key[main].estimate, plain(by_key[main].verdict)) for bot, by_key in found.items()]
    rows = [(_title(key), agreed[key], *(_cell(found[bot][key]) for bot in found)) for key in keys]
    blocks: list[Block] = [
        "A conclusion holds when every bot reaches it, and flips when two bots reach different ones: then it belongs "
        f"to the bots, not to the game. It is open while some bot is undecided. {PANEL_FILE} has the intervals.",
        scores_plot(f"First player's score in {main[0]}, by bot", points, run.manifest.tolerance),
        Table(("Conclusion", "Panel", *found), rows, sortable=True),
    ]
    table = pd.DataFrame(
        [
            (*key, agreed[key], bot, each.verdict, *_figures(each))
            for key in keys
            for bot in found
            for each in [found[bot][key]]
        ],
        columns=["subject", "metric", "agreement", "bot", "verdict", "value", "low", "high"],
    )
    return replace(
        report,
        answer=[*report.answer, overview],
        brief=["\n".join(lines), *report.brief],
        sections=[Section("Does it hold for every bot?", blocks), *report.sections],
        tables={**report.tables, PANEL_FILE: table},
    )


def _title(key: tuple[str, str]) -> str:
    subject, metric = key
    return f"Fairness of {subject}" if metric == FAIRNESS else f"Effect of {subject} on {label(metric)}"


def _by_verdict(verdicts: dict[str, str]) -> str:
    bots = {verdict: [bot for bot in verdicts if verdicts[bot] == verdict] for verdict in verdicts.values()}
    return "; ".join(f"{plain(verdict)} with {listed(names)}" for verdict, names in bots.items())


def _cell(each: Conclusion) -> str:
    is_change = each.metric != FAIRNESS
    return f"{plain(each.verdict)} ({figure(each.metric if is_change else HEADLINE, each.estimate.value, is_change)})"


def _figures(each: Conclusion) -> tuple[float, float, float]:
    return each.estimate.value, each.estimate.low, each.estimate.high
