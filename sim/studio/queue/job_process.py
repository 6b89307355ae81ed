"""One job's process: it waits for its turn, carries out its request, and writes down how that goes."""

import sys
import time
import traceback
from pathlib import Path
from typing import Any

from sim.config import ConfigError
from sim.errors import RunError
from sim.runner.time_estimate import Countdown
from sim.studies.request.options import Formats, OutputOptions
from sim.studies.session.observer import Cancelled, Observer
from sim.studio.queue.form_words import in_form_words
from sim.studio.queue.jobs import Job
from sim.studio.queue.orders import request_of
from sim.studio.workspace import Workspace

_PAUSE = 0.25  # seconds
_MOST_NOTES = 30


class JobProgress(Observer):
    def __init__(self, job: Job) -> None:
        self._job, self._written = job, 0.0
        self._progress: dict[str, Any] = {"state": "running", "task": "Getting ready", "notes": [], "done": 0}
        self._begun = 0  # the games before this task
        self._countdown = Countdown(clock=self._seconds_of_play)
        self._played = 0.0  # seconds, in the tasks that are over
        self._playing_since: float | None = None

    def _seconds_of_play(self) -> float:
        """A training between two tasks says nothing of the games' pace."""
        return self._played + (0 if self._playing_since is None else time.monotonic() - self._playing_since)

    def write(self, **news: Any) -> None:
        self._progress |= news
        self._written = time.monotonic()
        self._job.write("progress", self._progress)

    def note(self, text: str) -> None:
        self.write(notes=[*self._progress["notes"], text][-_MOST_NOTES:], latest=text if _is_plain(text) else None)

    def begin(self, task: str, games: int) -> None:
        self._begun, self._playing_since = self._progress["done"], time.monotonic()
        self.write(task=task, total=max(self._progress.get("total", 0), self._begun + games))

    def estimate_time(self, games: int, seconds: float, at_most: bool) -> None:
        self._countdown = Countdown(seconds / games, self._seconds_of_play)
        self.write(total=max(self._progress.get("total", 0), self._begun + games), at_most=at_most)

    def advance(self, games: int) -> None:
        done = self._progress["done"] = self._progress["done"] + games
        self._progress["latest"] = None
        self._countdown.advance(games)
        if time.monotonic() - self._written > _PAUSE:
            self.write(seconds_left=self._countdown.seconds_for(self._progress["total"] - done) or None)

    def train(self, task: str, share: float) -> None:
        if time.monotonic() - self._written > _PAUSE:
            self.write(task=task, share=share)

    def end(self) -> None:
        self._played, self._playing_since = self._seconds_of_play(), None
        self.write(
            task="Weighing the games so far" if self._progress["done"] else "Getting ready",
            seconds_left=None,
            share=None,
        )

    def is_cancelled(self) -> bool:
        return self._job.is_cancelled


def _is_plain(note: str) -> bool:
    """Whether it suits the line below the progress bar. The others are folded away, with the command line."""
    return "\n" not in note and "--" not in note


def run_job(job: Job, workspace: Workspace) -> None:
    progress, order = JobProgress(job), job.read("order")
    try:
        while not job.has_its_turn():
            if job.is_cancelled or not job.path.exists():
                raise Cancelled
            time.sleep(_PAUSE)
        progress.write()
        from sim.lab import carry_out

        formats, options = Formats.from_values(order["formats"]), OutputOptions(jobs=order["jobs"])
        result = carry_out(request_of(order, workspace), options, formats, progress)
        result.check_written()
        run = workspace.index().relative(result.folder.resolve())
        progress.write(state="done", run=run, question=result.report.question, answer=result.report.answer[:1])
    except Cancelled:
        progress.write(state="cancelled")
    except (ConfigError, RunError, OSError) as error:
        progress.write(state="failed", failure=in_form_words(str(error), order.get("study", "")))
    except Exception as error:
        traceback.print_exc()
        progress.write(
            state="failed", failure=f"A fault in lbf, not in your input: {error!r}. See {job.path / 'log.txt'}."
        )


if __name__ == "__main__":
    run_job(Job(Path(sys.argv[1])), Workspace(Path()))
