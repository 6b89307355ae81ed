"""A second or two of games, for a first idea of what an edit does."""

from typing import Any

from sim.analysis.fairness import fairness
from sim.analysis.metrics import DEFAULT_TOLERANCE, HEADLINE
from sim.analysis.summary import estimate
from sim.bots.players import Player
from sim.config import BUILTIN_BOTS, Config
from sim.engine import ENGINE_VERSION
from sim.report.formatting import bots_phrase, figure, interval
from sim.report.grammar import capital, counted
from sim.report.verdicts import balance_words, fair_band
from sim.runner.frames import games_frame
from sim.runner.match import Chunk, Match
from sim.runner.workers.process import work

_BOT = Player("tactician", BUILTIN_BOTS["tactician"])  # it needs no training, whatever the rules
_MOST_GAMES = 4_000
_SECONDS = 1.5
_LENGTH = "turns_p50"


def rough_estimate(config: Config) -> dict[str, Any]:
    played, _ = work(Chunk(Match(config, (_BOT, _BOT), config.run.seed), range(_MOST_GAMES)), _SECONDS, ENGINE_VERSION)
    bots = _BOT.name, _BOT.name
    games = games_frame(config.name, config, bots, [played])
    found, length = fairness(games), estimate(games, _LENGTH)
    score, has_verdict = found.score, found.balance != "no_verdict"
    return {
        "score": figure(HEADLINE, score.value),
        "score_range": interval(HEADLINE, score),
        "bar": [score.low, score.value, score.high, *fair_band(DEFAULT_TOLERANCE)] if has_verdict else None,
        "verdict": "Too close to call" if found.balance == "undecided" else capital(balance_words(found, bots)),
        "length": figure(_LENGTH, length.value),
        "length_range": interval(_LENGTH, length),
        "basis": f"{counted(len(games), 'game')}, with {bots_phrase(bots)}",
    }
