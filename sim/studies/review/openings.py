"""The first moves of stored games, and the club's favourites among them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sim.engine.game import Fish, Game, internals
from sim.runner.match import Held
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Series
from sim.runner.warmup import warm_up
from sim.studies.review.checks import USUAL_PLAY, Matchup, StageGames

_GAMES_A_DEAL = 112  # every pair of members, twice
_DEALS = _SHOWN_A_DEAL = 3
OPENING_GAMES = Matchup("openings", USUAL_PLAY.bots, _DEALS * _GAMES_A_DEAL + 50, held=Held(_GAMES_A_DEAL), traced=True)


class CommonOpening(NamedTuple):
    layout: str
    fish: Mapping[str, Fish]  # as turn 1 begins, in one of the games that opened so
    actions: Sequence[str]  # of turn 1, in that game
    steps: Sequence[str]  # those of them that make it this opening
    times: int = 1
    games: int = 1  # on this deal


def played_until(run: Run, series: Series, numbers: Sequence[int], turn: int) -> Iterator[Game]:
    """These games of a traced series, each as that turn begins or as it ended before."""
    warm_up(run.note)
    events = np.concatenate([played.events for played in run.store.read(series.key, range(max(numbers) + 1))])
    events, layouts = events[events["turn"] < turn], run.games(series)["layout"]
    for number in numbers:
        game = Game(series.config, layout=str(layouts.iloc[number]))
        for code in events["action"][events["game"] == number].tolist():
            game.play(internals(game).text(code))
        yield game


def common_openings(stage_games: StageGames) -> list[CommonOpening]:
    """For a few deals, the commonest first turns. Those that take the same steps in any order count as one."""
    series = stage_games.series(OPENING_GAMES)
    numbers = range(min(series.games, _DEALS * _GAMES_A_DEAL))
    set_ups, turns = (played_until(stage_games.run, series, numbers, turn) for turn in (1, 2))
    by_deal: dict[str, dict[tuple[str, ...], list[CommonOpening]]] = defaultdict(lambda: defaultdict(list))
    for before, after in zip(set_ups, turns, strict=True):
        actions = after.history[len(before.history) :]
        steps = [action for action in actions if ":" not in action]
        by_deal[before.layout][tuple(sorted(steps))].append(CommonOpening(before.layout, before.fish, actions, steps))
    found = []
    for alike in by_deal.values():
        first, *others = sorted(alike.values(), key=len, reverse=True)[: _SHOWN_A_DEAL * _DEALS // len(by_deal)]
        for same in (first, *(each for each in others if len(each) > 1)):
            found.append(same[0]._replace(times=len(same), games=sum(map(len, alike.values()))))
    return found
