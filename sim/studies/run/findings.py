"""What `lbf run` finds."""

from dataclasses import dataclass

from sim.runner.store.folder import Run
from sim.studies.shared.judging.common_findings import Findings
from sim.studies.shared.judging.conclusions import ask_panel, fairness_conclusions
from sim.studies.shared.judging.groups import groups
from sim.studies.shared.judging.measured import Measured, measure


@dataclass(frozen=True, kw_only=True)
class RunFindings(Findings):
    game: Measured


def find(run: Run) -> RunFindings:
    played = groups(run)
    return RunFindings(
        run=run,
        game=measure(run, played[0].baseline),
        checked=[group.baseline for group in played],
        panel=ask_panel(played, fairness_conclusions),
    )
