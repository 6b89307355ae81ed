"""Sharing out games among this process, local workers or a cluster."""

import math
import os
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, nullcontext
from typing import Any, TypeVar

import joblib
from joblib.externals.loky.process_executor import TerminatedWorkerError

from sim.config.limits import MAX_JOBS
from sim.engine import ENGINE_VERSION
from sim.errors import RunError
from sim.runner.match import Chunk, Match, Played, gaps
from sim.runner.time_estimate import Pace
from sim.runner.warmup import warm_up
from sim.runner.workers.process import start_worker, work
from sim.runner.workers.stopping import close_quietly, ctrl_c_deferred, lost_chunks_unreported

Task = TypeVar("Task")
Result = TypeVar("Result")

# Chunks are sized by the clock. That is safe, because no game depends on the chunk that it is in.
_CHUNK_SECONDS = 1.0
_SHORTEST_CHUNK_SECONDS = 0.05
_LONGEST_CHUNK_SECONDS = 3.0  # a chunk that is slower than was estimated hands back its remaining games
_CHUNKS_PER_WORKER = 24
_LARGEST_CHUNK = 50_000
_WORTH_STARTING_WORKERS = 1.5  # seconds of work
_MOST_WORKER_DEATHS = 3
_MOST_LOCAL_JOBS = 61 if sys.platform == "win32" else MAX_JOBS  # Windows can wait for no more processes at once
_FOR_EVER = 10**9  # seconds


class Pool:
    """The workers stay for all of a study's calls to `play`. With `cluster`, a Dask client must be open."""

    def __init__(self, jobs: int | None, note: Callable[[str], None], cluster: bool = False) -> None:
        self.jobs: int = jobs or joblib.cpu_count()
        if not cluster and self.jobs > _MOST_LOCAL_JOBS:
            note(f"This system allows {_MOST_LOCAL_JOBS} jobs at most, so that many are used.")
            self.jobs = _MOST_LOCAL_JOBS
        self._note, self._cluster = note, cluster
        self._pace = Pace()
        self._seconds_alone = 0.0

    @property
    def cores(self) -> int:
        """How many jobs really work at once."""
        return self.jobs if self._cluster else min(self.jobs, int(joblib.cpu_count()))

    def estimate(self, orders: Sequence[Chunk]) -> float:
        """The seconds that `play` would take. The few games that it plays to find out are thrown away."""
        warm_up(self._note)
        list(self._pilots(orders, _Outstanding(orders)))
        return sum(map(self._pace.seconds, orders)) / self.cores

    def play(
        self, orders: Sequence[Chunk], estimated: Callable[[float], None] = lambda _: None
    ) -> Generator[Played, None, None]:
        """Every ordered game once, in any order. `estimated` is told how many seconds they should take."""
        warm_up(self._note)
        left = _Outstanding(orders)
        yield from self._pilots(orders, left)
        deaths, told = 0, False
        while todo := left.chunks():
            seconds = sum(map(self._pace.seconds, todo))
            alone = not self._cluster and (self.jobs == 1 or self._seconds_alone + seconds < _WORTH_STARTING_WORKERS)
            self._seconds_alone += seconds
            if not told:
                estimated(seconds / (1 if alone else self.cores))
                told = True
            try:
                with closing(self._run(self._split(todo, seconds), alone)) as results:
                    for played, took in results:
                        yield self._record(left, played, took)
            except TerminatedWorkerError:
                self._report_worker_death(deaths := deaths + 1)

    def each(
        self, function: Callable[[Task], Result], tasks: Sequence[Task], alone: bool = False
    ) -> Generator[tuple[int, Result], None, None]:
        """Other work than games: the index and the result of every task once, in any order."""
        left, deaths = dict(enumerate(tasks)), 0
        if not self._cluster and (alone or self.jobs == 1):
            yield from (_numbered(function, *task) for task in left.items())
            return
        self._seconds_alone = math.inf  # the workers are there now
        while left:
            try:
                calls = [joblib.delayed(_numbered)(function, *task) for task in left.items()]
                with closing(self._on_workers(calls)) as results:
                    for number, result in results:
                        del left[number]
                        yield number, result
            except TerminatedWorkerError:
                self._report_worker_death(deaths := deaths + 1)

    def _report_worker_death(self, deaths: int) -> None:
        if deaths == _MOST_WORKER_DEATHS:
            raise RunError("The worker processes keep dying. If memory is short, try fewer --jobs.") from None
        self._note("A worker process died. Its games will be played again.")

    def _pilots(self, orders: Sequence[Chunk], left: "_Outstanding") -> Iterator[Played]:
        """The first moments of a few matches of each new pair of bots, played here to learn their pace."""
        for pilot, seconds in self._pace.pilots(orders):
            yield self._record(left, *work(pilot, seconds, ENGINE_VERSION))

    def _record(self, left: "_Outstanding", played: Played, seconds: float) -> Played:
        self._pace.record(left.remove(played), len(played.games), seconds)
        return played

    def _split(self, orders: Sequence[Chunk], seconds: float) -> Iterator[Chunk]:
        share = min(max(seconds / (self.jobs * _CHUNKS_PER_WORKER), _SHORTEST_CHUNK_SECONDS), _CHUNK_SECONDS)
        # Sized now: joblib reads the chunks from another thread, while the paces are being updated.
        counts = [max(round(self._pace.seconds(order) / share), 1) for order in orders]
        sizes = [min(math.ceil(len(o.games) / count), _LARGEST_CHUNK) for o, count in zip(orders, counts, strict=True)]
        return (
            Chunk(match, games[start : start + size])
            for (match, games), size in zip(orders, sizes, strict=True)
            for start in range(0, len(games), size)
        )

    def _run(self, chunks: Iterator[Chunk], alone: bool) -> Generator[tuple[Played, float], None, None]:
        if alone:
            return (work(chunk, _CHUNK_SECONDS, ENGINE_VERSION) for chunk in chunks)
        return self._on_workers(joblib.delayed(work)(chunk, _LONGEST_CHUNK_SECONDS, ENGINE_VERSION) for chunk in chunks)

    def _on_workers(self, tasks: Iterable[Any]) -> Generator[Any, None, None]:
        if self._cluster:
            backend = joblib.parallel_config("dask", wait_for_workers_timeout=_FOR_EVER)
        else:
            backend = joblib.parallel_config("loky", max_nbytes=None, initializer=start_worker, initargs=(os.getpid(),))
        with lost_chunks_unreported(), ExitStack() as cleanup:
            with backend, nullcontext() if self._cluster else ctrl_c_deferred():
                if self._cluster:
                    _never_work_here(joblib.parallel.get_active_backend()[0])
                results = joblib.Parallel(max(self.jobs, 2), return_as="generator_unordered", batch_size=1)(tasks)
                cleanup.callback(close_quietly, results)  # here, since a deferred Ctrl-C strikes as this block ends
            for result in results:  # noqa: UP028 - `yield from` would close the results, and not quietly
                yield result


class _Outstanding:
    """The games that have not come back yet."""

    def __init__(self, orders: Sequence[Chunk]) -> None:
        self._orders = orders
        self._matches = {order.match.key: order.match for order in orders}
        self._done: dict[str, list[range]] = {key: [] for key in self._matches}

    def remove(self, played: Played) -> Match:
        self._done[played.key].append(played.games)
        return self._matches[played.key]

    def chunks(self) -> list[Chunk]:
        return [Chunk(match, gap) for match, games in self._orders for gap in gaps(games, self._done[match.key])]


def _never_work_here(backend: Any) -> None:
    """joblib would do the work in this process if the whole cluster has only one thread."""
    threads = backend.effective_n_jobs
    backend.effective_n_jobs = lambda jobs: max(threads(jobs), 2)


def _numbered(function: Callable[[Task], Result], number: int, task: Task) -> tuple[int, Result]:
    return number, function(task)
