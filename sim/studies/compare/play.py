"""The games of `lbf compare`."""

from sim.studies.compare.request import CompareRequest
from sim.studies.shared.judging.conclusions import PANEL_FILE
from sim.studies.shared.judging.groups import COMPARISON_FILE
from sim.studies.shared.playing.lineup import play_enough
from sim.studies.shared.playing.plan import Plan
from sim.studies.shared.playing.study_session import StudySession


def plan(request: CompareRequest) -> Plan:
    def play(session: StudySession) -> None:
        play_enough(session, request, request.configs, request.games_each())

    baseline, *variants = request.configs
    name = f"{baseline.name}-vs-{variants[0].name if len(variants) == 1 else len(variants)}"
    return Plan(name, play, [[config] for config in request.configs], [COMPARISON_FILE, PANEL_FILE])
