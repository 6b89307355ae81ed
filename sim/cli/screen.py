"""The terminal: results on stdout, notes and progress on stderr. Nothing that is shown is read as markup."""

import sys
import time
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn
from rich.table import Table as RichTable
from rich.text import Text

from sim.config.errors import printable
from sim.runner.time_estimate import Countdown, duration
from sim.studies.session.observer import Observer

NOT_MET, BAD_INPUT, FAILED, INTERRUPTED = 1, 2, 3, 130

_WIDEST = 120
_LONG_STUDY_SECONDS = 3
_PERCENT = 100
_LOG_EVERY_SECONDS = 15


def emit(text: str) -> None:
    """For programs and files: as it is, in UTF-8."""
    sys.stdout.buffer.write(f"{text}\n".encode())
    sys.stdout.flush()


def console(stderr: bool = False) -> Console:
    found = Console(stderr=stderr, markup=False, highlight=False, emoji=False)
    found.width = min(found.width, _WIDEST) if found.is_terminal else _WIDEST
    return found


def safe(text: str) -> str:
    return "\n".join(printable(line) for line in text.split("\n"))


def say(text: str = "", style: str = "", stderr: bool = False, wrap: bool = True) -> None:
    """Lines are broken between words on a terminal, and left whole for a file or a script."""
    screen = console(stderr)
    screen.print(Text(safe(text), style), soft_wrap=not (wrap and screen.is_terminal))


def tell(text: str) -> None:
    say(text, stderr=True)


def show_table(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    table = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in columns:
        table.add_column(Text(safe(column)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(safe(text)) for text in row))
    console().print(table)


class TerminalProgress(Observer):
    """Notes and a progress bar; where stderr is no terminal, a line now and then. With `quiet`, nothing."""

    def __init__(self, quiet: bool) -> None:
        self._quiet = quiet
        self._bar: Progress | None = None
        self._task, self._total, self._done = "", 0, 0
        self.is_training = False
        self._countdown, self._logged = Countdown(), time.monotonic()

    def note(self, text: str) -> None:
        if self._bar:
            self._bar.console.print(Text(safe(text)))
        elif not self._quiet:
            tell(text)

    def estimate_time(self, games: int, seconds: float, at_most: bool) -> None:
        if seconds >= _LONG_STUDY_SECONDS:
            self.note(f"Playing {'up to ' * at_most}{games:,} games, which should take about {duration(seconds)}.")

    def begin(self, task: str, games: int, unit: str = "games") -> None:
        self._task, self._total, self._done, self._countdown = task, games, 0, Countdown()
        self._unit, self.is_training = unit, False
        screen = console(stderr=True)
        if screen.is_terminal and not self._quiet:
            count = TextColumn("{task.completed:,.0f} of {task.total:,.0f} " + unit)
            columns = (
                TextColumn("{task.description}", markup=False),
                BarColumn(),
                count,
                TextColumn("{task.fields[left]}"),
            )
            self._bar = Progress(*columns, console=screen, transient=True, refresh_per_second=4)
            self._bar.add_task(task, total=games, left="")
            self._bar.start()

    def advance(self, games: int) -> None:
        self._done += games
        self._countdown.advance(games)
        now, seconds = time.monotonic(), self._countdown.seconds_for(self._total - self._done)
        left = f"about {duration(seconds)} left" if seconds else ""
        if self._bar:
            self._bar.update(self._bar.task_ids[0], advance=games, left=left)
        elif not left:
            self._logged = now
        elif now - self._logged >= _LOG_EVERY_SECONDS:
            self._logged = now
            self.note(f"{self._task}: {self._done:,} of {self._total:,} {self._unit}, {left}.")

    def train(self, task: str, share: float) -> None:
        if task != self._task:
            self.end()
            self.begin(task, _PERCENT, "percent")
        self.is_training = share < 1
        if gained := round(share * _PERCENT) - self._done:
            self.advance(gained)
        if share == 1:
            self.end()

    def end(self) -> None:
        self._task = ""
        if self._bar:
            self._bar.stop()
            self._bar = None
