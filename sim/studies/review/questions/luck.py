"""How much of the result is luck, and how much does skill count?"""

from functools import partial

from sim.analysis.stats.estimate import Estimate
from sim.config import Config
from sim.config.ceilings import ceilings
from sim.runner.match import Held
from sim.studies.review.checks import USUAL_PLAY, Check, Duel, Matchup, Measurement, StageGames, typical_game
from sim.studies.review.questions.deals import BLOCK, DEAL_HELD, between_blocks, has_deals

# The same luck gives other tokens once the piles differ, and at other moments, so the share of the draws errs low.
_DRAWS_HELD = Matchup("draws held", USUAL_PLAY.bots, 4_800, held=Held(draws=BLOCK))
_BOTH_HELD = Matchup("deal and draws held", USUAL_PLAY.bots, 4_800, held=Held(BLOCK, BLOCK))


def checks(config: Config) -> list[Check]:
    doubling, weaker = Duel("doubled search", 1_600, "short search"), Duel("careless", 2_000)
    sources = {"deal": DEAL_HELD} if has_deals(config) else {}
    sources |= {"draws": _DRAWS_HELD} if ceilings(config).get("tokens_drawn") != 0 else {}
    return [
        *(Check(f"from_{name}", name, (matchup,), partial(_explained, matchup)) for name, matchup in sources.items()),
        Check("from_play", "play", (_BOTH_HELD,), _left_to_play),
        Check("doubling", "doubled search", doubling.matchups, doubling.score),
        Check("weaker", "weaker player", weaker.matchups, weaker.score),
    ]


def _explained(matchup: Matchup, stage_games: StageGames) -> Measurement:
    """The share of the result's variance that lies between blocks of games, and so in what each block holds fixed."""
    return Measurement(between_blocks(stage_games.games(matchup)).share, typical_game(stage_games, matchup))


def _left_to_play(stage_games: StageGames) -> Measurement:
    luck, example, _ = _explained(_BOTH_HELD, stage_games)
    return Measurement(Estimate(1 - luck.value, 1 - luck.high, 1 - luck.low, luck.n), example)
