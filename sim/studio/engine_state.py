"""Compiling the engine and training bots, in the background, so that no page hangs meanwhile."""

import threading
from collections.abc import Callable

from sim.bots.players import Player
from sim.config import Config
from sim.runner.time_estimate import duration
from sim.runner.training.trainer import Trainer
from sim.runner.warmup import warm_up, warm_up_single_moves
from sim.runner.workers.pool import Pool
from sim.studies.session.observer import Cancelled

Tell = Callable[[str], None]
_WAIT_SECONDS = 1  # second


class NotReady(Exception):
    """The page should show this message, and ask again in a moment."""


class BackgroundTask:
    def __init__(self, message: str, work: Callable[[Tell], object]) -> None:
        self._message = message
        self.failure: Exception | None = None
        self._thread = threading.Thread(target=self._do, args=[work], daemon=True)
        self._thread.start()

    def wait(self) -> None:
        self._thread.join(_WAIT_SECONDS)
        if self._thread.is_alive():
            raise NotReady(self._message)

    def _do(self, work: Callable[[Tell], object]) -> None:
        try:
            work(lambda text: setattr(self, "_message", text))
        except Exception as error:
            self.failure = error


class EngineState:
    """Each `need` returns once the thing is there, and until then raises NotReady."""

    def __init__(self, jobs: int | None) -> None:
        self.timing_lock = threading.Lock()  # games that are played against the clock must not share it
        self._jobs, self._lock, self._one_training = jobs, threading.Lock(), threading.Lock()
        self._is_closing = False
        self._tasks = {"engine": BackgroundTask("Starting the engine.", warm_up)}

    def need(self) -> None:
        self._need("engine", "Starting the engine.", warm_up)

    def need_bots(self) -> None:
        self.need()
        self._need("bots", "Waking the bots.", warm_up_single_moves)

    def need_trained(self, player: Player | None, config: Config) -> None:
        self.need_bots()
        trainer = Trainer(pool=Pool(self._jobs, lambda note: None))
        if player is None or not (schedules := trainer.to_train([(player, [config])])):
            return
        time = duration(trainer.estimate(schedules))

        def train(tell: Tell) -> None:
            def progress(task: str, share: float) -> None:
                if self._is_closing:
                    raise Cancelled
                tell(f"{task}: {share:.0%}. This happens once for each set of rules, and takes about {time}.")

            with self._one_training:
                progress("Getting ready to train", 0)
                Trainer(tell, progress, Pool(self._jobs, tell)).ready(player, [config])

        self._need(schedules[0].id, "The club is in training for another game first.", train)

    def close(self) -> None:
        """Let a training stop at its next round, since its workers must not be torn away from under it."""
        self._is_closing = True
        with self._one_training:
            pass

    def _need(self, name: str, message: str, work: Callable[[Tell], object]) -> None:
        with self._lock:
            task = self._tasks.get(name) or self._tasks.setdefault(name, BackgroundTask(message, work))
        task.wait()
        if task.failure:
            self._tasks.pop(name, None)  # so that it can be tried again
            raise task.failure
