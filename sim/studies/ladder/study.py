"""The games of `lbf ladder`, and what they show."""

import itertools
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sim.analysis.ratings import cross_table, ratings
from sim.analysis.stats.estimate import Estimate, without_interval
from sim.engine.compiled.streams import MAIN_STAGE
from sim.runner.store.folder import Run
from sim.studies.findings.base import Findings
from sim.studies.findings.measured import Measured, measure
from sim.studies.ladder.request import DEFAULT_LADDER_GAMES, LadderRequest
from sim.studies.session.session import Order, Plan, StudySession

LADDER_FILE, RATINGS_FILE = "ladder.csv", "ratings.csv"


@dataclass(frozen=True, kw_only=True)
class LadderFindings(Findings):
    bots: Sequence[str]  # strongest first
    anchor: str  # its rating is 0
    ratings: Mapping[str, Estimate]
    scores: Mapping[tuple[str, str], Estimate]  # of a bot against an opponent, over both seats
    pairings: Mapping[tuple[str, str], Measured]  # by who sat first and second
    levels: Sequence[Sequence[str]]  # the bots, grouped where they differ only in what they value: in style, not skill


def find(run: Run) -> LadderFindings:
    series = run.manifest.stage(MAIN_STAGE)
    games, anchor = {each.bots: run.games(each) for each in series}, series[0].bots[0]
    scores, rated = cross_table(games), ratings(games, anchor)
    rating = {row["bot"]: Estimate(row["rating"], row["low"], row["high"], 0) for row in rated.to_dict("records")}
    levels: dict[str, list[str]] = {}
    for bot in rating:
        levels.setdefault(_skill(run.manifest.bots[bot]), []).append(bot)
    return LadderFindings(
        run=run,
        bots=list(rating),
        anchor=anchor,
        ratings=rating | {anchor: without_interval(0, 0)},
        scores={
            (row["bot"], row["opponent"]): Estimate(row["score"], row["low"], row["high"], row["n"])
            for row in scores.to_dict("records")
        },
        pairings={each.bots: measure(run, each, ()) for each in series},
        levels=list(levels.values()),
        tables={LADDER_FILE: scores, RATINGS_FILE: rated},
        checked=[each for each in series if each.bots[0] == each.bots[1]],
    )


def _skill(definition: Mapping[str, Any]) -> str:
    """How well a bot thinks, apart from what it wants."""
    return json.dumps(
        {key: value for key, value in definition.items() if key not in ("weights", "avoids")}, sort_keys=True
    )


def plan(request: LadderRequest) -> Plan:
    config, players, games = request.present, request.players, request.games_each(DEFAULT_LADDER_GAMES)

    def play(session: StudySession) -> None:
        orders = [
            Order(f"{one.name} vs {other.name}", config, (one, other), games, traced=one is other is players[-1])
            for one, other in itertools.product(players, repeat=2)
        ]
        session.play(orders)

    return Plan(f"{config.name}-ladder", play, [[config]], [LADDER_FILE, RATINGS_FILE])
