"""The games of `lbf tune`, and what they show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sim.analysis.goals import Goal, parse_goal
from sim.config.limits import MAX_GAMES
from sim.runner.store.folder import Run
from sim.runner.store.manifest import CONFIRM_STAGE
from sim.studies.findings.base import Findings, skipped_table
from sim.studies.findings.groups import COMPARISON_FILE, Differences, groups
from sim.studies.findings.measured import Measured, measure
from sim.studies.findings.same_games import SAME, SameGames, plays_each_variant, same_games_in
from sim.studies.request.grid import SKIPPED_FILE
from sim.studies.session.session import CONFIRM_FILES, Plan, StudySession
from sim.studies.tune.request import TuneRequest
from sim.studies.tune.search import Changes, Tuning

TUNED_FILE, NEAREST_FILE = "tuned.yaml", "nearest.yaml"


@dataclass(frozen=True, kw_only=True)
class TuneFindings(Findings):
    """`succeeded` says whether `best` meets the goals, or is only the nearest. All but `screened` is on fresh games."""

    goals: Sequence[Goal]
    present: Measured
    best: Measured
    runners_up: Sequence[Measured]
    side_effects: Differences  # of the best against the present game; empty if they are one
    trades: Mapping[str, Differences]  # of each runner-up against the best
    screened: Sequence[Measured]
    sizes: Mapping[str, tuple[int, float]]  # of each variant's change: how many settings, and how far
    possible: int  # variants
    spent: int  # games
    same: SameGames

    @property
    def file(self) -> str:
        return TUNED_FILE if self.succeeded else NEAREST_FILE


def find(run: Run) -> TuneFindings:
    details, (screen,), (confirmed,) = run.manifest.details, groups(run), groups(run, CONFIRM_STAGE)
    present, goals, winner = screen.baseline.name, [parse_goal(text) for text in details["goals"]], details["winner"]
    fresh = {name: measure(run, series) for name, series in confirmed.series.items()}
    sizes = {name: (count, distance) for name, (count, distance) in details["sizes"].items()}

    def standing(name: str) -> tuple[bool, bool, float, tuple[int, float]]:
        miss = sum(goal.miss(fresh[name].estimates[goal.metric].value) for goal in goals)
        return name != winner, any(map(fresh[name].cannot_meet, goals)), miss, sizes[name]

    best, *others = sorted(fresh, key=standing)
    others = [name for name in others if name != present]
    # Screening stops on what it sees, so only the fresh games can bear a comparison.
    against_present = confirmed.only(present, best, *others)
    tables = {COMPARISON_FILE: against_present.comparison} if against_present.others else {}
    same = same_games_in(run)
    return TuneFindings(
        run=run,
        goals=goals,
        present=fresh[present],
        best=fresh[best],
        runners_up=[fresh[name] for name in others],
        side_effects=against_present.differences().get(best, {}),
        trades=confirmed.only(best, *others).differences(),
        screened=[measure(run, series, {goal.metric for goal in goals}) for series in screen.series.values()],
        sizes=sizes,
        possible=details["grid"],
        spent=details["spent"],
        same=same,
        tables=tables | skipped_table(details["skipped"] | same.reasons()),
        checked=[fresh[best].series],
        varied=screen.others,
        succeeded=bool(winner),
    )


def plan(request: TuneRequest) -> Plan:
    present, goals = request.present, request.read_goals(request.goals)
    texts = list(map(str, goals))

    def play(session: StudySession) -> None:
        once = not plays_each_variant(session.run.path)
        changes = Changes(present, request.axes, once)
        session.details["goals"] = texts
        if once:
            session.details[SAME] = changes.same  # it grows with the search
        budget = request.budget // (1 + request.measures_spread)  # the spread takes as many games again
        session.expect(request.budget, at_most=True)
        Tuning(session, changes, request.pair, goals, budget, request.games or MAX_GAMES).search()

    files = [TUNED_FILE, NEAREST_FILE, COMPARISON_FILE, SKIPPED_FILE, *CONFIRM_FILES]
    # Which variants it will try is not known beforehand, but each is made of these changes.
    singly = Changes(present, request.axes).of_count(1)
    family = [present, *(each.config for each in singly)]
    return Plan(f"{present.name}-tune", play, [family], files, identity=[request.axes, texts])
