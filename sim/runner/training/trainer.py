"""Learned bots get their networks here, on first need."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from sim.bots.network.weights import MEMBERS, Ensemble
from sim.bots.players import Player
from sim.config import BotSpec, Config, ConfigError
from sim.disk import taking_turns
from sim.errors import RunError
from sim.runner.time_estimate import duration, training_seconds
from sim.runner.training.cache import (
    cached_path,
    of_other_recipes,
    path_in_store,
    read_ensemble,
    save_ensemble,
    save_in_store,
    shipped_path,
)
from sim.runner.training.schedule import Schedule
from sim.runner.training.train import train
from sim.runner.warmup import warm_up_training
from sim.runner.workers.pool import Pool

Progress = Callable[[str, float], None]  # the task and the share of it that is done; it may raise to stop the training
_WAIT_SECONDS = 1


class Trainer:
    """With `store`, a run's own, networks are looked for there first, and left there."""

    def __init__(
        self,
        note: Callable[[str], None] = lambda text: None,
        progress: Progress = lambda task, share: None,
        pool: Pool | None = None,
        store: Path | None = None,
    ) -> None:
        self._note, self._progress, self._pool, self._store = note, progress, pool or Pool(None, note), store
        self._known: dict[str, Ensemble] = {}

    def ready(self, player: Player, variants: Sequence[Config]) -> Player:
        """The player, fit to play these variants. Only a learned bot needs anything."""
        if not isinstance(player.source, BotSpec) or not player.is_learned or player.ensemble:
            return player
        schedule = Schedule.of(variants, player.source)
        return replace(player, ensemble=self.ensemble(schedule), schedule=schedule.id)

    def to_train(self, learners: Iterable[tuple[Player, Sequence[Config]]]) -> list[Schedule]:
        """The schedules that `ready` would have to train, for each of these players and its variants."""
        schedules = {
            schedule.id: schedule
            for player, variants in learners
            if isinstance(player.source, BotSpec) and player.is_learned and not player.ensemble
            if self._lacks(schedule := Schedule.of(variants, player.source))
        }
        return list(schedules.values())

    def estimate(self, schedules: Sequence[Schedule]) -> float:
        """The seconds that these take to train, with any club that they start from and lack."""
        every = {schedule.id: schedule for schedule in schedules}
        for schedule in schedules:
            while schedule.parent and _must_train(schedule := schedule.parent):
                every[schedule.id] = schedule
        return sum(map(training_seconds, every.values())) / min(self._pool.cores, MEMBERS)

    def ensemble(self, schedule: Schedule) -> Ensemble:
        if schedule.id not in self._known:
            own = path_in_store(self._store, schedule.id) if self._store else None
            stored = read_ensemble(own, self._note)
            if own and not stored:
                self._refuse_mixed_recipes(own)
            self._known[schedule.id] = stored or self._of_this_recipe(schedule)
            if own and not stored:
                save_in_store(own, self._known[schedule.id])
        return self._known[schedule.id]

    def train(self, schedule: Schedule) -> Ensemble:
        start = self._of_this_recipe(schedule.parent) if schedule.parent else None
        self._note(f"{_task(schedule)}. This happens once, and takes about {duration(self.estimate([schedule]))}.")
        warm_up_training(self._note)
        checkpoints = cached_path(schedule).with_suffix(".unfinished")
        return train(schedule, start, self._pool, partial(self._progress, _task(schedule)), checkpoints)

    def _of_this_recipe(self, schedule: Schedule) -> Ensemble:
        return read_ensemble(shipped_path(schedule), self._note) or self._cached(schedule)

    def _refuse_mixed_recipes(self, wanted: Path) -> None:
        """Clubs of two recipes differ in strength, which a study would take for a difference between variants."""
        if self._store and any(path != wanted for path in of_other_recipes(self._store)):
            raise ConfigError(
                f"{self._store.parent} holds a club that another release trained, and this run needs a further one, "
                "which would be trained in another way. Choose another --out, or leave it out."
            )

    def _lacks(self, schedule: Schedule) -> bool:
        is_in_store = self._store and path_in_store(self._store, schedule.id).is_file()
        return not is_in_store and _must_train(schedule)

    def _cached(self, schedule: Schedule) -> Ensemble:
        path = cached_path(schedule)
        lock = path.with_suffix(".lock")
        waiting = partial(self._progress, f"{_task(schedule)} in another process", 0)
        with ExitStack() as stack:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                if not stack.enter_context(taking_turns(lock, waiting, _WAIT_SECONDS)):
                    self._note("Another lbf has stopped while training, and may be suspended. Going on without it.")
            except OSError as error:
                raise RunError(f"Networks cannot be stored in {path.parent}: {error.strerror or error}.") from None
            if (ensemble := read_ensemble(path, self._note)) is None:
                save_ensemble(path, ensemble := self.train(schedule))
            return ensemble


def _must_train(schedule: Schedule) -> bool:
    return not (shipped_path(schedule) or cached_path(schedule).is_file())


def _task(schedule: Schedule) -> str:
    if schedule.is_foundation:
        return f"Teaching the basics to the club of training_seed {schedule.seed}"
    first, *others = schedule.variants
    return f"Training the club for {f'{len(schedule.variants)} variants together' if others else first.name}"
