"""`lbf sweep`: the whole grid, then its best again on fresh games, and what they show."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from sim.analysis.fairness import Fairness
from sim.analysis.goals import Goal, Status, parse_goal
from sim.analysis.metrics import HEADLINE
from sim.analysis.ranking import rank
from sim.analysis.stats.estimate import Estimate
from sim.runner.store.folder import Run
from sim.runner.store.manifest import CONFIRM_STAGE, Series
from sim.studies.findings.base import Findings, skipped_table
from sim.studies.findings.groups import COMPARISON_FILE, Differences, Group, groups
from sim.studies.findings.measured import Measured, measure
from sim.studies.findings.panel import (
    PANEL_FILE,
    Conclusion,
    ask_panel,
    change_conclusions,
    fairness_conclusions,
)
from sim.studies.findings.same_games import SAME, SameGames, plays_each_variant, same_games_in
from sim.studies.request.grid import SKIPPED_FILE
from sim.studies.session.lineup import likely_games, play_enough, play_lineup
from sim.studies.session.session import CONFIRM_FILES, Plan, StudySession
from sim.studies.sweep.averages import EFFECT_FILES, Averages, Crossing, averages, crossings
from sim.studies.sweep.request import DEFAULT_SWEEP_GAMES, SweepRequest

_RANKING_FILE, _CONFIRM_COMPARISON_FILE = "ranking.csv", "confirm_comparison.csv"
SWEEP_FILES = (COMPARISON_FILE, _RANKING_FILE, SKIPPED_FILE, PANEL_FILE, _CONFIRM_COMPARISON_FILE, *EFFECT_FILES)
_PUT_TO_THE_PANEL = (HEADLINE, "turns", "turns_p50", "comeback_rate")  # besides the goals' metrics


class Ranked(NamedTuple):
    name: str
    miss: float
    status: Status
    is_tied: bool  # it cannot be told from the best
    fairness: Fairness
    estimates: Mapping[str, Estimate]  # of the goals' metrics


@dataclass(frozen=True, kw_only=True)
class SweepFindings(Findings):
    present: Series
    goals: Sequence[Goal]
    ranking: Sequence[Ranked]  # best first
    fresh: Mapping[str, Measured]  # the present game and the best few, on games that had no part in the ranking
    differences: Mapping[str, Differences]  # of those, against the present game
    averages: Averages
    crossings: Sequence[Crossing]
    skipped: Mapping[str, str]
    same: SameGames


def find(run: Run) -> SweepFindings:
    details, played, fresh = run.manifest.details, groups(run), groups(run, CONFIRM_STAGE)
    lead, goals = played[0], [parse_goal(text) for text in details["goals"]]
    metrics = list(dict.fromkeys(goal.metric for goal in goals))
    table = rank(list(lead.series), lead.load, goals, lead.spreads)
    ranking = list(_ranked(table, lead, metrics))
    same = same_games_in(run)
    effects = {group.baseline.bots: averages(group, same) for group in played}

    def conclusions(group: Group) -> Iterator[Conclusion]:
        (again,) = (each for each in fresh if each.baseline.bots == group.baseline.bots)
        yield from fairness_conclusions(again)
        changes = [*change_conclusions(again), *effects[group.baseline.bots].conclusions]
        yield from (each for each in changes if each.metric in (*metrics, *_PUT_TO_THE_PANEL))

    return SweepFindings(
        run=run,
        present=lead.baseline,
        goals=goals,
        ranking=ranking,
        fresh={name: measure(run, series) for name, series in fresh[0].series.items()},
        differences=fresh[0].differences(),
        averages=effects[lead.baseline.bots],
        crossings=list(crossings(lead, metrics[0], same)),
        skipped=details["skipped"],
        same=same,
        tables={
            _RANKING_FILE: table,
            COMPARISON_FILE: pd.concat([group.comparison for group in played]),
            _CONFIRM_COMPARISON_FILE: pd.concat([group.comparison for group in fresh]),
            **effects[lead.baseline.bots].tables,
            **skipped_table(details["skipped"] | same.reasons()),
        },
        checked=[group.series[ranking[0].name] for group in fresh],
        varied=lead.others,
        panel=ask_panel(played, conclusions),
    )


def _ranked(table: pd.DataFrame, group: Group, metrics: Sequence[str]) -> Iterator[Ranked]:
    for row in table.to_dict("records"):
        name, games = row["variant"], group.baseline.games
        found = {each: Estimate(row[each], row[f"{each}_low"], row[f"{each}_high"], games) for each in metrics}
        yield Ranked(name, row["miss"], row["goals_status"], row["tied_with_best"], group.fairness(name), found)


_CONFIRMED = 3
_ENOUGH_FRESH_GAMES = 10_000


def plan(request: SweepRequest) -> Plan:
    present, grid, goals = request.present, request.grid, request.read_goals(request.goals)

    def play(session: StudySession) -> None:
        if not plays_each_variant(session.run.path):
            session.details[SAME] = request.same
        configs = [config for name, config in grid.configs.items() if name not in session.details.get(SAME, ())]
        varied = [axis.key for axis in grid.axes]
        session.details.update(points=grid.placed, varied=varied, skipped=grid.skipped, goals=list(map(str, goals)))
        games = request.games_each(DEFAULT_SWEEP_GAMES)
        after = min(_CONFIRMED + 1, len(configs)) * _fresh_games(likely_games(request, games))
        games = play_enough(session, request, configs, games, after)
        lead = groups(session.run)[0]
        best = rank(list(lead.series), lead.load, goals, lead.spreads)["variant"][:_CONFIRMED]
        again = [grid.configs[name] for name in dict.fromkeys([present.name, *best])]
        play_lineup(session, request, again, _fresh_games(games), CONFIRM_STAGE)

    family = list(grid.configs.values())
    return Plan(f"{present.name}-sweep", play, [family], [*SWEEP_FILES, *CONFIRM_FILES], identity=grid.points)


def _fresh_games(games: int) -> int:
    """Twice as many as in the sweep, unless that has plenty already."""
    return max(games, min(2 * games, _ENOUGH_FRESH_GAMES))
