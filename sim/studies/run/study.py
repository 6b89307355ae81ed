"""The games of `lbf run`, and what they show."""

from dataclasses import dataclass

from sim.runner.store.folder import Run
from sim.studies.findings.base import Findings
from sim.studies.findings.groups import groups
from sim.studies.findings.measured import Measured, measure
from sim.studies.findings.panel import PANEL_FILE, ask_panel, fairness_conclusions
from sim.studies.run.request import RunRequest
from sim.studies.session.lineup import play_enough
from sim.studies.session.session import Plan, StudySession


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


def plan(request: RunRequest) -> Plan:
    def play(session: StudySession) -> None:
        play_enough(session, request, request.configs, request.games_each())

    return Plan(request.present.name, play, [request.configs], [PANEL_FILE])
