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
from sim.config import Config
from sim.runner.store.folder import Run
from sim.runner.store.manifest import CONFIRM_STAGE, Series
from sim.studies.findings.base import Findings, skipped_table
from sim.studies.findings.finalists import BEST_FILE, Finalists, finalists_of
from sim.studies.findings.groups import COMPARISON_FILE, Differences, Group, groups
from sim.studies.findings.kept_config import kept_config
from sim.studies.findings.measured import Measured
from sim.studies.findings.panel import (
    PANEL_FILE,
    Conclusion,
    ask_panel,
    change_conclusions,
    fairness_conclusions,
)
from sim.studies.findings.same_games import SAME, SameGames, same_games_in
from sim.studies.request.grid import SKIPPED_FILE
from sim.studies.session.finals import FINALISTS, fresh_games, play_finals
from sim.studies.session.lineup import Sharing, likely_games, own_clubs, play_enough, play_lineup
from sim.studies.session.screening import PROBE_FILE, Screening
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
    ranking: Sequence[Ranked]  # of the screening, best first
    finalists: Finalists  # the answer
    fresh: Mapping[str, Measured]  # the present game and the best few, on games that had no part in the ranking
    differences: Mapping[str, Differences]  # of those, against the present game
    averages: Averages
    crossings: Sequence[Crossing]
    skipped: Mapping[str, str]
    same: SameGames

    @property
    def contenders(self) -> list[str]:
        """Those that the screening cannot tell from its best, though they were no finalists."""
        best_fails = self.finalists.best.status(*self.goals) == "failed"
        tied = (each for each in self.ranking if each.is_tied and (best_fails or each.status != "failed"))
        return [each.name for each in tied if each.name not in self.fresh]


def find(run: Run) -> SweepFindings:
    details, played, fresh = run.manifest.details, groups(run), groups(run, CONFIRM_STAGE)
    lead, goals = played[0], [parse_goal(text) for text in details["goals"]]
    metrics = list(dict.fromkeys(goal.metric for goal in goals))
    table = rank(list(lead.series), lead.load, goals, lead.apart)
    ranking = list(_ranked(table, lead, metrics))
    same, finalists = same_games_in(run), finalists_of(fresh[0], goals)
    best, present = finalists.best.series.config, lead.baseline.config
    note = f"The best of a sweep of {present.name} for {', '.join(map(str, goals))}: {best.name}."
    effects = {group.baseline.bots: averages(group, same) for group in played}

    def conclusions(group: Group) -> Iterator[Conclusion]:
        (again,) = (each for each in fresh if each.baseline.bots == group.baseline.bots)
        yield from fairness_conclusions(again)
        changes = [*change_conclusions(again), *effects[group.baseline.bots].conclusions]
        yield from (each for each in changes if each.metric in (*metrics, *_PUT_TO_THE_PANEL))

    return SweepFindings(
        run=run,
        present=lead.baseline,
        goals=finalists.goals,
        finalists=finalists,
        configs={BEST_FILE: kept_config(run, best, present, f"{present.name}-best", note)},
        ranking=ranking,
        fresh={name: next(each for each in finalists.order if each.name == name) for name in fresh[0].series},
        differences=fresh[0].differences(),
        averages=effects[lead.baseline.bots],
        crossings=list(crossings(lead, metrics[0], same)),
        skipped=details["skipped"],
        same=same,
        tables={
            _RANKING_FILE: table.assign(source="screened"),  # its top rows are partly lucky
            COMPARISON_FILE: pd.concat([group.comparison for group in played]),
            _CONFIRM_COMPARISON_FILE: pd.concat([group.comparison for group in fresh]),
            **effects[lead.baseline.bots].tables,
            **skipped_table(details["skipped"] | same.reasons()),
        },
        checked=[group.series[best.name] for group in fresh],
        varied=lead.others,
        panel=ask_panel(played, conclusions),
    )


def _ranked(table: pd.DataFrame, group: Group, metrics: Sequence[str]) -> Iterator[Ranked]:
    for row in table.to_dict("records"):
        name, games = row["variant"], group.baseline.games
        found = {each: Estimate(row[each], row[f"{each}_low"], row[f"{each}_high"], games) for each in metrics}
        yield Ranked(name, row["miss"], row["goals_status"], row["tied_with_best"], group.fairness(name), found)


_SCREENING_GAMES, _FEWEST_SCREENING_GAMES = 130_000, 784  # in all, and for each variant
_ROUND_ROBIN = 56  # games that seat each pair of members once


def plan(request: SweepRequest) -> Plan:
    present, grid, goals = request.present, request.grid, request.read_goals(request.goals)
    distinct = [config for name, config in grid.configs.items() if name not in request.same]
    screening = Screening(distinct)

    def play(session: StudySession) -> None:
        varied = [axis.key for axis in grid.axes]
        session.details.update(points=grid.placed, varied=varied, skipped=grid.skipped, goals=list(map(str, goals)))
        if session.is_of_earlier_release:
            every = list(grid.configs.values())
            games = screen(session, every, request.games_each(DEFAULT_SWEEP_GAMES), lambda _: every)
            best = [each for each in ranked(session)[:FINALISTS] if each.name != present.name]
            play_lineup(session, request, [present, *best], fresh_games(games), CONFIRM_STAGE, lambda _: every)
            return
        session.details[SAME] = request.same
        shares = screening.is_needed and any(player.is_learned for player in request.players)
        games = request.games_each(_screening_games(len(distinct)) if shares else DEFAULT_SWEEP_GAMES)
        games = screen(session, distinct, games, screening.shared if shares else own_clubs)
        finalists = play_finals(session, request, ranked(session), goals, games)
        screening.measure_error(session, request.bot_pairs, finalists, games)
        if shares and request.precision:
            session.run.manifest.cautions.append({"code": "screening_limits_precision", "precision": request.precision})

    def screen(session: StudySession, configs: Sequence[Config], games: int, shared: Sharing) -> int:
        after = min(FINALISTS + 1, len(configs)) * fresh_games(likely_games(request, games))
        return play_enough(session, request, configs, games, after, shared)

    def ranked(session: StudySession) -> list[Config]:
        lead = groups(session.run)[0]
        return [grid.configs[name] for name in rank(list(lead.series), lead.load, goals, lead.apart)["variant"]]

    files = [*SWEEP_FILES, *CONFIRM_FILES, PROBE_FILE, BEST_FILE]
    return Plan(f"{present.name}-sweep", play, screening.clubs(FINALISTS), files, identity=grid.points)


def _screening_games(variants: int) -> int:
    """More would do little for an interval that must cover a shared club's error."""
    return min(
        max(_SCREENING_GAMES // variants // _ROUND_ROBIN * _ROUND_ROBIN, _FEWEST_SCREENING_GAMES), DEFAULT_SWEEP_GAMES
    )
