"""The games of `lbf run`."""

from sim.studies.run.request import RunRequest
from sim.studies.shared.judging.conclusions import PANEL_FILE
from sim.studies.shared.playing.lineup import play_enough
from sim.studies.shared.playing.plan import Plan
from sim.studies.shared.playing.study_session import StudySession


def plan(request: RunRequest) -> Plan:
    def play(session: StudySession) -> None:
        play_enough(session, request, request.configs, request.games_each())

    return Plan(request.present.name, play, [request.configs], [PANEL_FILE])
