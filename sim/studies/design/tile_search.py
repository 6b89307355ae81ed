"""The search for faces: ever more edits, each count built on the best with fewer, and then a race of the best."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from operator import attrgetter

from sim.runner.match import GAMES_A_DEAL
from sim.studies.design.aims import Aims
from sim.studies.design.connectivity import Connectivity
from sim.studies.design.redrawing import Faces, Redrawing, with_faces
from sim.studies.design.request import DesignRequest
from sim.studies.design.sieve import Scatter, Sieve, as_values
from sim.studies.design.sketches import Scales, Sketch
from sim.studies.shared.playing.study_session import Order, StudySession

SEARCH_STAGE = "search_spread"  # which makes each deal serve for many games

# Shares of the budget.
_TRIALS, _RACE = 0.1, 0.24
# The sieve's effort, for each game of the budget.
_OPENINGS_TO_SIFT, _OPENINGS_TO_RACE = 0.8, 0.6
_GAMES_FOR_A_GLANCE, _OPENINGS_OF_A_GLANCE = 80, 384

_KEPT = 8  # at each count of edits, to build on
_CLOSER_LOOKS = 2  # for each that will get games
_TRIAL_GAMES, _BLIND_TRIAL_GAMES = 8 * GAMES_A_DEAL, 2 * GAMES_A_DEAL
_RACERS = 12, 6, 3
_BY_LOSS = attrgetter("loss")


def whole_deals(games: float, most: int) -> int:
    """Rounded down to whole deals, and at least two."""
    return max(int(min(games, most)) // GAMES_A_DEAL, 2) * GAMES_A_DEAL


class TileSearch:
    def __init__(
        self, session: StudySession, request: DesignRequest, aims: Aims, sieves: Sequence[Sieve], scales: Scales
    ) -> None:
        self._session, self._request, self._aims, self._scales = session, request, aims, scales
        self._glance, self._sieve = sieves
        self._redrawing: Redrawing = request.redrawing
        self._connectivity = Connectivity(request.present, session.seed)
        self._dice = random.Random(session.seed)
        self._seen = {self._redrawing.identity({})}
        self.sifted = self.played = 0

    def finalists(self) -> list[Sketch]:
        """The best first. The order is settled here, so that the fresh games judge one design and do not pick it."""
        request = self._request
        counts = range(1 if request.add or request.remove else 2, request.edits + 1)
        kept: dict[int, list[Faces]] = {0: [{}]}
        tried: list[Sketch] = []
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
        self._dice.shuffle(found)
        return list(filter(redrawing.keeps_faces_apart, found))

    def _try(self, many: Sequence[Faces], edits: int, share: float) -> list[Sketch]:
        """Sift them, and give the survivors a few games, which show what is dull or stalls. The best first."""
        present, budget = self._request.present, self._request.budget * share
        sees_all = len(self._aims.foreseeable) == len(self._aims.goals)
        usual = _TRIAL_GAMES if sees_all else _BLIND_TRIAL_GAMES
        games = whole_deals(min(usual, budget * _TRIALS / _KEPT), self._request.most_each)
        tiles, sketches = f"tiles with {edits} edit{'s' * (edits > 1)}", []
        for faces, forecast in self._sift(many, max(int(budget * _TRIALS // games), 1), budget, tiles):
            self.played += 1
            config = with_faces(present, faces)
            assert config
            named = replace(config, name=f"{present.name} sketch {self.played}", description="")
            sketches.append(Sketch(faces, edits, named, forecast))
        return self._play(sketches, games, f"Trying {tiles}")

    def _sift(
        self, many: Sequence[Faces], wanted: int, budget: float, tiles: str
    ) -> Sequence[tuple[Faces, Scatter | None]]:
        """Those that make a game and seal nothing off, the most promising first."""
        if not self._aims.foreseeable:
            return [(faces, None) for faces in self._open(many, wanted)]
        many = many[: max(int(budget / _GAMES_FOR_A_GLANCE), _CLOSER_LOOKS * wanted)]
        self.sifted += len(many)
        glanced = self._ordered(many, self._glance.forecasts(many, _OPENINGS_OF_A_GLANCE, f"Glancing at {tiles}"))
        many = self._open([faces for faces, _ in glanced], _CLOSER_LOOKS * wanted)
        openings = budget * _OPENINGS_TO_SIFT / max(len(many), 1)
        return self._ordered(many, self._sieve.forecasts(many, openings, f"Sifting {tiles}"))[:wanted]

    def _ordered(self, many: Sequence[Faces], forecasts: Sequence[Scatter | None]) -> list[tuple[Faces, Scatter]]:
        games = [(faces, each) for faces, each in zip(many, forecasts, strict=True) if each]
        return sorted(games, key=lambda pair: self._aims.loss(as_values(pair[1])))

    def _open(self, many: Sequence[Faces], count: int) -> list[Faces]:
        configs = ((faces, with_faces(self._request.present, faces)) for faces in many)
        connected = (faces for faces, each in configs if each and not self._connectivity.is_worse_in(each))
        return list(islice(connected, count))

    def _race(self, sketches: Sequence[Sketch]) -> list[Sketch]:
        """Halve the field twice. The best of fewer edits than the winner's stays among the last three, as a choice."""
        alive, games, budget = _field(sorted(sketches, key=_BY_LOSS), _RACERS[0]), 0, self._request.budget
        if self._aims.foreseeable:
            many, openings = [each.faces for each in alive], budget * _OPENINGS_TO_RACE / _RACERS[0]
            for each, forecast in zip(
                alive, self._sieve.forecasts(many, openings, "Sifting the best tiles"), strict=True
            ):
                each.forecast = forecast
        for number, count in enumerate(_RACERS, 1):
            alive = _field(alive, count)
            games = whole_deals(games + budget * _RACE / len(_RACERS) / count, self._request.most_each)
            alive = self._play(alive, games, f"Racing the best tiles, round {number}")
        return [each for each in alive if each.loss < self._scales.loss]

    def _play(self, sketches: Sequence[Sketch], games: int, task: str) -> list[Sketch]:
        orders = [Order(each.config.name, each.config, self._request.pair, games, SEARCH_STAGE) for each in sketches]
        for sketch, series in zip(sketches, self._session.play(orders, task), strict=True):
            sketch.loss = self._scales.weigh(sketch, self._session.run.games(series))
        return sorted((each for each in sketches if each.loss < float("inf")), key=_BY_LOSS)


def _field(ordered: Sequence[Sketch], count: int) -> list[Sketch]:
    smaller = [each for each in ordered if each.edits < ordered[0].edits][:1]
    return list(dict.fromkeys([*ordered[:1], *smaller, *ordered]))[:count]
