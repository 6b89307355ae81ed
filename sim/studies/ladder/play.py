"""The games of `lbf ladder`."""

import itertools

from sim.studies.ladder.findings import LADDER_FILE, RATINGS_FILE
from sim.studies.ladder.request import DEFAULT_LADDER_GAMES, LadderRequest
from sim.studies.shared.playing.plan import Plan
from sim.studies.shared.playing.study_session import Order, StudySession


def plan(request: LadderRequest) -> Plan:
    config, players, games = request.present, request.players, request.games_each(DEFAULT_LADDER_GAMES)

    def play(session: StudySession) -> None:
        orders = [
            Order(f"{one.name} vs {other.name}", config, (one, other), games, traced=one is other is players[-1])
            for one, other in itertools.product(players, repeat=2)
        ]
        session.play(orders)

    return Plan(f"{config.name}-ladder", play, [[config]], [LADDER_FILE, RATINGS_FILE])
