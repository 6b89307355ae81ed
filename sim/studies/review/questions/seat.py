"""Has the first player an edge, at any level of skill?"""

from functools import partial

from sim.analysis.fairness import fairness
from sim.analysis.stats.estimate import without_interval
from sim.config import Config
from sim.studies.review.checks import USUAL_PLAY, Check, Matchup, Measurement, StageGames, typical_game

_LEVELS = (
    Matchup("careless", ("careless", "careless"), 4_000),
    USUAL_PLAY,
    Matchup("master", ("master", "master"), 900),
)


def checks(config: Config) -> list[Check]:
    return [Check("seat", matchup.bots[0], (matchup,), partial(_edge, matchup), matchup.bots[0]) for matchup in _LEVELS]


def _edge(matchup: Matchup, stage_games: StageGames) -> Measurement:
    games = stage_games.games(matchup)
    found = fairness(games, stage_games.run.manifest.tolerance)
    score = found.score
    # Draws pull a score to a half: then it can still show an edge, but not that there is none.
    if found.obstacles and score.inside(0.5 - found.tolerance, 0.5 + found.tolerance):
        score = without_interval(score.value, score.n)
    favoured = "first" if score.value > 0.5 else "second"
    return Measurement(score, typical_game(stage_games, matchup, (games["winner"] == favoured).to_numpy()))
