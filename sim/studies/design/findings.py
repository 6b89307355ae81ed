"""What `lbf design` finds. All figures are from the fresh games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sim.analysis.goals import anchored, parse_goal
from sim.runner.store.folder import Run
from sim.runner.store.manifest import CONFIRM_STAGE
from sim.studies.design.objective import Objective
from sim.studies.findings.base import Findings
from sim.studies.findings.groups import COMPARISON_FILE, Differences, groups
from sim.studies.findings.measured import Flaw, Measured, measure

DESIGNED_FILE = "designed.yaml"
RUNNER_UP_FILES = ("runner-up-1.yaml", "runner-up-2.yaml")
REMEDY_FILES = {
    kind: f"with-{kind.replace(' ', '-')}.yaml"
    for kind in ("limited turns", "pinned tile", "pie rule", "shorter first turn")
}
ANSWER_FILES = (DESIGNED_FILE, *RUNNER_UP_FILES, *REMEDY_FILES.values())


@dataclass(frozen=True, eq=False)
class Proposal:
    """New tiles, or a remedy."""

    measured: Measured
    kind: str  # "tiles", or the kind of remedy
    differences: Differences  # against the present game
    gains: Sequence[str]  # the goals' metrics that are shown to be better
    harms: Sequence[str]  # the metrics that are beyond their limits
    stalls: bool
    helps: bool
    miss: float
    objection: Flaw | None

    @property
    def is_sound(self) -> bool:
        return not self.harms and not self.stalls


@dataclass(frozen=True, kw_only=True)
class DesignFindings(Findings):
    """`succeeded` says whether anything helps, or the given goals are met as it is."""

    objective: Objective
    present: Measured
    present_miss: float
    is_met_already: bool
    best: Proposal | None  # the tiles to make, if any help
    others: Sequence[Proposal]  # the other finalists, in the search's order
    trades: Mapping[str, Differences]  # of those, against the best
    remedies: Sequence[Proposal]  # the best first
    edits: int  # the most that were allowed
    searched: bool  # not if the present game showed nothing to mend
    sifted: int
    played: int  # sets of tiles
    correlation: float | None  # of the sieve's forecasts with the played scores of the present game's deals
    search_bots: tuple[str, str]

    @property
    def passed_over(self) -> dict[str, Flaw]:
        """Those that would help, but may not be recommended."""
        return {each.measured.name: each.objection for each in (*self.others, *self.remedies) if each.objection}


def find(run: Run) -> DesignFindings:
    details, (fresh,) = run.manifest.details, groups(run, CONFIRM_STAGE)
    objective = Objective([parse_goal(text) for text in details["goals"]], run.manifest.tolerance)
    standoff_goals = [parse_goal(text) for text in details.get("standoff_goals", ())]
    fresh = replace(fresh, asked=tuple(goal.metric for goal in objective.goals))
    present, differences = measure(run, fresh.baseline), fresh.differences()
    objective = replace(objective, given=anchored(objective.given, present.estimates))
    is_met_already = bool(objective.given) and present.status(*objective.given) == "met"

    def miss(measured: Measured) -> float:
        return objective.miss({metric: each.value for metric, each in measured.estimates.items()})

    def proposal(name: str, kind: str) -> Proposal:
        measured, ours = measure(run, fresh.series[name]), differences[name]
        harms, stalls = objective.harms(ours), measured.fairness.balance == "no_verdict"
        helps = objective.are_served(ours) and not harms and not stalls and not is_met_already
        objection = measured.objection(standoff_goals) if helps else None
        helps = helps and not objection and measured.status(*standoff_goals) != "failed"
        return Proposal(measured, kind, ours, objective.gains(ours), harms, stalls, helps, miss(measured), objection)

    designs = [proposal(name, "tiles") for name in details["designs"]]
    remedies = [proposal(name, kind) for name, kind in details["remedies"].items()]
    remedies.sort(key=lambda each: (not each.helps, not each.is_sound, each.miss))
    best = next((each for each in designs if each.helps), None)
    others = [each for each in designs if each is not best]
    chosen = best or next((each for each in remedies if each.helps), None)
    first, second = details["bots"]
    return DesignFindings(
        run=run,
        objective=objective,
        present=present,
        present_miss=miss(present),
        is_met_already=is_met_already,
        best=best,
        others=others,
        trades=fresh.only(*(each.measured.name for each in (best, *others))).differences() if best else {},
        remedies=remedies,
        edits=details["edits"],
        searched=details["searched"],
        sifted=details["sifted"],
        played=details["played"],
        correlation=details["correlation"],
        search_bots=(first, second),
        tables={COMPARISON_FILE: fresh.comparison} if fresh.others else {},
        checked=[(chosen.measured if chosen else present).series],
        succeeded=bool(chosen) or is_met_already,
    )
