"""The search of `lbf tune`: fewest settings first, and nothing believed until fresh games confirm it."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sim.analysis.goals import Goal, anchored
from sim.config import Axis, Config, Scalar, value_of
from sim.config.equivalence import game_key, why_same
from sim.config.limits import MAX_VARIANTS
from sim.runner.store.manifest import CONFIRM_STAGE
from sim.studies.findings.measured import measure
from sim.studies.request.base import Pair
from sim.studies.request.grid import Settings, variant_at
from sim.studies.request.same_games import SameGame
from sim.studies.session.lineup import Sharing
from sim.studies.session.session import Order, StudySession
from sim.studies.tune.race import FIRST_GAMES, Candidate, Race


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


# Shares of the budget.
_SCREENING = 0.55
_MOST_TO_SCREEN_ONE = 1 / 10
_FEWEST_TO_CONFIRM, _MOST_TO_CONFIRM = 1 / 60, 1 / 4
_KEPT_FOR_THE_REPORT = 1 / 15  # the present game and the runners-up are shown on fresh games too

_FEWEST_FRESH_GAMES = 100  # where the budget has them
_RUNNERS_UP = 3
_MOST_PROPOSALS = 400
_PROPOSALS_AT_ONCE = 16
_SIZE_PENALTY = 0.5  # in tolerances, for each changed setting and each whole range of distance


class Tuning:
    def __init__(
        self,
        session: StudySession,
        changes: Changes,
        players: Pair,
        goals: Sequence[Goal],
        budget: int,
        most_each: int,
        screens: Sharing,
        confirms: Sharing,
    ) -> None:
        """`screens` and `confirms` say whose club does that."""
        self._confirms = confirms
        self._session, self._changes, self._players, self._goals = session, changes, players, goals
        self._budget, self._most_each = budget, most_each
        self._race = Race(session, players, goals, min(max(int(budget * _MOST_TO_SCREEN_ONE), 2), most_each), screens)
        self._fresh_games: dict[Candidate, int] = {}
        self._winner: Candidate | None = None

    def search(self) -> None:
        """Play, and leave the outcome in the session's details."""
        counts, present = self._changes.counts(), self._changes.unchanged
        if any(goal.direction for goal in self._goals):
            self._race.anchor(present)
            self._confirm([present], max(min(self._share(_KEPT_FOR_THE_REPORT), self._most_each), 1))
        for count, variants in enumerate(counts):
            allowance = self._screening_left()
            if variants * FIRST_GAMES * 2 > allowance and count:
                self._search_by_model()
                break
            # Fewer changes come first, but leave the later rounds at least half of what there is.
            self._try(self._changes.of_count(count), allowance if count == len(counts) - 1 else allowance // 2)
            if self._winner:
                break
        if not self._winner:
            self._last_try()
        self._confirm_the_rest()

    def _screening_left(self) -> int:
        return min(
            int(self._budget * _SCREENING) - self._race.spent, self._left() - self._share(2 * _KEPT_FOR_THE_REPORT)
        )

    def _left(self) -> int:
        return self._budget - self._race.spent - sum(self._fresh_games.values())

    def _share(self, share: float) -> int:
        return max(int(self._budget * share), 1)

    def _try(self, candidates: Sequence[Candidate], allowance: int) -> None:
        """Race them and confirm the smallest that seem to meet the goals, until one does or none is left."""
        limit = self._race.spent + allowance
        while True:
            open_ = [each for each in candidates if each not in self._fresh_games]
            open_ = [each for each in open_ if not self._winner or each.size < self._winner.size]
            self._race.run(open_, min(limit - self._race.spent, self._screening_left()))
            room = min(self._share(_MOST_TO_CONFIRM), self._left() - self._share(_KEPT_FOR_THE_REPORT), self._most_each)
            # One that lies so near a goal's end that the games at hand could hardly show it is passed over.
            likely = [
                each for each in open_ if each.games and not each.miss and self._race.games_to_confirm(each) <= 3 * room
            ]
            if not likely or room < min(self._share(_FEWEST_TO_CONFIRM), self._most_each):
                return
            smallest = min(likely, key=lambda each: (each.size, each.nearness))
            wanted = max(self._race.games_to_confirm(smallest), self._share(_FEWEST_TO_CONFIRM), _FEWEST_FRESH_GAMES)
            self._confirm([smallest], int(min(wanted, room)))
            if self._winner is smallest:
                return

    def _last_try(self) -> None:
        """Give what is left to the one that was passed over and needs the fewest games."""
        likely = [each for each in self._changes.tried if not each.miss and each not in self._fresh_games]
        room = min(self._left() - self._share(_KEPT_FOR_THE_REPORT), self._most_each)
        if likely and room > 0:
            easiest = min(likely, key=self._race.games_to_confirm)
            self._confirm([easiest], int(min(max(self._race.games_to_confirm(easiest), room / 2), room)))

    def _confirm(self, candidates: Sequence[Candidate], games: int) -> None:
        """Each is confirmed once, on a number of games that is fixed before any of them is seen."""
        orders = [
            Order(
                each.config.name,
                each.config,
                self._players,
                games,
                CONFIRM_STAGE,
                traced=True,
                shared=self._confirms(each.config),
                seeks_standoffs=True,
            )
            for each in candidates
        ]
        played = self._session.play(orders, "Confirming")
        for each, series in zip(candidates, played, strict=True):
            self._fresh_games[each] = games
            is_smaller = not self._winner or each.size < self._winner.size
            found = measure(self._session.run, series)
            if each is self._changes.unchanged:
                self._goals = anchored(self._goals, found.estimates)
            # To leave the game as it is recommends nothing.
            is_sound = not each.changes or self._session.is_of_earlier_release or not found.objection(self._goals)
            if is_smaller and is_sound and found.status(*self._goals) == "met":
                self._winner = each

    def _confirm_the_rest(self) -> None:
        present = self._changes.unchanged
        others = [each for each in self._changes.tried if each is not present and each not in self._fresh_games]
        others.sort(key=lambda each: (each.miss, each.size if self._winner else each.nearness))
        rest = [present] * (present not in self._fresh_games) + others[:_RUNNERS_UP]
        wanted = self._fresh_games[self._winner] if self._winner else self._share(_KEPT_FOR_THE_REPORT)
        if rest:
            self._confirm(rest, max(min(wanted, self._left() // len(rest), self._most_each), 1))
        self._session.details.update(
            winner=self._winner and self._winner.config.name,
            sizes={each.config.name: each.size for each in self._changes.tried},
            skipped=self._changes.skipped,
            grid=sum(self._changes.counts()),
            spent=sum(series.games for series in self._session.run.manifest.series),
        )

    def _search_by_model(self) -> None:
        """Where the variants are too many to try, Optuna proposes some; the best is then pared down.

        Plain sampling would miss more goals, and end with more settings changed.
        """
        import optuna  # slow to import, and small grids do without it

        optuna.logging.set_verbosity(optuna.logging.ERROR)
        # The constant liar keeps the proposals of one batch apart.
        sampler = optuna.samplers.TPESampler(
            seed=self._session.seed % 2**32, n_startup_trials=2 * _PROPOSALS_AT_ONCE, constant_liar=True
        )
        study = optuna.create_study(sampler=sampler)
        allowance, games = self._screening_left(), 2 * FIRST_GAMES
        limit = self._race.spent + allowance // 2
        while len(study.trials) < _MOST_PROPOSALS and (room := (limit - self._race.spent) // games) > 0:
            trials = [study.ask() for _ in range(min(_PROPOSALS_AT_ONCE, room))]
            proposed = [
                self._changes.candidate({key: self._suggest(trial, key) for key in self._changes.present})
                for trial in trials
            ]
            self._race.play_to(dict.fromkeys(filter(None, proposed)), games)
            for trial, each in zip(trials, proposed, strict=True):
                study.tell(trial, each.miss + _SIZE_PENALTY * sum(each.size) if each else float("inf"))
        self._try(self._changes.tried, self._screening_left() // 2)
        pared = None
        while (best := self._winner or min(self._changes.tried, key=lambda each: each.nearness)) is not pared:
            pared = best
            self._try(self._changes.valid(self._changes.smaller_than(best)), self._screening_left() // 2)

    def _suggest(self, trial: Any, key: str) -> Scalar:
        present, others = self._changes.present[key], self._changes.others[key]
        if not others or not trial.suggest_categorical(f"move {key}", [False, True]):
            return present
        if all(type(value) is int for value in others):
            return sorted(others)[trial.suggest_int(key, 0, len(others) - 1)]  # type: ignore[no-any-return, type-var]
        return others[trial.suggest_categorical(key, list(range(len(others))))]  # type: ignore[no-any-return]
