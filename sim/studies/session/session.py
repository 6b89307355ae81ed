"""What a study means to play, and its access to games: it asks for them, and gets them from the store or the pool."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, NamedTuple, TypeVar

from sim.bots.players import Player
from sim.config import BotSpec, Config
from sim.engine.compiled.streams import MAIN_STAGE
from sim.runner.match import NOTHING_HELD, Chunk, Held, Match, spread_stage
from sim.runner.store.folder import STORE, Run
from sim.runner.store.manifest import Series
from sim.runner.time_estimate import duration
from sim.runner.training.trainer import Trainer
from sim.runner.workers.pool import Pool
from sim.studies.findings.standoffs import standoff_stage
from sim.studies.request.base import Pair
from sim.studies.session.observer import Cancelled, Observer

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

_STANDOFF_GAMES = 336  # six for each pair of members


class Order(NamedTuple):
    """The first `games` games of a match. `stage` to `held` are those of Match."""

    name: str
    config: Config
    players: Pair
    games: int
    stage: str = MAIN_STAGE
    layouts: tuple[str, ...] = ()
    traced: bool = False
    held: Held = NOTHING_HELD
    shared: Sequence[Config] = ()  # what its clubs learn in place of its own variant. Such games may only screen.
    seeks_standoffs: bool = False  # for a variant whose figures are quoted: further games measure its standoff_rate


class StudySession:
    def __init__(self, run: Run, pool: Pool, observer: Observer, keep_manifest: bool) -> None:
        """With `keep_manifest`, run.json describes finished work, and stays as it is until there is more."""
        self.run, self.seed = run, run.manifest.seed
        self.details = run.manifest.details
        self.reused = self.played = 0
        self.standoff_games = _STANDOFF_GAMES  # a study on a small budget asks for fewer
        self.is_of_earlier_release = False  # then it goes on as it was begun, with the same clubs in the same seats
        self.spread_stages: Collection[str] = ()  # in these, each order brings as many games for its deal_spread
        self._pool, self._observer, self._keep_manifest = pool, observer, keep_manifest
        self.trainer = Trainer(observer.note, self._training, pool, run.path / STORE)
        self._seated: dict[tuple[object, ...], tuple[Player, Sequence[Config]]] = {}
        self._series: dict[tuple[str, str], Series] = {}
        self._asked: dict[str, int] = {}
        self._to_come, self._at_most, self._time_estimated = 0, False, False

    def announce_training(self, learners: Iterable[tuple[Player, Sequence[Config]]]) -> None:
        """Called once, before any game. Each training tells its own time, and the games get an estimate of theirs."""
        schedules = [] if self.is_of_earlier_release else self.trainer.to_train(learners)
        if len(schedules) > 1:
            time = duration(self.trainer.estimate(schedules))
            self._observer.note(
                f"About {len(schedules)} clubs must be trained, in about {time}. The games come on top."
            )

    def expect(self, games: int, at_most: bool = False) -> None:
        """How many games the whole study will ask for, if that is more than its first call to `play`."""
        self._to_come, self._at_most = games, at_most

    def play(self, orders: Sequence[Order], task: str = "Playing") -> list[Series]:
        """See that the games are in the store, and enter them in the run under their names."""
        self._stop_if_cancelled()
        measuring = [further for order in orders for further in self._further_orders(order)]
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
        """Every game of every study is seated here: a club has learned the order's variant alone, unless it screens."""
        first, second = (self.ready(player, order.shared or [order.config]) for player in order.players)
        return Match(order.config, (first, second), self.seed, order.stage, order.layouts, order.traced, order.held)

    def ready(self, player: Player, configs: Sequence[Config]) -> Player:
        """A learned bot with networks for these configs."""
        if not player.is_learned:
            return player
        key = player.name, player.source, *map(id, configs)  # to tell equal rules would take longer than many games
        if key not in self._seated:
            try:
                self._seated[key] = self.trainer.ready(player, configs), configs
            finally:
                self._observer.end()
        return self._seated[key][0]

    def _further_orders(self, order: Order) -> Iterator[Order]:
        """For the metrics that have games of their own."""
        if order.stage in self.spread_stages and not order.layouts:
            yield order._replace(stage=spread_stage(order.stage), traced=False)
        if (
            order.seeks_standoffs
            and self.standoff_games > 0
            and all(each.is_learned for each in order.players)
            and not self.is_of_earlier_release
        ):
            first, second = map(self._unpushed, order.players)
            games, stage = min(order.games, self.standoff_games), standoff_stage(order.stage)
            yield order._replace(players=(first, second), games=games, stage=stage, traced=False)

    def _unpushed(self, player: Player) -> Player:
        assert isinstance(player.source, BotSpec)
        return self.altered(player, "unpushed", replace(player.source, pressing=0.0))

    def altered(self, player: Player, adjective: str, spec: BotSpec) -> Player:
        """A player that the request does not name. It is entered in the run, so that its games can be replayed."""
        definition, bots = Player(player.name, spec).definition(), self.run.manifest.bots
        names = (f"{adjective} {player.name}{f' {number}' * (number > 1)}" for number in count(1))
        return Player(next(name for name in names if bots.setdefault(name, definition) == definition), spec)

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
        is_screened = bool(order.shared) and any(match.ensemble)
        series = Series(name, match.config, bots, games, match.key, *terms, is_screened)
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
    # For the time estimate: what each of its clubs will learn, as far as can be told beforehand.
    families: Sequence[Sequence[Config]]
    files: Sequence[str] = ()  # the reports that it may write besides the usual ones
    identity: Any = None  # what sets this run apart besides its request's configs, bots and seed, as JSON
    judges: Sequence[tuple[Player, Sequence[Config]]] = ()  # further players, each with the family that it learns
