"""The changes that `lbf tune` may make, and how large each is."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from sim.config import Axis, Config, Scalar, value_of
from sim.config.equivalence import game_key, why_same
from sim.config.limits import MAX_VARIANTS
from sim.studies.shared.asking.grid import Settings, variant_at
from sim.studies.shared.asking.same_games import SameGame
from sim.studies.tune.race import Candidate


class Changes:
    """Leaving a setting as it is counts among its values, whether or not --vary lists that value."""

    def __init__(self, config: Config, axes: Sequence[Axis], once: bool = False) -> None:
        """With `once`, a change that makes the same game as a known one, and is no smaller, stands for that one."""
        self._config, self._once = config, once
        self.present = {axis.key: value_of(config, axis.key) for axis in axes}
        self.others = {axis.key: [each for each in axis.values if each != self.present[axis.key]] for axis in axes}
        self.skipped: dict[str, str] = {}
        self.unchanged = Candidate(config, {}, (0, 0))
        self._known: dict[tuple[tuple[str, Scalar], ...], Candidate | None] = {(): self.unchanged}
        self._by_game = {game_key(config): self.unchanged}
        self.same: dict[str, SameGame] = {}

    @property
    def tried(self) -> list[Candidate]:
        return [each for each in dict.fromkeys(self._known.values()) if each and each.games]

    def counts(self) -> list[int]:
        """How many variants change 0, 1, 2 ... settings."""
        counts = [1]
        for values in filter(None, self.others.values()):
            counts = [same + fewer * len(values) for same, fewer in zip([*counts, 0], [0, *counts], strict=True)]
        return counts

    def of_count(self, count: int) -> list[Candidate]:
        """Every valid variant that changes this many settings, the smallest first."""
        found = self.valid(
            dict(zip(keys, values, strict=True))
            for keys in itertools.combinations(self.others, count)
            for values in itertools.product(*(self.others[key] for key in keys))
        )
        return [each for each in found if len(each.changes) == count]

    def valid(self, many: Iterable[Settings]) -> list[Candidate]:
        many = sorted(many, key=lambda settings: self.size(self._changes(settings))) if self._once else many
        return sorted(dict.fromkeys(filter(None, map(self.candidate, many))), key=lambda each: each.size)

    def candidate(self, settings: Settings) -> Candidate | None:
        """None if the settings make no game, or if the run has as many variants as it may."""
        changes = self._changes(settings)
        key = tuple(changes.items())
        if key not in self._known and len(self._known) < MAX_VARIANTS:
            config = variant_at(self._config, changes, self.skipped)
            self._known[key] = self._distinct(Candidate(config, changes, self.size(changes))) if config else None
        return self._known.get(key)

    def size(self, changes: Settings) -> tuple[int, float]:
        return len(changes), round(sum(self._distance(key, value) for key, value in changes.items()), 9)

    def smaller_than(self, candidate: Candidate) -> Iterator[Settings]:
        """Its changes with one of them undone, or made smaller."""
        for key, value in candidate.changes.items():
            nearer = [each for each in self.others[key] if self._distance(key, each) < self._distance(key, value)]
            for other in [self.present[key], *nearer]:
                yield candidate.changes | {key: other}

    def numbers(self, key: str) -> list[int]:
        """A setting's whole-number values in order, the present one among them."""
        return sorted(each for each in [self.present[key], *self.others[key]] if type(each) is int)

    def _changes(self, settings: Settings) -> Settings:
        return {key: settings[key] for key, now in self.present.items() if settings.get(key, now) != now}

    def _distinct(self, new: Candidate) -> Candidate:
        if not self._once:
            return new
        game = game_key(new.config)
        if (known := self._by_game.get(game)) and known.size <= new.size:
            self.same[new.config.name] = SameGame(known.config.name, why_same(new.config, known.config))
            return known
        self._by_game[game] = new
        return new

    def _distance(self, key: str, value: Scalar) -> float:
        """A share of the setting's range; 1 where the values are no numbers."""
        present = self.present[key]
        if type(value) is not int or type(present) is not int:
            return 1
        numbers = self.numbers(key)
        return abs(value - present) / (numbers[-1] - numbers[0])
