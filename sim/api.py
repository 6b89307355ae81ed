"""Playing games from Python, and each study as a function that is made from its request."""

import functools
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING
from inspect import Parameter, Signature, cleandoc
from os import PathLike
from typing import Any, Protocol

import pandas as pd

from sim.bots.builtin import Bot
from sim.bots.players import Player, find_player, seat_names
from sim.bots.plugins import Chooser, Files, Plugin, load_plugins
from sim.config import Config, as_config, whole_number
from sim.config.limits import DEFAULT_GAME, DEFAULT_GAMES, MAX_GAMES, MAX_JOBS, MAX_SEED
from sim.lab import Result, carry_out
from sim.runner.frames import games_frame, plain_frame
from sim.runner.match import Chunk, Match
from sim.runner.training.trainer import Trainer
from sim.runner.warmup import warm_up_single_moves
from sim.runner.workers.pool import Pool
from sim.studies.request.base import Request
from sim.studies.request.form import Field
from sim.studies.request.options import Formats, OutputOptions
from sim.studies.session.observer import Observer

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
    fields = [*study.fields(), *OutputOptions.fields(), *Formats.fields()]
    watching = [Parameter(name, Parameter.KEYWORD_ONLY, default=default) for name, (default, _) in _WATCHING.items()]
    signature = Signature([*map(_parameter, fields), *watching], return_annotation=Result)

    def call(*positional: Any, **named: Any) -> Result:
        bound = signature.bind(*positional, **named)
        bound.apply_defaults()
        given = bound.arguments
        observer = _Callbacks(*(given[name] for name in _WATCHING))
        result = carry_out(
            study.picked_from(given), OutputOptions.picked_from(given), Formats.picked_from(given), observer
        )
        result.check_written()
        return result

    helps = {field.name: field.flag.help for field in fields} | {name: text for name, (_, text) in _WATCHING.items()}
    opening = f"{study.question} As `lbf {study.command}`.\n\n{cleandoc(study.__doc__ or '')}\n"
    call.__doc__ = "\n".join([opening, *(f"{name}: {text}" for name, text in helps.items())])
    call.__module__, call.__name__, call.__qualname__ = "sim", study.python_name(), study.python_name()
    call.__signature__ = signature  # type: ignore[attr-defined]
    return call


def _parameter(field: Field) -> Parameter:
    name, flag, default = field
    if flag.is_positional and flag.many:
        return Parameter(name, Parameter.VAR_POSITIONAL)
    kind = Parameter.POSITIONAL_OR_KEYWORD if flag.is_positional else Parameter.KEYWORD_ONLY
    return Parameter(name, kind, default=Parameter.empty if default is MISSING else default)


File = str | PathLike[str]


def simulate(
    config: Config | File = DEFAULT_GAME,
    games: int | None = None,
    seed: int | None = None,
    bots: str | Chooser | Sequence[str | Chooser] | None = None,
    jobs: int | None = None,
    *,
    plugins: Files = (),
) -> pd.DataFrame:
    """Play games, and return the table of games.csv. What is not given comes from the config's `run` section.

    A bot is a name, or an object with `choose(game)`, which is copied afresh for each game, with new seeds for the
    random generators in it. `jobs` defaults to all cores. Nothing is written to disk but a learned bot's training,
    which is cached.
    """
    found = load_plugins(plugins)
    config = as_config(config, found)
    count = whole_number((config.run.games or DEFAULT_GAMES) if games is None else games, "games", 1, MAX_GAMES)
    seed = whole_number(config.run.seed if seed is None else seed, "seed", 0, MAX_SEED)
    players = [_player(each, config, found) for each in seat_names(config.run.bots if bots is None else bots)]
    pool = Pool(None if jobs in (None, -1) else whole_number(str(jobs), "jobs", 1, MAX_JOBS), _note)
    trainer = Trainer(_note, pool=pool)
    first, second = (trainer.ready(player, [config]) for player in players)
    played = pool.play([Chunk(Match(config, (first, second), seed), range(count))])
    chunks = sorted(played, key=lambda chunk: chunk.start)
    return plain_frame(games_frame(config.name, config, (first.name, second.name), chunks))


def bot(name: str, config: Config | File = DEFAULT_GAME, seed: int = 1, *, plugins: Files = ()) -> Chooser:
    """A built-in bot, one of the config's or one of a plugin's. Its `choose(game)` gives one legal action."""
    found = load_plugins(plugins)
    config = as_config(config, found)
    player = find_player(name, config, found)
    warm_up_single_moves(_note)
    player = Trainer(_note).ready(player, [config])
    return player.for_one_game(config, whole_number(seed, "seed", 0, MAX_SEED))


def _player(given: str | Chooser, config: Config, plugins: Mapping[str, Plugin]) -> Player:
    if isinstance(given, str):
        return find_player(given, config, plugins)
    if not hasattr(given, "choose"):
        raise TypeError(f"A bot is a name or an object with choose(game), not {given!r}.")
    return Player(given.name if isinstance(given, Bot) else getattr(given, "__name__", type(given).__name__), given)


def _note(text: str) -> None:
    print(text, file=sys.stderr)
