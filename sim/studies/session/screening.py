"""Many variants cannot each have a club trained. A few shared clubs screen them, and their error is measured."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from sim.analysis.columns import Array, Columns, Floats
from sim.analysis.metrics import metrics_of
from sim.analysis.stats.estimate import Estimate
from sim.analysis.stats.paired import difference
from sim.analysis.stats.sample import sample_of
from sim.analysis.stats.shared_club import error_from
from sim.config import Config, Scalar, differences
from sim.runner.store.manifest import SCREENING_ERRORS
from sim.studies.request.base import Pair
from sim.studies.session.session import Order, StudySession

PROBE_STAGE = "probe"
PROBE_FILE = f"{PROBE_STAGE}_games.csv"
MOST_OWN_CLUBS = 8  # so few cost hardly more than shared clubs, finalists and a probe would
_MOST_SHARED_CLUBS, _FEWEST_IN_A_GROUP = 10, 6
_PROBE_GAMES = 1_680
_MOST_PROBES = 6
_MOST_REGROUPINGS = 20


class Screening:
    """Which variants share a club. That follows from the configs alone. The first is the baseline.

    A study gives `shared(config)` to the orders that only screen, and calls `measure_error` when it has its finalists.
    """

    def __init__(
        self, configs: Sequence[Config], most_own: int = MOST_OWN_CLUBS, most_shared: int = _MOST_SHARED_CLUBS
    ) -> None:
        self._configs = configs
        self._count = (
            0 if len(configs) - 1 <= most_own else min(max(len(configs) // _FEWEST_IN_A_GROUP, 1), most_shared)
        )

    @property
    def is_needed(self) -> bool:
        return bool(self._count)

    @cached_property
    def groups(self) -> list[list[Config]]:
        """Of neighbours. Each has a club."""
        numbers = self._nearest(self._places, self._centres).tolist() if self._count else []
        return [
            [each for each, at in zip(self._configs, numbers, strict=True) if at == number]
            for number in range(len(self._centres))
        ]

    def clubs(self, finalists: int) -> list[Sequence[Config]]:
        """What the study's clubs will learn, for its time estimate. Some variants stand in for the finalists."""
        own = [self._configs[0], self.outlier, *self._configs[-finalists:]] if self.is_needed else self._configs
        return [*self.groups, *([each] for each in own)]

    def shared(self, config: Config) -> Sequence[Config]:
        """What the club that screens this variant learns, or nothing if it has its own, as the baseline does."""
        return self._group(config) if self.is_needed and config is not self._configs[0] else ()

    @cached_property
    def outlier(self) -> Config:
        """The variant that is least like the rest of its group, where a shared club is most likely to be wrong."""
        distances = self._distances(self._places, self._centres).min(axis=1)
        return self._configs[int(distances.argmax())]

    def measure_error(
        self, session: StudySession, pairs: Iterable[Pair], finalists: Iterable[Config], games: int
    ) -> None:
        """Both clubs play the finalists and the outlier. From then on, a screened series' intervals cover their gap.

        `games` is how many each variant was screened on.
        """
        pair = next((pair for pair in pairs if any(player.is_learned for player in pair)), None)
        if not pair or not any(series.is_screened for series in session.run.manifest.series):
            return
        probes = list({each.name: each for each in (self._configs[0], self.outlier, *finalists)}.values())
        orders = [
            Order(f"{each.name} [{club}]", each, pair, min(2 * games, _PROBE_GAMES), PROBE_STAGE, shared=shared)
            for each in probes[:_MOST_PROBES]
            for club, shared in (("shared club", self._group(each)), ("own club", ()))
        ]
        played = [Columns(session.run.games(series)) for series in session.play(orders, "Checking the shared clubs")]
        gaps: dict[str, list[tuple[Estimate, float]]] = {}
        for screened, own in zip(played[::2], played[1::2], strict=True):
            for name, metric in metrics_of(screened, own).items():
                ours, theirs = sample_of(screened, metric), sample_of(own, metric)
                if ours.n and theirs.n:
                    variance = (ours.game_variance + theirs.game_variance) / 2
                    gaps.setdefault(name, []).append((difference(ours, theirs).change, variance))
        session.details[SCREENING_ERRORS] = {name: round(error_from(name, each), 4) for name, each in gaps.items()}
        session.run.forget_games()

    def _group(self, config: Config) -> Sequence[Config]:
        """A variant that was not known at first joins the nearest."""
        return self.groups[int(self._nearest(self._place(self._changes(config))[None], self._centres)[0])]

    def _changes(self, config: Config) -> dict[str, tuple[Scalar, Scalar]]:
        return differences(config, self._configs[0])

    @cached_property
    def _all_changes(self) -> list[dict[str, tuple[Scalar, Scalar]]]:
        return list(map(self._changes, self._configs))

    @cached_property
    def _levels(self) -> dict[str, list[Scalar]]:
        """The values of each setting that differs. The baseline's is the first."""
        found: dict[str, dict[Scalar, None]] = {}
        for changes in self._all_changes:
            for key, values in changes.items():
                found.setdefault(key, {}).update(dict.fromkeys(values))
        return {key: list(values) for key, values in found.items()}

    def _place(self, changes: dict[str, tuple[Scalar, Scalar]]) -> Floats:
        """The ends of a number's range are 1 apart. So are any two other values, which a network may not tell apart."""
        place: list[float] = []
        for key, levels in self._levels.items():
            value = changes[key][1] if key in changes else levels[0]
            numbers = [each for each in levels if type(each) is int]
            if len(numbers) == len(levels) and type(value) is int:
                place.append(value / (max(numbers) - min(numbers)))
            else:
                place += [(value == each) / np.sqrt(2) for each in levels]
        return np.array(place)

    @cached_property
    def _places(self) -> Floats:
        return np.array(list(map(self._place, self._all_changes)))

    @cached_property
    def _centres(self) -> Floats:
        """k-means, begun from the baseline and the variants furthest from it. Rounding makes it the same anywhere."""
        if not self._count:
            return np.zeros((0, 0))
        places = self._places
        centres = places[:1]
        while len(centres) < self._count:
            centres = np.vstack([centres, places[self._distances(places, centres).min(axis=1).argmax()]])
        for _ in range(_MOST_REGROUPINGS):
            numbers = self._nearest(places, centres)
            centres = np.array([places[numbers == each].mean(axis=0) for each in np.unique(numbers)])
        return np.asarray(centres[np.unique(self._nearest(places, centres))])

    @staticmethod
    def _distances(places: Floats, centres: Floats) -> Floats:
        return np.asarray(np.square(places[:, None] - centres[None]).sum(axis=2).round(9))

    def _nearest(self, places: Floats, centres: Floats) -> Array:
        return np.asarray(self._distances(places, centres).argmin(axis=1))
