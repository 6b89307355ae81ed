"""What one variant's games show, and whether that meets a goal."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from sim.analysis.fairness import Fairness, fairness
from sim.analysis.goals import Goal, Status
from sim.analysis.metrics import DEAL_SPREAD, HEADLINE, METRICS, STANDOFF_RATE
from sim.analysis.stats.estimate import Estimate
from sim.analysis.summary import estimates
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Series
from sim.studies.findings.spreads import deal_spread
from sim.studies.findings.standoffs import is_standoff, standoff_rate
from sim.studies.findings.training_summary import has_failed_check

Flaw = Literal["unlearned", "standoff"]

_READERS = {DEAL_SPREAD: deal_spread, STANDOFF_RATE: standoff_rate}


@dataclass(frozen=True, eq=False)
class Measured:
    series: Series
    fairness: Fairness
    estimates: Mapping[str, Estimate]
    flaws: Collection[Flaw] = ()

    @property
    def name(self) -> str:
        return self.series.name

    def cannot_meet(self, goal: Goal) -> bool:
        """Whether these games cannot meet the goal, whatever their figure: a score near a half needs decided games."""
        return goal.metric == HEADLINE and self.fairness.balance == "no_verdict"

    def objection(self, goals: Iterable[Goal]) -> Flaw | None:
        """Why it may not be recommended, whatever its figures. A goal for standoff_rate says what is wanted there."""
        accepted = ["standoff"] * any(goal.metric == STANDOFF_RATE for goal in goals)
        return next((flaw for flaw in self.flaws if flaw not in accepted), None)

    def status(self, *goals: Goal) -> Status:
        found = {"failed" if self.cannot_meet(goal) else goal.status(self.estimates[goal.metric]) for goal in goals}
        return "failed" if "failed" in found else "undecided" if "undecided" in found else "met"


def measure(run: Run, series: Series, metrics: Iterable[str] | None = None) -> Measured:
    balance = fairness(run.games(series), run.manifest.tolerance)
    return Measured(series, balance, figures(run, series, metrics), flaws_of(run, series))


def flaws_of(run: Run, series: Series) -> list[Flaw]:
    """What must be said wherever its figures are quoted: its club failed its check, or the game is a stand-off."""
    found: dict[Flaw, bool] = {
        "unlearned": has_failed_check(run, series),
        "standoff": is_standoff(standoff_rate(run, series).get(STANDOFF_RATE)),
    }
    return [flaw for flaw in found if found[flaw]]


def figures(run: Run, series: Series, metrics: Iterable[str] | None = None) -> dict[str, Estimate]:
    """These metrics, or all. One that has games of its own is left out unless those were played."""
    names = None if metrics is None else list(metrics)
    found = estimates(run.games(series), names and [name for name in names if not METRICS[name].has_own_games])
    return found | figures_apart(run, series, names)


def figures_apart(run: Run, series: Series, metrics: Collection[str] | None = None) -> dict[str, Estimate]:
    """Of the metrics that have games of their own."""
    readers = (read for name, read in _READERS.items() if metrics is None or name in metrics)
    return {name: found for read in readers for name, found in read(run, series).items()}
