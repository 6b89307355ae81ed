"""Does a simple policy do as well as full play?"""

from functools import partial

from sim.config import Config
from sim.config.possibilities import Possibilities
from sim.studies.review.checks import Check, Duel, Measurement, StageGames
from sim.studies.review.players import SIMPLE_POLICIES

HIDE = "get ahead and hide"
_OFTEN_AHEAD = 0.2


def checks(config: Config) -> list[Check]:
    duels = {subject: Duel(bot, 1_200) for subject, bot in SIMPLE_POLICIES.items()}
    found = [Check("simple", name, duel.matchups, duel.score, SIMPLE_POLICIES[name]) for name, duel in duels.items()]
    return found + [hider_check(Duel("hider", 1_000))] * (min(config.win.captures) > Possibilities(config).least_worth)


def hider_check(duel: Duel, subject: str = HIDE) -> Check:
    return Check("hider", subject, duel.matchups, partial(_hiding, duel))


def _hiding(duel: Duel, stage_games: StageGames) -> Measurement | None:
    """A hider that is seldom ahead is just the club. The detail is the share of its wins that came at a limit."""
    games = duel.games(stage_games)
    if games["struck_first"].mean() < _OFTEN_AHEAD:
        return None
    won = games["points"] == 1
    sat_out = won & games["reason"].isin(["quiet", "turn_limit"])
    relevant = sat_out if 2 * sat_out.sum() >= won.sum() else won & games["struck_first"]
    share = float(sat_out.sum() / max(won.sum(), 1))
    return Measurement(duel.score(stage_games).estimate, duel.example(stage_games, relevant), share)
