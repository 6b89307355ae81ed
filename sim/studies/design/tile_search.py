"""The search for faces: ever more edits, each count built on the best with fewer, and then a race of the best."""

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from operator import attrgetter
from statistics import fmean

import pandas as pd

from sim.analysis.fairness import fairness
from sim.analysis.goals import Goal
from sim.analysis.stats.estimate import Estimate
from sim.analysis.summary import estimates
from sim.config import Config
from sim.runner.match import GAMES_A_DEAL
from sim.studies.design.connectivity import Connectivity
from sim.studies.design.objective import SURROGATE_METRICS, Objective
from sim.studies.design.redrawing import Faces, Redrawing, with_faces
from sim.studies.design.request import DesignRequest
from sim.studies.design.surrogate import Moments, Surrogate, as_values, scores_by_deal
from sim.studies.session.session import Order, StudySession

# How far a forecast is taken to be off: for the variance between deals, as a share of the present one.
_PRIOR_SD_OF_VARIANCE, _PRIOR_SD_OF_SCORE = 0.2, 0.015
_NOISE_OF_A_DEAL = 0.25 / GAMES_A_DEAL
# Prices, in tolerances.
_LEAST_EDIT_PENALTY, _EDIT_PENALTY_OF_THE_MISS = 0.1, 0.025
_DRIFT_PENALTY = 0.5  # for using up the leeway of every limit
_OVERSTEP_PENALTY, _SAFE_LEEWAY = 5.0, 0.7  # for each whole leeway beyond the safe share of it


@dataclass(eq=False)
class Candidate:
    faces: Faces
    edits: int
    config: Config
    forecast: Moments | None  # None if no goal is one that the sieve foresees
    loss: float = math.inf  # smaller is better; infinite if it stalls


class Scorer:
    """Weighs candidates against the present game."""

    def __init__(self, objective: Objective, games: pd.DataFrame) -> None:
        self._objective, self._moments = objective, Moments.of(scores_by_deal(games))
        self._present = {name: each.value for name, each in estimates(games).items()} | as_values(self._moments)
        self._limits = objective.limits(self._present)
        self.miss, self.loss = objective.miss(self._present), objective.loss(self._present)
        self._edit_penalty = max(
            _LEAST_EDIT_PENALTY, _EDIT_PENALTY_OF_THE_MISS * self.miss if self.miss < math.inf else 0
        )

    def loss_of(self, candidate: Candidate, games: pd.DataFrame) -> float:
        if fairness(games).balance == "no_verdict":
            return math.inf
        found = estimates(games, _metrics([*self._objective.goals, *self._limits]))
        values = {name: each.value for name, each in found.items()} | as_values(self._blend(candidate, games))
        drifts = [self._drift(limit, values[limit.metric], found.get(limit.metric)) for limit in self._limits]
        penalties = [_OVERSTEP_PENALTY * max(drift - _SAFE_LEEWAY, 0) for drift in drifts]
        return round(
            self._objective.loss(values)
            + _DRIFT_PENALTY * fmean(drifts)
            + sum(penalties)
            + self._edit_penalty * candidate.edits,
            9,
        )

    def _blend(self, candidate: Candidate, games: pd.DataFrame) -> Moments:
        """The forecast and the games, each weighed by its precision. A few games say next to nothing of a spread."""
        scores = scores_by_deal(games)
        played, variance = Moments.of(scores), max(self._moments.variance, 0)
        prior, noise = candidate.forecast or self._moments, variance + _NOISE_OF_A_DEAL
        return Moments(
            _precision_weighted(prior.mean, _PRIOR_SD_OF_SCORE**2, played.mean, noise / len(scores)),
            _precision_weighted(
                prior.variance, (_PRIOR_SD_OF_VARIANCE * variance) ** 2, played.variance, 2 * noise**2 / len(scores)
            ),
        )

    def _drift(self, limit: Goal, value: float, found: Estimate | None) -> float:
        """The share of a limit's leeway that is used up, less what luck can explain."""
        before = self._present[limit.metric]
        if math.isnan(value):
            return 0.0
        luck = found.half_width if found and found.half_width > 0 else 0.0
        end = limit.bounds[int(value > before)]
        return max(abs(value - before) - luck, 0) / abs(end - before)


def _metrics(goals: Iterable[Goal]) -> list[str]:
    return [goal.metric for goal in goals if goal.metric not in SURROGATE_METRICS]


def _precision_weighted(one: float, its_variance: float, other: float, other_variance: float) -> float:
    return one + (other - one) * its_variance / (its_variance + other_variance)


SEARCH_STAGE = "search_spread"  # which makes each deal serve for many games

# Shares of the budget.
_TRIALS, _RACE = 0.1, 0.24
# The sieve's effort, for each game of the budget.
_OPENINGS_TO_SIFT, _OPENINGS_TO_RACE = 0.8, 0.6
_GAMES_FOR_A_COARSE_FORECAST, _OPENINGS_OF_A_COARSE_FORECAST = 80, 384

_KEPT = 8  # at each count of edits, to build on
_FINE_FORECASTS = 2  # for each that will get games
_TRIAL_GAMES, _BLIND_TRIAL_GAMES = 8 * GAMES_A_DEAL, 2 * GAMES_A_DEAL
_RACERS = 12, 6, 3
_BY_LOSS = attrgetter("loss")


def whole_deals(games: float, most: int) -> int:
    """Rounded down to whole deals, and at least two."""
    return max(int(min(games, most)) // GAMES_A_DEAL, 2) * GAMES_A_DEAL


class TileSearch:
    def __init__(
        self,
        session: StudySession,
        request: DesignRequest,
        objective: Objective,
        surrogates: Sequence[Surrogate],
        scorer: Scorer,
    ) -> None:
        self._session, self._request, self._objective, self._scorer = session, request, objective, scorer
        self._coarse, self._surrogate = surrogates
        self._redrawing: Redrawing = request.redrawing
        self._connectivity = Connectivity(request.present, session.seed)
        self._rng = random.Random(session.seed)
        self._seen = {self._redrawing.identity({})}
        self.sifted = self.played = 0

    def finalists(self) -> list[Candidate]:
        """The best first. The order is settled here, so that the fresh games judge one design and do not pick it."""
        request = self._request
        counts = range(1 if request.add or request.remove else 2, request.edits + 1)
        kept: dict[int, list[Faces]] = {0: [{}]}
        tried: list[Candidate] = []
        for edits in counts:
            parents = [*kept.get(edits - 2, []), *kept.get(edits - 1, [])]
            best = self._try(self._children(parents, edits), edits, 1 / len(counts))
            kept[edits] = [each.faces for each in best[:_KEPT]]
            tried += best
        return self._race(tried)

    def _children(self, parents: Sequence[Faces], edits: int) -> list[Faces]:
        """Those not met before, in a random order, so that any first few are a fair sample."""
        redrawing, found = self._redrawing, []
        for faces in (moved for parent in parents for moved in redrawing.moves(parent)):
            if redrawing.edits(faces) == edits and (identity := redrawing.identity(faces)) not in self._seen:
                self._seen.add(identity)
                found.append(faces)
        self._rng.shuffle(found)
        return list(filter(redrawing.keeps_faces_apart, found))

    def _try(self, many: Sequence[Faces], edits: int, share: float) -> list[Candidate]:
        """Sift them, and give the survivors a few games, which show what is dull or stalls. The best first."""
        present, budget = self._request.present, self._request.budget * share
        sees_all = len(self._objective.predictable) == len(self._objective.goals)
        usual = _TRIAL_GAMES if sees_all else _BLIND_TRIAL_GAMES
        games = whole_deals(min(usual, budget * _TRIALS / _KEPT), self._request.most_each)
        tiles, candidates = f"tiles with {edits} edit{'s' * (edits > 1)}", []
        for faces, forecast in self._sift(many, max(int(budget * _TRIALS // games), 1), budget, tiles):
            self.played += 1
            config = with_faces(present, faces)
            assert config
            named = replace(config, name=f"{present.name} sketch {self.played}", description="")
            candidates.append(Candidate(faces, edits, named, forecast))
        return self._play(candidates, games, f"Trying {tiles}")

    def _sift(
        self, many: Sequence[Faces], wanted: int, budget: float, tiles: str
    ) -> Sequence[tuple[Faces, Moments | None]]:
        """Those that make a game and seal nothing off, the most promising first."""
        if not self._objective.predictable:
            return [(faces, None) for faces in self._connected(many, wanted)]
        many = many[: max(int(budget / _GAMES_FOR_A_COARSE_FORECAST), _FINE_FORECASTS * wanted)]
        self.sifted += len(many)
        ranked = self._ordered(
            many, self._coarse.forecasts(many, _OPENINGS_OF_A_COARSE_FORECAST, f"Glancing at {tiles}")
        )
        many = self._connected([faces for faces, _ in ranked], _FINE_FORECASTS * wanted)
        openings = budget * _OPENINGS_TO_SIFT / max(len(many), 1)
        return self._ordered(many, self._surrogate.forecasts(many, openings, f"Sifting {tiles}"))[:wanted]

    def _ordered(self, many: Sequence[Faces], forecasts: Sequence[Moments | None]) -> list[tuple[Faces, Moments]]:
        games = [(faces, each) for faces, each in zip(many, forecasts, strict=True) if each]
        return sorted(games, key=lambda pair: self._objective.loss(as_values(pair[1])))

    def _connected(self, many: Sequence[Faces], count: int) -> list[Faces]:
        configs = ((faces, with_faces(self._request.present, faces)) for faces in many)
        connected = (faces for faces, each in configs if each and not self._connectivity.is_worse_in(each))
        return list(islice(connected, count))

    def _race(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Halve the field twice. The best of fewer edits than the winner's stays among the last three, as a choice."""
        alive, games, budget = _shortlist(sorted(candidates, key=_BY_LOSS), _RACERS[0]), 0, self._request.budget
        if self._objective.predictable:
            many, openings = [each.faces for each in alive], budget * _OPENINGS_TO_RACE / _RACERS[0]
            for each, forecast in zip(
                alive, self._surrogate.forecasts(many, openings, "Sifting the best tiles"), strict=True
            ):
                each.forecast = forecast
        for number, count in enumerate(_RACERS, 1):
            alive = _shortlist(alive, count)
            games = whole_deals(games + budget * _RACE / len(_RACERS) / count, self._request.most_each)
            alive = self._play(alive, games, f"Racing the best tiles, round {number}")
        return [each for each in alive if each.loss < self._scorer.loss]

    def _play(self, candidates: Sequence[Candidate], games: int, task: str) -> list[Candidate]:
        orders = [
            Order(each.config.name, each.config, self._request.pair, games, SEARCH_STAGE, shared=self._request.family)
            for each in candidates
        ]
        for candidate, series in zip(candidates, self._session.play(orders, task), strict=True):
            candidate.loss = self._scorer.loss_of(candidate, self._session.run.games(series))
        return sorted((each for each in candidates if each.loss < float("inf")), key=_BY_LOSS)


def _shortlist(ordered: Sequence[Candidate], count: int) -> list[Candidate]:
    smaller = [each for each in ordered if each.edits < ordered[0].edits][:1]
    return list(dict.fromkeys([*ordered[:1], *smaller, *ordered]))[:count]
