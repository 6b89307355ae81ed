"""How much do the deals differ, and how many of them are lopsided?"""

import itertools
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
from sim.studies.review.inquiry import Bench, Check, Reading, Trial
from sim.studies.review.norms import LOPSIDED
from sim.studies.review.readings import typical

BLOCK = 24  # games that share what is held; each member has each seat three times in them
_FEWEST_BLOCKS = 4
DEAL_HELD = Trial("deal held", ("club", "club"), 7_200, held=Held(deal=BLOCK))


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


def lopsided_share(score: Estimate, sd: Estimate) -> Estimate:
    """If the deals' true scores follow a bell curve. The ends are the extremes over both intervals."""

    def share(mean: float, deviation: float) -> float:
        deviation = max(deviation, 1e-9)
        return float(special.ndtr((mean - LOPSIDED) / deviation) + special.ndtr((1 - LOPSIDED - mean) / deviation))

    if not (score.half_width >= 0 and sd.half_width >= 0):
        return BLANK
    means = score.low, score.high, min(max(0.5, score.low), score.high)
    shares = [share(*each) for each in itertools.product(means, (sd.low, sd.high))]
    return Estimate(share(score.value, sd.value), min(shares), max(shares), score.n).clipped(0, 1)


def _spread(bench: Bench) -> Reading:
    return Reading(between_blocks(bench.games(DEAL_HELD)).sd)


def _lopsided(bench: Bench) -> Reading:
    games, sd = bench.games(DEAL_HELD), _spread(bench).estimate
    score, deals = estimate(games, HEADLINE), deal_scores(games)
    # The games of a deal go together, so the mean is less sure than their number suggests.
    reach = (score.half_width**2 + 4 * sd.value**2 * BLOCK / len(games)) ** 0.5
    share = lopsided_share(Estimate(score.value, score.value - reach, score.value + reach, score.n), sd)
    worst = deals.iloc[int((deals[HEADLINE] - 0.5).abs().where(deals["n"] >= BLOCK, 0).argmax())]
    favoured = "first" if worst[HEADLINE] > 0.5 else "second"
    telling = (games["layout"] == worst["layout"]) & (games["winner"] == favoured)
    return Reading(share, typical(bench, DEAL_HELD, telling.to_numpy()), (score.value, sd.value))
