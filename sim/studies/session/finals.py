"""The best of a screening play fresh games, each with its own club, until the winner is known."""

from collections.abc import Sequence

from sim.analysis.goals import Goal
from sim.config import Config
from sim.runner.store.manifest import CONFIRM_STAGE
from sim.studies.findings.finalists import MOST_LOOKS, Finalists, finalists_of
from sim.studies.findings.groups import groups
from sim.studies.request.base import LineupRequest
from sim.studies.session.lineup import play_lineup
from sim.studies.session.session import StudySession

FINALISTS = 3
_ENOUGH_FRESH_GAMES = 10_000


def fresh_games(games: int, look: int = 1) -> int:
    """Twice as many as in the screening and again at each look, unless that has plenty already."""
    return max(games, min(games << look, _ENOUGH_FRESH_GAMES))


def play_finals(
    session: StudySession, request: LineupRequest, ranked: Sequence[Config], goals: Sequence[Goal], games: int
) -> list[Config]:
    """`ranked` is the screening's order, best first, on `games` each. Returns the present game and the finalists."""
    present = request.present

    def play(count: int, look: int) -> tuple[list[Config], Finalists]:
        configs = [present, *(each for each in ranked[:count] if each.name != present.name)]
        play_lineup(session, request, configs, fresh_games(games, look), CONFIRM_STAGE)
        return configs, finalists_of(groups(session.run, CONFIRM_STAGE)[0], goals)

    count = FINALISTS
    configs, found = play(count, 1)
    if len(found.passed_over) == len(configs) - 1:  # none is left to recommend, so the next few get their chance
        count += FINALISTS
        configs, found = play(count, 1)
    for look in range(2, MOST_LOOKS + 1):
        if not found.tied or fresh_games(games, look) == fresh_games(games, look - 1):
            break
        configs, found = play(count, look)
    return configs
