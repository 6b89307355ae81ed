"""How much do the deals differ, and how many of them are lopsided?"""

import math
from dataclasses import replace

import pandas as pd
from scipy import special

from sim.analysis.deals.scores import Spread, deal_scores, spread
from sim.analysis.metrics import HEADLINE
from sim.analysis.stats.estimate import BLANK, Estimate
from sim.analysis.summary import estimate
from sim.config import Config, Dealing
from sim.runner.match import Held
from sim.studies.review.checks import Check, Matchup, Measurement, StageGames, typical_game
from sim.studies.review.thresholds import LOPSIDED

BLOCK = 24  # games that share what is held; each member has each seat three times in them
_FEWEST_BLOCKS = 4
DEAL_HELD = Matchup("deal held", ("club", "club"), 7_200, held=Held(deal=BLOCK))


def has_deals(config: Config) -> bool:
    return Dealing(config.board).every(1) is None


def checks(config: Config) -> list[Check]:
    both = [Check("spread", "spread", (DEAL_HELD,), _spread), Check("lopsided", "lopsided", (DEAL_HELD,), _lopsided)]
    return both if has_deals(config) else []


def between_blocks(games: pd.DataFrame) -> Spread:
    """How far results differ with what the blocks hold fixed. Each `n` counts games."""
    if len(games) < _FEWEST_BLOCKS * BLOCK:
        return Spread(BLANK, BLANK, math.nan)
    found = spread(games.assign(layout=games["game"] // BLOCK))
    return Spread(replace(found.sd, n=len(games)), replace(found.share, n=len(games)), found.p)


def lopsided_share(sd: Estimate) -> Estimate:
    """If the deals' true scores follow a bell curve. An edge that a seat has on every deal is not the deal's fault."""
    value, low, high = (2 * float(special.ndtr(-LOPSIDED / end)) if end else 0.0 for end in (sd.value, sd.low, sd.high))
    return Estimate(value, low, high, sd.n)


def _spread(stage_games: StageGames) -> Measurement:
    return Measurement(between_blocks(stage_games.games(DEAL_HELD)).sd)


def _lopsided(stage_games: StageGames) -> Measurement:
    """The detail is the average score, and the spread."""
    games, sd = stage_games.games(DEAL_HELD), _spread(stage_games).estimate
    average, deals = estimate(games, HEADLINE).value, deal_scores(games)
    worst = deals.iloc[int((deals[HEADLINE] - average).abs().where(deals["n"] >= BLOCK, 0).argmax())]
    favoured = "first" if worst[HEADLINE] > average else "second"
    relevant = (games["layout"] == worst["layout"]) & (games["winner"] == favoured)
    return Measurement(
        lopsided_share(sd), typical_game(stage_games, DEAL_HELD, relevant.to_numpy()), (average, sd.value)
    )
