"""The games of `lbf train`, and what they show. Seating the club trains it."""

from dataclasses import dataclass

import pandas as pd

from sim.analysis.learning import exam_score
from sim.analysis.ratings import cross_table
from sim.analysis.stats.estimate import Estimate
from sim.errors import RunError
from sim.runner.store.folder import Run
from sim.studies.findings.base import Findings
from sim.studies.findings.training_summary import TrainingSummary, training_summaries
from sim.studies.session.session import Order, Plan, StudySession
from sim.studies.train.request import DEFAULT_TRIAL_GAMES, TrainRequest

LEARNING_FILE, STRENGTH_FILE = "learning.csv", "strength.csv"
_COLUMNS = ["round", "positions", "games", "wins", "draws", "score", "low", "high"]


@dataclass(frozen=True, kw_only=True)
class TrainFindings(Findings):
    summary: TrainingSummary
    score: Estimate  # against tactician, over both seats, on games that training never met
    draws: float  # their share of those games


def find(run: Run) -> TrainFindings:
    series, trained = run.manifest.series, training_summaries(run)
    if not trained:
        raise RunError(
            f"The networks of {run.path} are missing or damaged. Run this again: {run.manifest.command_line}"
        )
    games = {each.bots: run.games(each) for each in series}
    strength = cross_table(games).head(1)
    score = strength.to_dict("records")[0]
    rows = [
        (number, exam.positions, exam.games, exam.wins, exam.draws, found.value, found.low, found.high)
        for number, exam in enumerate(trained[0].exams)
        for found in [exam_score(exam)]
    ]
    return TrainFindings(
        run=run,
        summary=trained[0],
        score=Estimate(score["score"], score["low"], score["high"], score["n"]),
        draws=sum(int((each["winner"] == "draw").sum()) for each in games.values()) / score["n"],
        tables={LEARNING_FILE: pd.DataFrame(rows, columns=_COLUMNS), STRENGTH_FILE: strength},
        checked=(),
    )


def plan(request: TrainRequest) -> Plan:
    config, games = request.present, request.games or DEFAULT_TRIAL_GAMES

    def play(session: StudySession) -> None:
        seatings = request.pair, (request.pair[1], request.pair[0])
        session.play([Order(f"{one.name} vs {other.name}", config, (one, other), games) for one, other in seatings])

    return Plan(f"{config.name}-train", play, [[config]], [LEARNING_FILE, STRENGTH_FILE])
