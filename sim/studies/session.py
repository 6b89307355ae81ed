"""A study's access to games: it asks for them, and gets them from the store or from the pool."""

from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple, Protocol

from sim.runner.match import Chunk, Match
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Series
from sim.runner.workers.pool import Pool


class Observer(Protocol):
    def note(self, text: str) -> None: ...

    def begin(self, task: str, games: int) -> None: ...

    def foresee(self, games: int, seconds: float, at_most: bool) -> None: ...

    def advance(self, games: int) -> None: ...

    def end(self) -> None: ...


class Order(NamedTuple):
    name: str
    match: Match
    games: int


class Session:
    def __init__(self, run: Run, pool: Pool, observer: Observer, keep_manifest: bool) -> None:
        """With `keep_manifest`, run.json describes finished work, and stays as it is until there is more."""
        self.run, self.seed = run, run.manifest.seed
        self.details = run.manifest.details
        self.reused = self.played = 0
        self._pool, self._observer, self._keep_manifest = pool, observer, keep_manifest
        self._series: dict[tuple[str, str], Series] = {}
        self._asked: dict[str, int] = {}
        self._to_come, self._at_most, self._foreseen = 0, False, False

    def expect(self, games: int, at_most: bool = False) -> None:
        """How many games the whole study will ask for, if that is more than its first call to `play`."""
        self._to_come, self._at_most = games, at_most

    def play(self, orders: Sequence[Order], task: str = "Playing") -> list[Series]:
        """See that the games are in the store, and enter them in the run under their names."""
        series = [self._enter(order) for order in orders]
        self.run.manifest.series = list(self._series.values())
        chunks = [chunk for order in orders for chunk in self._unplayed(order)]
        if games := sum(len(chunk.games) for chunk in chunks):
            if not self.played:
                self.save_progress()
            self._observer.begin(task, games)
            try:
                with closing(self._pool.play(chunks, lambda seconds: self._foresee(games, seconds))) as results:
                    for played in results:
                        self.run.store.save(played)
                        self.played += len(played.games)
                        self._observer.advance(len(played.games))
            finally:
                self._observer.end()
        return series

    def save_progress(self) -> None:
        if not self._keep_manifest:
            self.run.save_manifest()

    def _enter(self, order: Order) -> Series:
        name, match, games = order
        first, second = match.players
        bots = first.name, second.name
        series = Series(name, match.config, bots, games, match.key, match.stage, match.traced, match.layouts)
        self._series[match.stage, name] = series
        return series

    def _unplayed(self, order: Order) -> list[Chunk]:
        key = order.match.key
        if key not in self._asked:
            self.run.store.discard_damaged(key)
        # Games that were asked for before, perhaps under another name, are not ordered twice.
        new = range(self._asked.get(key, 0), order.games)
        self._asked[key] = max(new.start, new.stop)
        gaps = self.run.store.missing(key, new) if new else []
        self.reused += len(new) - sum(map(len, gaps))
        return [Chunk(order.match, gap) for gap in gaps]

    def _foresee(self, games: int, seconds: float) -> None:
        if not self._foreseen:
            self._foreseen = True
            total = max(games, self._to_come - self.reused)
            self._observer.foresee(total, seconds * total / games, self._at_most)
