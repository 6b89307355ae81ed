"""Has the first player an edge, at any level of skill?"""

from functools import partial

from sim.analysis.fairness import fairness
from sim.analysis.stats.estimate import without_interval
from sim.config import Config
from sim.studies.review.checks import USUAL_PLAY, Bench, Check, Reading, Trial, typical

_LEVELS = (Trial("careless", ("careless", "careless"), 4_000), USUAL_PLAY, Trial("master", ("master", "master"), 900))


def checks(config: Config) -> list[Check]:
    return [Check("seat", trial.bots[0], (trial,), partial(_edge, trial), trial.bots[0]) for trial in _LEVELS]


def _edge(trial: Trial, bench: Bench) -> Reading:
    games = bench.games(trial)
    found = fairness(games, bench.run.manifest.tolerance)
    score = found.score
    # Draws pull a score to a half: then it can still show an edge, but not that there is none.
    if found.obstacles and score.inside(0.5 - found.tolerance, 0.5 + found.tolerance):
        score = without_interval(score.value, score.n)
    favoured = "first" if score.value > 0.5 else "second"
    return Reading(score, typical(bench, trial, (games["winner"] == favoured).to_numpy()))
