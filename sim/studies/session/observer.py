"""Watching a study, and stopping it."""


class Cancelled(Exception):
    """The study was stopped. Its finished games are kept, and the same request goes on from there."""


class Observer:
    """Hears how a study goes. This one ignores it all; override what you need."""

    def note(self, text: str) -> None:
        """Something for the user to read."""

    def begin(self, task: str, games: int) -> None:
        """A task starts, such as "Screening". A study may have many, one after another."""

    def estimate_time(self, games: int, seconds: float, at_most: bool) -> None:
        """Once, early on: about how many games and seconds the whole study will take."""

    def advance(self, games: int) -> None:
        """This many more of the task's games are stored."""

    def train(self, task: str, share: float) -> None:
        """This share of a training, or of other work than games, is done. It has no `begin`, and `end` follows it."""

    def end(self) -> None:
        """The task is over, finished or not."""

    def is_cancelled(self) -> bool:
        """Asked before each task and whenever games are stored. True makes the study raise Cancelled."""
        return False
