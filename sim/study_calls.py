"""Each study as a Python function, made from its request."""

import functools
import sys
from collections.abc import Callable
from dataclasses import MISSING
from inspect import Parameter, Signature, cleandoc
from typing import Any, Protocol

from sim.lab import Result, carry_out
from sim.studies.shared.asking.form import Blank
from sim.studies.shared.asking.requests import Request
from sim.studies.shared.asking.venue import Formats, Venue
from sim.studies.shared.playing.observer import Observer

_WATCHING = {
    "quiet": (False, "No notes on stderr."),
    "progress": (None, "Called with (task, games done, games in the task); in training, with percent."),
    "cancel": (None, "A threading.Event. Once it is set, the study raises sim.Cancelled."),
}


class _Switch(Protocol):
    def is_set(self) -> bool: ...


class _Callbacks(Observer):
    def __init__(self, quiet: bool, progress: Callable[[str, int, int], object] | None, cancel: _Switch | None) -> None:
        self._quiet, self._progress, self._cancel = quiet, progress, cancel
        self._task, self._done, self._total = "", 0, 0

    def note(self, text: str) -> None:
        if not self._quiet:
            print(text, file=sys.stderr)

    def begin(self, task: str, games: int) -> None:
        self._task, self._done, self._total = task, 0, games
        self.advance(0)

    def advance(self, games: int) -> None:
        self._done += games
        if self._progress:
            self._progress(self._task, self._done, self._total)

    def train(self, task: str, share: float) -> None:
        if self._progress:
            self._progress(task, round(100 * share), 100)

    def is_cancelled(self) -> bool:
        return self._cancel is not None and self._cancel.is_set()


@functools.cache
def study_function(study: type[Request]) -> Callable[..., Result]:
    blanks = [*study.blanks(), *Venue.blanks(), *Formats.blanks()]
    watching = [Parameter(name, Parameter.KEYWORD_ONLY, default=default) for name, (default, _) in _WATCHING.items()]
    signature = Signature([*map(_parameter, blanks), *watching], return_annotation=Result)

    def call(*positional: Any, **named: Any) -> Result:
        bound = signature.bind(*positional, **named)
        bound.apply_defaults()
        given = bound.arguments
        observer = _Callbacks(*(given[name] for name in _WATCHING))
        result = carry_out(study.picked_from(given), Venue.picked_from(given), Formats.picked_from(given), observer)
        result.check_written()
        return result

    helps = {blank.name: blank.flag.help for blank in blanks} | {name: text for name, (_, text) in _WATCHING.items()}
    opening = f"{study.question} As `lbf {study.command}`.\n\n{cleandoc(study.__doc__ or '')}\n"
    call.__doc__ = "\n".join([opening, *(f"{name}: {text}" for name, text in helps.items())])
    call.__module__, call.__name__, call.__qualname__ = "sim", study.python_name(), study.python_name()
    call.__signature__ = signature  # type: ignore[attr-defined]
    return call


def _parameter(blank: Blank) -> Parameter:
    name, flag, default = blank
    if flag.is_positional and flag.many:
        return Parameter(name, Parameter.VAR_POSITIONAL)
    kind = Parameter.POSITIONAL_OR_KEYWORD if flag.is_positional else Parameter.KEYWORD_ONLY
    return Parameter(name, kind, default=Parameter.empty if default is MISSING else default)
