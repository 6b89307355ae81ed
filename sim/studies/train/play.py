"""The games of `lbf train`. Seating the club trains it."""

from sim.studies.shared.playing.plan import Plan
from sim.studies.shared.playing.study_session import Order, StudySession
from sim.studies.train.findings import LEARNING_FILE, STRENGTH_FILE
from sim.studies.train.request import DEFAULT_TRIAL_GAMES, TrainRequest


def plan(request: TrainRequest) -> Plan:
    config, games = request.present, request.games or DEFAULT_TRIAL_GAMES

    def play(session: StudySession) -> None:
        seatings = request.pair, (request.pair[1], request.pair[0])
        session.play([Order(f"{one.name} vs {other.name}", config, (one, other), games) for one, other in seatings])

    return Plan(f"{config.name}-train", play, [[config]], [LEARNING_FILE, STRENGTH_FILE])
