"""A second witness: do careless players see a comparison's changes as the club does?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sim.analysis.metrics import HEADLINE
from sim.analysis.stats.estimate import Estimate
from sim.config import BotSpec, Config
from sim.studies.findings.groups import Group, groups
from sim.studies.findings.panel import Conclusion, Panel, change_conclusions, panel_of
from sim.studies.request.base import Pair
from sim.studies.review.thresholds import CARELESSNESS
from sim.studies.session.session import Order, StudySession

WITNESS_STAGE = "witness"
WITNESS_FILE = "witness.csv"
WITNESS_FILES = (WITNESS_FILE, f"{WITNESS_STAGE}_games.csv")
_HEADLINES = (HEADLINE, "turns_p50", "turns", "comeback_rate", "wipeout_rate")
_MOST_GAMES = 4_480


class Disagreement(NamedTuple):
    """Both changes are more than luck, and their signs differ."""

    variant: str
    metric: str
    change: Estimate
    careless_change: Estimate


@dataclass(frozen=True)
class Witness:
    panel: Panel  # of the study's own bots and the careless ones
    disagreements: Sequence[Disagreement]


def play_witness(session: StudySession, pair: Pair, configs: Sequence[Config], games: int) -> None:
    """Each variant's own club plays again, with mistakes. Other bots, and clubs that err already, have no witness."""
    careless = [
        session.altered(player, "careless", replace(spec, mistakes=CARELESSNESS))
        for player in pair
        if isinstance(spec := player.source, BotSpec) and spec.is_learned and not spec.mistakes
    ]
    if len(careless) == len(pair):
        players, games = (careless[0], careless[1]), min(games, _MOST_GAMES)
        session.play([Order(each.name, each, players, games, WITNESS_STAGE) for each in configs], "Playing carelessly")


def witness_of(lead: Group) -> Witness | None:
    if not (played := groups(lead.run, WITNESS_STAGE)):
        return None
    by_bots = {",".join(dict.fromkeys(group.baseline.bots)): group for group in (lead, played[0])}
    panel = panel_of(by_bots, _headlines)
    ours, theirs = panel.by_bot.values()
    opposed = [topic for topic in ours if {ours[topic].verdict, theirs[topic].verdict} == {"higher", "lower"}]
    return Witness(panel, [Disagreement(*topic, ours[topic].estimate, theirs[topic].estimate) for topic in opposed])


def _headlines(group: Group) -> Iterator[Conclusion]:
    return (each for each in change_conclusions(group) if each.metric in _HEADLINES)
