"""The games of `lbf tune`, and what they show."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from sim.analysis.goals import Goal, anchored, parse_goal
from sim.config.limits import MAX_GAMES
from sim.runner.store.folder import Run
from sim.runner.store.manifest import CONFIRM_STAGE
from sim.studies.findings.base import Findings, skipped_table
from sim.studies.findings.groups import COMPARISON_FILE, Differences, groups
from sim.studies.findings.kept_config import kept_config
from sim.studies.findings.measured import Flaw, Measured, measure
from sim.studies.findings.same_games import SAME, SameGames, same_games_in
from sim.studies.request.base import names_standoffs
from sim.studies.request.grid import SKIPPED_FILE
from sim.studies.session.lineup import own_clubs
from sim.studies.session.screening import PROBE_FILE, Screening
from sim.studies.session.session import CONFIRM_FILES, Plan, StudySession
from sim.studies.tune.request import TuneRequest
from sim.studies.tune.search import Changes, Tuning

TUNED_FILE, NEAREST_FILE = "tuned.yaml", "nearest.yaml"
_LIKELY_FINALISTS = 4
_MOST_OWN_CLUBS, _MOST_SHARED_CLUBS = 5, 2
# Shares of the budget: for the stand-offs of each finalist, for a quarter of each probe, and for all of both.
_STANDOFFS, _PROBING, _KEPT_FOR_THE_CLUBS = 1 / 250, 1 / 500, 0.08


@dataclass(frozen=True, kw_only=True)
class TuneFindings(Findings):
    """`succeeded` says whether `best` meets the goals, or is only the nearest. All but `screened` is on fresh games."""

    goals: Sequence[Goal]
    present: Measured
    best: Measured
    runners_up: Sequence[Measured]
    differences: Mapping[str, Differences]  # of the best and each runner-up, against the present game
    trades: Mapping[str, Differences]  # of each runner-up against the best
    screened: Sequence[Measured]
    sizes: Mapping[str, tuple[int, float]]  # of each variant's change: how many settings, and how far
    possible: int  # variants
    spent: int  # games
    same: SameGames

    @property
    def passed_over(self) -> dict[str, Flaw]:
        """Those that do not fail the goals, but may not be recommended."""
        hopeful = (each for each in self.runners_up if each.status(*self.goals) != "failed")
        return {each.name: flaw for each in hopeful if (flaw := each.objection(self.goals))}

    @property
    def side_effects(self) -> Differences:
        """Empty if the best is the present game."""
        return self.differences.get(self.best.name, {})

    @property
    def file(self) -> str:
        return TUNED_FILE if self.succeeded else NEAREST_FILE


def find(run: Run) -> TuneFindings:
    details, (screen,), (confirmed,) = run.manifest.details, groups(run), groups(run, CONFIRM_STAGE)
    present, goals, winner = screen.baseline.name, [parse_goal(text) for text in details["goals"]], details["winner"]
    fresh = {name: measure(run, series) for name, series in confirmed.series.items()}
    goals = anchored(goals, fresh[present].estimates)
    sizes = {name: (count, distance) for name, (count, distance) in details["sizes"].items()}

    def standing(name: str) -> tuple[bool, bool, bool, float, tuple[int, float]]:
        miss = sum(goal.miss(fresh[name].estimates[goal.metric].value) for goal in goals)
        is_passed_over = name != present and bool(fresh[name].objection(goals))
        return name != winner, is_passed_over, any(map(fresh[name].cannot_meet, goals)), miss, sizes[name]

    best, *others = sorted(fresh, key=standing)
    others = [name for name in others if name != present]
    # Screening stops on what it sees, so only the fresh games can bear a comparison.
    against_present = confirmed.only(present, best, *others)
    tables = {COMPARISON_FILE: against_present.comparison} if against_present.others else {}
    same, config = same_games_in(run), fresh[present].series.config
    file, aim = TUNED_FILE if winner else NEAREST_FILE, "Meets" if winner else "Comes nearest to"
    note = f"{aim} the goals: {', '.join(map(str, goals))}."
    saved = kept_config(run, fresh[best].series.config, config, f"{present}-{file.removesuffix('.yaml')}", note)
    return TuneFindings(
        run=run,
        goals=goals,
        present=fresh[present],
        best=fresh[best],
        runners_up=[fresh[name] for name in others],
        differences=against_present.differences(),
        trades=confirmed.only(best, *others).differences(),
        screened=[measure(run, series, {goal.metric for goal in goals}) for series in screen.series.values()],
        sizes=sizes,
        possible=details["grid"],
        spent=details["spent"],
        same=same,
        tables=tables | skipped_table(details["skipped"] | same.reasons()),
        configs={file: saved},
        checked=[fresh[best].series],
        varied=screen.others,
        succeeded=bool(winner),
    )


def plan(request: TuneRequest) -> Plan:
    present, goals = request.present, request.read_goals(request.goals)
    texts, known = list(map(str, goals)), Changes(present, request.axes)
    # Which variants it will try is not known beforehand, but each is made of the single changes.
    family = [present, *(each.config for each in known.of_count(1))]
    is_small = sum(known.counts()) - 1 <= _MOST_OWN_CLUBS
    screening = Screening(family, most_own=len(family) if is_small else -1, most_shared=_MOST_SHARED_CLUBS)

    def play(session: StudySession) -> None:
        changes = Changes(present, request.axes, once=not session.is_of_earlier_release)
        session.details["goals"] = texts
        budget = request.budget // (1 + request.measures_spread)  # the spread takes as many games again
        session.expect(request.budget, at_most=True)
        tuning = partial(Tuning, session, changes, request.pair, goals, most_each=request.games or MAX_GAMES)
        if session.is_of_earlier_release:
            tuning(budget, screens=lambda _: family, confirms=lambda _: family).search()
            return
        session.details[SAME] = changes.same  # it grows with the search
        if any(player.is_learned for player in request.pair):
            session.standoff_games = min(session.standoff_games, math.ceil(budget * _STANDOFFS))
            budget = int(budget * (1 - _KEPT_FOR_THE_CLUBS)) // (1 + names_standoffs(goals))
        tuning(budget, screens=screening.shared, confirms=own_clubs).search()
        fresh = session.run.manifest.stage(CONFIRM_STAGE)
        games = min(fresh[0].games, math.ceil(request.budget * _PROBING))
        screening.measure_error(session, request.bot_pairs, [series.config for series in fresh], games)

    files = [TUNED_FILE, NEAREST_FILE, COMPARISON_FILE, SKIPPED_FILE, *CONFIRM_FILES, PROBE_FILE]
    return Plan(f"{present.name}-tune", play, screening.clubs(_LIKELY_FINALISTS), files, identity=[request.axes, texts])
