"""Rules for the set-up that need no new components. The best of each kind is picked here, and judged later."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from sim.analysis.columns import Array
from sim.analysis.deals.scores import deal_scores
from sim.analysis.fairness import fairness
from sim.analysis.metrics import FAIR_SCORE, HEADLINE
from sim.config import Board, Config, Dealing, Placed, parse_layout
from sim.config.equivalence import game_key
from sim.studies.design.objective import Objective
from sim.studies.design.redrawing import changed_or_none
from sim.studies.design.request import DesignRequest
from sim.studies.design.surrogate import Moments, Surrogate, as_values
from sim.studies.session.session import Order, StudySession

RemedyKind = Literal["limited turns", "pinned tile", "pie rule", "shorter first turn", "fair set-ups"]

SET_UPS_STAGE = "set_ups"
_SET_UPS = 6  # for a die
_SET_UPS_PLAYED, _SET_UPS_SIFTED = 18, 72
_SHARE_FOR_SET_UPS = 0.04  # of the budget
_TRIES_OF_A_SET_UP = 128
_PRIOR_SD_OF_A_SET_UP = 0.04  # how far a single deal's forecast is taken to be off
_FEWEST_DEALS = 30
_MOST_TILES_LIMITED = 2  # a group must be able to remember it
_TURN_PENALTY = 0.05  # in tolerances, for each turn that is ruled out


class Remedy(NamedTuple):
    kind: RemedyKind
    config: Config
    layouts: tuple[str, ...] = ()

    def changes(self, present: Config) -> bool:
        """To limit the turns of a tile that looks alike in all of them, for one, leaves the game as it is."""
        return bool(self.layouts) or game_key(self.config) != game_key(present)


def pie_rule(config: Config) -> Config | None:
    return None if config.turn.pie else changed_or_none(config, {"turn.pie": True})


def turn_remedies(config: Config) -> Iterator[Remedy]:
    if with_pie := pie_rule(config):
        yield Remedy("pie rule", with_pie)
    steps = config.turn.opening_steps or config.turn.steps.first
    if steps > 1 and (shorter := changed_or_none(config, {"turn.opening_steps": steps - 1})):
        yield Remedy("shorter first turn", shorter)


class DealRemedies:
    """Each only rules out some deals, so the sieve's reading of the present game forecasts them all."""

    def __init__(
        self, session: StudySession, request: DesignRequest, objective: Objective, surrogate: Surrogate
    ) -> None:
        self._session, self._request, self._surrogate = session, request, surrogate
        self._objective = objective if objective.predictable else Objective((), objective.tolerance)
        self._config, self._dealing = request.present, Dealing(request.present.board)
        dealt = [[placed for row in parse_layout(layout) for placed in row] for layout in surrogate.layouts]
        dealt = [deal[self._dealing.first_place :] for deal in dealt]
        self._tiles = np.array([[placed.tile for placed in deal] for deal in dealt])
        self._degrees = np.array([[placed.degrees for placed in deal] for deal in dealt])

    def best(self) -> list[Remedy]:
        return [each for each in (self._limited_turns(), self._pinned_tile(), self._fair_set_ups()) if each]

    def _loss(self, kept: Array) -> float:
        if np.count_nonzero(kept) < _FEWEST_DEALS:
            return np.inf
        return self._objective.loss(as_values(self._surrogate.forecast(Moments.of(self._surrogate.chances[kept]))))

    def _limited_turns(self) -> Remedy | None:
        kept, limits = np.ones(len(self._tiles), bool), dict[str, list[int]]()
        for _ in range(_MOST_TILES_LIMITED):
            options = [
                (self._loss(narrowed) + _TURN_PENALTY * lost, tile, turns, narrowed)
                for tile, turns, lost in self._turn_limits()
                if tile not in limits
                for narrowed in [kept & ((self._tiles != tile) | np.isin(self._degrees, turns)).all(axis=1)]
            ]
            best = min(options, key=lambda option: option[0], default=None)
            if best is None or best[0] >= (self._loss(kept) if limits else np.inf):
                break
            _, tile, limits[tile], kept = best
        config = changed_or_none(self._config, {"board": {"turns": limits}}) if limits else None
        return Remedy("limited turns", config) if config else None

    def _turn_limits(self) -> Iterator[tuple[str, list[int], int]]:
        """A tile, the turns that it keeps, and how many it loses."""
        for placed in dict.fromkeys(self._dealing.box):
            turns = self._dealing.turns(placed)
            for count in range(1, len(turns)):
                yield from (
                    (placed.tile, list(some), len(turns) - count) for some in itertools.combinations(turns, count)
                )

    def _pinned_tile(self) -> Remedy | None:
        board = self._config.board
        names = [placed.tile for placed in board.pool]
        options = [
            (self._loss(self._tiles[:, place] == tile), tile, place)
            for tile in names
            for place in range(self._dealing.places if board.shuffle and not board.mirror else 0)
            if names.count(tile) == 1 and tile not in board.pinned and place not in self._dealing.pinned
        ]
        loss, tile, place = min(options, default=(np.inf, "", 0))
        config = changed_or_none(self._config, {"board": _pinning(board, tile, place)}) if loss < np.inf else None
        return Remedy("pinned tile", config) if config else None

    def _fair_set_ups(self) -> Remedy | None:
        surrogate, request = self._surrogate, self._request
        layouts = self._nearest_to_even(surrogate.layouts, surrogate.chances)
        count = min(_SET_UPS, len(layouts) // 2)
        if count < 2:
            return None
        sifted = list(layouts)[:_SET_UPS_SIFTED]
        forecasts = self._nearest_to_even(sifted, surrogate.chances_of(sifted, _TRIES_OF_A_SET_UP))
        shortlist = tuple(forecasts)[:_SET_UPS_PLAYED]
        each = min(int(request.budget * _SHARE_FOR_SET_UPS) // len(shortlist), request.most_each)
        order = Order(
            self._config.name,
            self._config,
            request.pair,
            each * len(shortlist),
            SET_UPS_STAGE,
            shortlist,
            shared=request.family,
        )
        games = self._session.run.games(self._session.play([order], "Trying set-ups")[0])
        trust = _PRIOR_SD_OF_A_SET_UP**2 / (_PRIOR_SD_OF_A_SET_UP**2 + 0.25 / each)
        leans = {
            layout: abs(trust * score + (1 - trust) * forecasts[layout] - FAIR_SCORE)
            for layout, score in deal_scores(games)[["layout", HEADLINE]].to_numpy().tolist()
            if fairness(games[games["layout"] == layout]).balance != "no_verdict"
        }
        picked = tuple(sorted(leans, key=leans.__getitem__)[:count])
        return Remedy("fair set-ups", self._config, picked) if len(picked) > 1 else None

    def _nearest_to_even(self, layouts: Sequence[str], chances: Array) -> dict[str, float]:
        scores = dict(zip(layouts, map(self._surrogate.score, chances.mean(axis=1).tolist()), strict=True))
        return dict(sorted(scores.items(), key=lambda item: round(abs(item[1] - FAIR_SCORE), 9)))


def _pinning(board: Board, tile: str, place: int) -> dict[str, object]:
    """The board's settings, with the tile changing places with the one that was written there."""

    def written(placed: Placed) -> str:
        return placed.tile if board.rotate else f"{placed.tile}@{placed.degrees}"

    pool, across = list(map(written, board.pool)), len(board.layout[0])
    was, places = [placed.tile for placed in board.pool].index(tile), across * len(board.layout)
    pool[was], pool[place] = pool[place], pool[was]
    rows = [pool[start : start + across] for start in range(0, places, across)]
    return {"layout": rows, "spare": pool[places:], "pinned": [*board.pinned, tile]}
