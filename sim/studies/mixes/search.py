"""The games of `lbf mixes`: some piles all over the map, more where they are worth most, and then the finalists."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import compress

import numpy as np

from sim.analysis.metrics import HEADLINE
from sim.analysis.mixes.choice import best_first, gain
from sim.analysis.mixes.geometry import spread_out
from sim.analysis.mixes.model import Predictions
from sim.analysis.stats.estimate import Estimate
from sim.bots.players import Player
from sim.config import Config
from sim.config.limits import MAX_GAMES
from sim.runner.match import POOLED_STAGE
from sim.studies.findings.measured import figures
from sim.studies.mixes.aims import USUAL_WISHES, Aim, aims, metrics_for, within_reach
from sim.studies.mixes.piles import Piles, fit_models
from sim.studies.mixes.request import MixesRequest
from sim.studies.session.screening import Screening
from sim.studies.session.session import Order, StudySession

_ROUND_ROBIN = 56  # games that seat each pair of a club's members once
_MOST_FIRST_PILES = 168  # so the time hardly grows with the map. Many piles teach a model more than many games do.
_FIRST_SHARE = 0.75  # of the map's games
_LATER_ROUNDS, _PILES_A_ROUND = 2, 8  # that many of the most promising, and twice as many of the least sure
_FINALS_SHARES, _USUAL_FINALS = (0.25, 0.4), 28_000  # the finalists' games are as near to that as the shares allow
_MOST_FINAL_GAMES = 20_000  # for each. Beyond that, a club's members differ by more than luck does.
_FINALISTS = 3  # for given goals
_AS_GOOD = 0.5  # tolerances. A finalist that comes this near to the best for a wish spares a training.
_MOST_SHARED_CLUBS = 8  # fewer, or with less training, they find games too short, by more than the intervals cover
_MOST_OWN_CLUBS = 5

Figures = Mapping[str, Predictions]


class Search:
    def __init__(self, request: MixesRequest, piles: Piles) -> None:
        self._request, self._piles = request, piles
        self._given = request.read_goals(request.goals) if request.goals else []
        self._most_games = request.games or MAX_GAMES
        self._most_finalists = _FINALISTS if self._given else 1 + len(USUAL_WISHES)
        least, most = (share * request.budget for share in _FINALS_SHARES)
        self._final_games = min(
            int(np.clip(_USUAL_FINALS, least, most)), _MOST_FINAL_GAMES * (self._most_finalists + 1)
        )
        self._points = piles.coordinates.of(piles.counts)
        self._first = spread_out(self._points, _MOST_FIRST_PILES, piles.nearest)
        self._variants: dict[int, Config] = {}
        self._pooled: dict[int, int] = {}  # games, by row

    @cached_property
    def _screening(self) -> Screening:
        """It depends on neither the goals nor the budget, so that another question can use the same games."""
        return Screening([self._request.present, *map(self._variant, self._first)], _MOST_OWN_CLUBS, _MOST_SHARED_CLUBS)

    def own_clubs(self) -> list[list[Config]]:
        """For the time estimate. Some piles stand in for the finalists."""
        rows = self._first[-self._most_finalists :] if self._screening.is_needed else self._first
        return [[self._request.present], *([self._variant(row)] for row in rows)]

    def shared_clubs(self) -> list[tuple[Player, Sequence[Config]]]:
        learned = [player for player in self._request.pair if player.is_learned]
        return [(each, group) for each in learned for group in self._screening.groups]

    def play(self, session: StudySession) -> None:
        request = self._request
        session.expect(request.budget, at_most=True)
        # The present game comes first, as the limits are measured from it.
        (present,) = session.play(self._final_orders(session, [], self._most_finalists), "Playing the present pile")
        now = figures(session.run, present)
        several = aims(self._given, now, request.tolerance)
        metrics = [*metrics_for(several), *(goal.metric for aim in several for goal in aim.all)]

        def modelled() -> tuple[Figures, list[Aim]]:
            models = fit_models(session.run, self._piles, metrics)
            found = {name: model.predict(self._piles.counts) for name, model in models.items()}
            return found, within_reach(several, found[HEADLINE].value, now, request.tolerance)

        games = request.budget - self._final_games
        self._pool(session, self._first, int(_FIRST_SHARE * games), "Mapping the piles")
        for rounds_left in range(_LATER_ROUNDS, 0, -1):
            rows = self._worth_more_games(*modelled())
            self._pool(session, rows, (games - sum(self._pooled.values())) // rounds_left, "Refining the map")
        finalists = self._finalists(*modelled(), now)
        session.play(self._final_orders(session, finalists, len(finalists)), "Confirming")

    def _variant(self, row: int) -> Config:
        if row not in self._variants:
            self._variants[row] = self._piles.variant(self._piles.all[row])
        return self._variants[row]

    def _pool(self, session: StudySession, rows: Sequence[int], games: int, task: str) -> None:
        """Share out at most so many further games. If they do not go round, the first rows get them."""
        rows = rows[: games // min(_ROUND_ROBIN, self._most_games)]
        for row in rows:
            self._pooled[row] = min(self._pooled.get(row, 0) + games // len(rows), self._most_games)
        orders = [
            Order(each.name, each, self._request.pair, self._pooled[row], POOLED_STAGE, shared=self._shared(each))
            for row, each in zip(rows, map(self._variant, rows), strict=True)
        ]
        session.play(orders, task)

    def _shared(self, config: Config) -> Sequence[Config]:
        return self._screening.shared(config) if any(player.is_learned for player in self._request.pair) else ()

    def _worth_more_games(self, modelled: Figures, several: Sequence[Aim]) -> list[int]:
        orders = [best_first(modelled, aim.all, self._piles.changed) for aim in several]
        promising = np.column_stack(orders)[: _PILES_A_ROUND // len(several)].ravel().tolist()
        shown = [name for name in metrics_for(several) if name in modelled]
        doubts = sum((modelled[name].error / np.mean(modelled[name].error)) ** 2 for name in shown)
        doubts = np.round(doubts, 4)
        unsure = spread_out(self._points, 2 * _PILES_A_ROUND, int(doubts.argmax()), doubts)
        return list(dict.fromkeys([*promising, *unsure]))

    def _finalists(self, modelled: Figures, several: Sequence[Aim], now: Mapping[str, Estimate]) -> list[int]:
        """Rows, without the present pile, which plays anyway. `now` are its figures."""
        piles, (main, *wishes) = self._piles, several
        present = piles.rows.get(piles.present)
        order = [row for row in best_first(modelled, main.all, piles.changed).tolist() if row != present]
        chosen = order[: 1 if wishes else _FINALISTS]
        for aim in wishes:
            if (wish := aim.goals[-1]).metric not in modelled:
                continue
            best, *others = best_first(modelled, aim.with_margin(now["turns"].value).all, piles.changed).tolist()
            gains = gain(wish, modelled[wish.metric].value - now[wish.metric].value)
            is_behind = (np.abs(gains[best] - gains[others]) > _AS_GOOD).cumsum() > 0
            if gains[best] > _AS_GOOD and not {present, *chosen} & {best, *compress(others, ~is_behind)}:
                chosen.append(best)
        return chosen

    def _final_orders(self, session: StudySession, rows: Sequence[int], finalists: int) -> list[Order]:
        """The budget covers the games that measure a standoff_rate or a deal_spread too."""
        request = self._request
        games = min(self._final_games // (finalists + 1), _MOST_FINAL_GAMES) // (1 + request.screens_spread)
        if all(player.is_learned for player in request.pair):
            games -= min(session.standoff_games, games // 2)
        games = min(games // _ROUND_ROBIN * _ROUND_ROBIN or games, self._most_games)
        return [
            Order(each.name, each, request.pair, games, traced=each is request.present, seeks_standoffs=True)
            for each in (request.present, *map(self._variant, rows))
        ]
