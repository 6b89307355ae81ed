"""What one variant's games show, and whether that meets a goal."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from sim.analysis.fairness import Fairness, fairness
from sim.analysis.goals import Goal, Status
from sim.analysis.metrics import DEAL_SPREAD, HEADLINE
from sim.analysis.stats.estimate import Estimate
from sim.analysis.summary import estimates
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Series
from sim.studies.findings.spreads import deal_spread


@dataclass(frozen=True, eq=False)
class Measured:
    series: Series
    fairness: Fairness
    estimates: Mapping[str, Estimate]

    @property
    def name(self) -> str:
        return self.series.name

    def cannot_meet(self, goal: Goal) -> bool:
        """Whether these games cannot meet the goal, whatever their figure: a score near a half needs decided games."""
        return goal.metric == HEADLINE and self.fairness.balance == "no_verdict"

    def status(self, *goals: Goal) -> Status:
        found = {"failed" if self.cannot_meet(goal) else goal.status(self.estimates[goal.metric]) for goal in goals}
        return "failed" if "failed" in found else "undecided" if "undecided" in found else "met"


def measure(run: Run, series: Series, metrics: Iterable[str] | None = None) -> Measured:
    return Measured(series, fairness(run.games(series), run.manifest.tolerance), figures(run, series, metrics))


def figures(run: Run, series: Series, metrics: Iterable[str] | None = None) -> dict[str, Estimate]:
    """These metrics, or all that were measured."""
    names = None if metrics is None else list(metrics)
    found = estimates(run.games(series), names and [name for name in names if name != DEAL_SPREAD])
    return found | deal_spread(run, series) if names is None or DEAL_SPREAD in names else found
