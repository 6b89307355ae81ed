"""Learned bots get their brains here, on first need."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from sim.bots.learning.brains import MEMBERS, Brains
from sim.bots.players import Player
from sim.config import BotSpec, Config, ConfigError
from sim.disk import taking_turns
from sim.errors import RunError
from sim.runner.time_estimate import duration, training_seconds
from sim.runner.training.course import Course
from sim.runner.training.rounds import train
from sim.runner.training.shelves import (
    cached_path,
    of_other_recipes,
    path_in_store,
    read_brains,
    save_brains,
    save_in_store,
    shipped_path,
)
from sim.runner.warmup import warm_up_training
from sim.runner.workers.pool import Pool

Progress = Callable[[str, float], None]  # the task and the share of it that is done; it may raise to stop the training
_WAIT_SECONDS = 1


class Coach:
    """With `store`, a run's own, brains are looked for there first, and left there."""

    def __init__(
        self,
        note: Callable[[str], None] = lambda text: None,
        progress: Progress = lambda task, share: None,
        pool: Pool | None = None,
        store: Path | None = None,
    ) -> None:
        self._note, self._progress, self._pool, self._store = note, progress, pool or Pool(None, note), store
        self._known: dict[str, Brains] = {}

    def ready(self, player: Player, variants: Sequence[Config]) -> Player:
        """The player, fit to play these variants. Only a learned bot needs anything."""
        if not isinstance(player.source, BotSpec) or not player.is_learned or player.brains:
            return player
        course = Course.of(variants, player.source)
        return replace(player, brains=self.brains(course), course=course.id)

    def to_train(self, learners: Iterable[tuple[Player, Sequence[Config]]]) -> list[Course]:
        """The courses that `ready` would have to train, for each of these players and its variants."""
        courses = {
            course.id: course
            for player, variants in learners
            if isinstance(player.source, BotSpec) and player.is_learned and not player.brains
            if self._lacks(course := Course.of(variants, player.source))
        }
        return list(courses.values())

    def estimate(self, courses: Sequence[Course]) -> float:
        """The seconds that these take to train, with any foundation that they lack."""
        foundations = {each.id: each for course in courses if self._lacks(each := course.foundation)}
        every = foundations | {course.id: course for course in courses}
        return sum(map(training_seconds, every.values())) / min(self._pool.cores, MEMBERS)

    def brains(self, course: Course) -> Brains:
        if course.id not in self._known:
            own = path_in_store(self._store, course.id) if self._store and not course.is_foundation else None
            stored = read_brains(own, self._note)
            if own and not stored:
                self._refuse_mixed_recipes(own)
            self._known[course.id] = stored or read_brains(shipped_path(course), self._note) or self._cached(course)
            if own and not stored:
                save_in_store(own, self._known[course.id])
        return self._known[course.id]

    def train(self, course: Course, notes: Path) -> Brains:
        start = None if course.is_foundation else self.brains(course.foundation)
        self._note(f"{_task(course)}. This happens once, and takes about {duration(self.estimate([course]))}.")
        warm_up_training(self._note)
        return train(course, start, self._pool, partial(self._progress, _task(course)), notes)

    def _refuse_mixed_recipes(self, wanted: Path) -> None:
        """Clubs of two recipes differ in strength, which a study would take for a difference between variants."""
        if self._store and any(path != wanted for path in of_other_recipes(self._store)):
            raise ConfigError(
                f"{self._store.parent} holds a club that another release trained, and this run needs a further one, "
                "which would be trained in another way. Choose another --out, or leave it out."
            )

    def _lacks(self, course: Course) -> bool:
        is_in_store = self._store and path_in_store(self._store, course.id).is_file()
        return not (is_in_store or shipped_path(course) or cached_path(course).is_file())

    def _cached(self, course: Course) -> Brains:
        path = cached_path(course)
        lock, notes = path.with_suffix(".lock"), path.with_suffix(".unfinished")
        waiting = partial(self._progress, f"{_task(course)} in another process", 0)
        with ExitStack() as stack:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                if not stack.enter_context(taking_turns(lock, waiting, _WAIT_SECONDS)):
                    self._note("Another lbf has stopped while training, and may be suspended. Going on without it.")
            except OSError as error:
                raise RunError(f"Brains cannot be stored in {path.parent}: {error.strerror or error}.") from None
            if (brains := read_brains(path, self._note)) is None:
                save_brains(path, brains := self.train(course, notes))
                notes.unlink(missing_ok=True)
            return brains


def _task(course: Course) -> str:
    if course.is_foundation:
        return f"Teaching the basics to the club of training_seed {course.seed}"
    first, *others = course.variants
    return f"Training the club for {f'{len(course.variants)} variants together' if others else first.name}"
