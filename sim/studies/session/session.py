"""What a study means to play, and its access to games: it asks for them, and gets them from the store or the pool."""

from collections.abc import Callable, Collection, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple, TypeVar

from sim.bots.players import Player
from sim.config import Config, rules_dict
from sim.engine.compiled.streams import MAIN_STAGE
from sim.runner.match import NOTHING_HELD, Chunk, Held, Match, spread_stage
from sim.runner.store.folder import STORE, Run
from sim.runner.store.manifest import Series
from sim.runner.time_estimate import duration
from sim.runner.training.trainer import Trainer
from sim.runner.workers.pool import Pool
from sim.studies.request.base import Pair
from sim.studies.session.observer import Cancelled, Observer

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")


class Order(NamedTuple):
    """The first `games` games of a match. The further fields are those of Match."""

    name: str
    config: Config
    players: Pair
    games: int
    stage: str = MAIN_STAGE
    layouts: tuple[str, ...] = ()
    traced: bool = False
    held: Held = NOTHING_HELD


class StudySession:
    def __init__(self, run: Run, pool: Pool, observer: Observer, keep_manifest: bool) -> None:
        """With `keep_manifest`, run.json describes finished work, and stays as it is until there is more."""
        self.run, self.seed = run, run.manifest.seed
        self.details = run.manifest.details
        self.reused = self.played = 0
        self.families: Sequence[Sequence[Config]] = ()
        self.spread_stages: Collection[str] = ()  # in these, each order brings as many games for its deal_spread
        self._pool, self._observer, self._keep_manifest = pool, observer, keep_manifest
        self.trainer = Trainer(observer.note, self._training, pool, run.path / STORE)
        self._seated: dict[tuple[int, str], Player] = {}
        self._series: dict[tuple[str, str], Series] = {}
        self._asked: dict[str, int] = {}
        self._to_come, self._at_most, self._time_estimated = 0, False, False

    def prepare(self, families: Sequence[Sequence[Config]]) -> None:
        """Called once, before any game. Learned bots train on `families`, each on first need."""
        self.families = families

    def announce_training(self, players: Sequence[Player]) -> None:
        """Each training tells its own time, and the estimate for the games comes after the last."""
        schedules = self.trainer.to_train(product(players, self.families))
        if len(schedules) > 1:
            time = duration(self.trainer.estimate(schedules))
            self._observer.note(
                f"{len(schedules)} clubs must be trained first, in about {time}. The games come on top."
            )

    def expect(self, games: int, at_most: bool = False) -> None:
        """How many games the whole study will ask for, if that is more than its first call to `play`."""
        self._to_come, self._at_most = games, at_most

    def play(self, orders: Sequence[Order], task: str = "Playing") -> list[Series]:
        """See that the games are in the store, and enter them in the run under their names."""
        self._stop_if_cancelled()
        measuring = [
            order._replace(stage=spread_stage(order.stage), traced=False)
            for order in orders
            if order.stage in self.spread_stages and not order.layouts
        ]
        matches = [(order, self._match(order)) for order in (*orders, *measuring)]
        series = [self._enter(order, match) for order, match in matches]
        self.run.manifest.series = list(self._series.values())
        chunks = [chunk for order, match in matches for chunk in self._unplayed(match, order.games)]
        if games := sum(len(chunk.games) for chunk in chunks):
            if not self.played:
                self.save_progress()
            self._observer.begin(task, games)
            try:
                with closing(self._pool.play(chunks, lambda seconds: self._estimate_time(games, seconds))) as results:
                    for played in results:
                        self.run.store.save(played)
                        self.played += len(played.games)
                        self._observer.advance(len(played.games))
                        self._stop_if_cancelled()
            finally:
                self._observer.end()
        return series[: len(orders)]

    def save_progress(self) -> None:
        if not self._keep_manifest:
            self.run.save_manifest()

    def _stop_if_cancelled(self) -> None:
        if self._observer.is_cancelled():
            raise Cancelled

    def _match(self, order: Order) -> Match:
        """Every game of every study is seated here."""
        first, second = (self.ready(player, order.config) for player in order.players)
        return Match(order.config, (first, second), self.seed, order.stage, order.layouts, order.traced, order.held)

    def ready(self, player: Player, config: Config) -> Player:
        """A learned bot gets the brains of the config's family; for a config that is in none, those of the first."""
        if not player.is_learned or player.ensemble:
            return player
        rules = rules_dict(config)
        others = range(1, len(self.families))
        family = next(
            (number for number in others if any(rules_dict(each) == rules for each in self.families[number])), 0
        )
        key = family, repr(player)
        if key not in self._seated:
            self._seated[key] = self.trained(player, self.families[family])
        return self._seated[key]

    def trained(self, player: Player, configs: Sequence[Config]) -> Player:
        """A learned bot with brains for these configs, whatever the families."""
        try:
            return self.trainer.ready(player, configs)
        finally:
            self._observer.end()

    def work(self, function: Callable[[Job], Outcome], jobs: Sequence[Job], task: str) -> list[Outcome]:
        """Other work than games, shared out among the workers. The outcomes are in the order of the jobs."""
        outcomes: dict[int, Outcome] = {}
        try:
            self._training(task, 0)
            with closing(self._pool.each(function, jobs, alone=len(jobs) == 1)) as results:
                for number, outcome in results:
                    outcomes[number] = outcome
                    self._training(task, len(outcomes) / len(jobs))
        finally:
            self._observer.end()
        return [outcomes[number] for number in range(len(jobs))]

    def _training(self, task: str, share: float) -> None:
        self._observer.train(task, share)
        self._stop_if_cancelled()

    def _enter(self, order: Order, match: Match) -> Series:
        name, games = order.name, order.games
        first, second = match.players
        bots = first.name, second.name
        terms = match.stage, match.traced, match.layouts, (first.schedule, second.schedule), match.held
        series = Series(name, match.config, bots, games, match.key, *terms)
        self._series[match.stage, name] = series
        return series

    def _unplayed(self, match: Match, games: int) -> list[Chunk]:
        key = match.key
        if key not in self._asked:
            self.run.store.discard_damaged(key)
        # Games that were asked for before, perhaps under another name, are not ordered twice.
        new = range(self._asked.get(key, 0), games)
        self._asked[key] = max(new.start, new.stop)
        gaps = self.run.store.missing(key, new) if new else []
        self.reused += len(new) - sum(map(len, gaps))
        return [Chunk(match, gap) for gap in gaps]

    def _estimate_time(self, games: int, seconds: float) -> None:
        if not self._time_estimated:
            self._time_estimated = True
            total = max(games, self._to_come - self.reused)
            self._observer.estimate_time(total, seconds * total / games, self._at_most)


CONFIRM_FILES = ("confirm_games.csv", "confirm_summary.csv", "confirm_variants.csv")


@dataclass(frozen=True)
class Plan:
    name: str  # of its folder
    play: Callable[[StudySession], None]
    # The configs that bots should prepare for together. Families get equal preparation, each by itself.
    families: Sequence[Sequence[Config]]
    files: Sequence[str] = ()  # the reports that it may write besides the usual ones
    identity: Any = None  # what sets this run apart besides its request's configs, bots and seed, as JSON
    judges: Sequence[tuple[Player, Sequence[Config]]] = ()  # further players, each with the family that it learns
