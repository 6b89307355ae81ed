"""Which of a study's conclusions hold for every bot of the panel?"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

import pandas as pd

from sim.analysis.metrics import HEADLINE
from sim.analysis.stats.estimate import Estimate
from sim.studies.findings.groups import Group

Key = TypeVar("Key", bound=Hashable)
Agreement = Literal["holds", "flips", "open"]

_UNDECIDED = frozenset({"undecided", "no_verdict"})


def agreement(verdicts: Mapping[str, Mapping[Key, str]]) -> dict[Key, Agreement]:
    """From each bot's verdict on each conclusion. A bot with no verdict on one counts as undecided."""
    keys = dict.fromkeys(key for by_key in verdicts.values() for key in by_key)
    return {key: _agreement({by_key.get(key, "undecided") for by_key in verdicts.values()}) for key in keys}


def _agreement(verdicts: set[str]) -> Agreement:
    if len(verdicts - _UNDECIDED) > 1:
        return "flips"
    return "open" if verdicts & _UNDECIDED else "holds"


PANEL_FILE = "panel.csv"
FAIRNESS = "fairness"
_ORDER = ("flips", "holds", "open")

Topic = tuple[str, str]  # a conclusion's subject and metric


class Conclusion(NamedTuple):
    subject: str  # a variant, a setting's level or a token
    metric: str  # FAIRNESS, or the metric whose change this is
    verdict: str
    estimate: Estimate

    @property
    def topic(self) -> Topic:
        return self.subject, self.metric

    @property
    def measured_in(self) -> str:
        return HEADLINE if self.metric == FAIRNESS else self.metric


@dataclass(frozen=True)
class Panel:
    by_bot: dict[str, dict[Topic, Conclusion]]
    agreed: dict[Topic, Agreement]  # those that flip come first, the open ones last
    main: Topic

    def table(self) -> pd.DataFrame:
        rows = [
            (*topic, agreed, bot, each.verdict, each.estimate.value, each.estimate.low, each.estimate.high)
            for topic, agreed in self.agreed.items()
            for bot, found in self.by_bot.items()
            if (each := found.get(topic))
        ]
        return pd.DataFrame(rows, columns=["subject", "metric", "agreement", "bot", "verdict", "value", "low", "high"])


def fairness_conclusions(group: Group) -> Iterator[Conclusion]:
    for name in group.series:
        found = group.fairness(name)
        yield Conclusion(name, FAIRNESS, found.verdict, found.score)


def change_conclusions(group: Group) -> Iterator[Conclusion]:
    for name, differences in group.differences().items():
        yield from (
            Conclusion(name, difference.metric, difference.verdict, difference.change)
            for difference in differences.values()
        )


def ask_panel(groups: Sequence[Group], conclude: Callable[[Group], Iterable[Conclusion]]) -> Panel | None:
    """None if the run has no panel. The first conclusion is the main one."""
    by_bots = {group.baseline.bots: group for group in groups}
    bots = groups[0].run.manifest.details["panel"]
    return panel_of({bot: by_bots[bot, bot] for bot in bots}, conclude) if bots else None


def panel_of(by_bot: Mapping[str, Group], conclude: Callable[[Group], Iterable[Conclusion]]) -> Panel:
    found = {bot: {each.topic: each for each in conclude(group)} for bot, group in by_bot.items()}
    agreed = agreement({bot: {topic: each.verdict for topic, each in ours.items()} for bot, ours in found.items()})
    return Panel(found, dict(sorted(agreed.items(), key=lambda item: _ORDER.index(item[1]))), next(iter(agreed)))
