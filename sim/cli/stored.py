"""The commands that work on a stored run."""

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from sim.bots.plugins import load_plugins
from sim.cli.flags import Display, Plugins, RunPath, with_forms
from sim.cli.screen import TerminalProgress, emit, say, tell
from sim.config import ConfigError, suggest, whole_number
from sim.config.limits import MAX_GAMES
from sim.disk import typed_path
from sim.run_file import is_run
from sim.studies.request.options import Formats

if TYPE_CHECKING:
    from sim.runner.replay import Recording
    from sim.runner.store.manifest import Manifest, Series


class Format(StrEnum):
    text = "text"
    html = "html"
    json = "json"


@with_forms(Formats, Display)
def report(run: RunPath, plugins: Plugins = None, **given: Any) -> None:
    """Write a run's reports again from its stored games.

    \b
    Example: lbf report my-run --xlsx
    """
    from sim.cli.result import show
    from sim.lab import rebuild

    run, display = typed_path(run), Display.picked_from(given)
    show(
        rebuild(
            run,
            Formats.picked_from(given),
            load_plugins(plugins or [], for_stored_games=True),
            TerminalProgress(display.quiet),
        ),
        display,
    )


def replay(
    run: Annotated[Path, Argument(metavar="RUN", help="A run's folder, or the sheet in which lbf play records.")],
    game: Annotated[str, Argument(metavar="GAME", help="The game's number in games.csv, or in that sheet.")],
    variant: Annotated[str | None, Option(metavar="NAME", help="Its variant. Default: the run's first.")] = None,
    stage: Annotated[
        str | None, Option(metavar="NAME", help="For a game of confirm_games.csv, say confirm; likewise shortlist.")
    ] = None,
    format_: Annotated[Format, Option("--format", case_sensitive=False, help="What to print.")] = Format.text,
    plugins: Plugins = None,
) -> None:
    """What happened in that game?

    Plays it again from its seed, and checks it against the stored row.

    \b
    Example: lbf replay my-run 7 --format html > game.html
    """
    from sim.report.html import render_replay
    from sim.report.terminal.replay_text import replay_text

    run, number = typed_path(run), whole_number(game, "GAME", 0, MAX_GAMES)
    if run.is_file() and run.suffix.lower() in (".csv", ".xlsx") and not is_run(run.parent):
        from sim.play.record import played_game

        config, players, recording = played_game(run, number)
        name = config.name
    else:
        series, recording = _stored_game(run, number, variant, stage, plugins or [])
        name, config, players = series.name, series.config, series.bots
    title = f"Game {number} of {name}"
    if format_ is Format.json:
        emit(json.dumps({key: value for key, value in recording._asdict().items() if value is not None}))
    elif format_ is Format.html:
        emit(render_replay(title, config, players, recording))
    else:
        say(replay_text(title, config, players, recording), wrap=False)


def _stored_game(
    run: Path, number: int, variant: str | None, stage: str | None, plugins: list[str]
) -> tuple["Series", "Recording"]:
    from sim.runner.replay import replay as play_again
    from sim.runner.store.folder import open_run

    stored = open_run(run, tell)
    series = _find_series(stored.manifest, variant, stage)
    if stored.store.missing(series.key, range(number, number + 1)):
        if number >= series.games:
            raise ConfigError(f"There is no game {number}: those of {series.name} are 0 to {series.games - 1}.")
        raise ConfigError(f"Game {number} is not stored. To play it, run this again: {stored.manifest.command_line}")
    return series, play_again(stored, series, number, load_plugins(plugins, for_stored_games=True))


def _find_series(manifest: "Manifest", name: str | None, stage: str | None) -> "Series":
    stages = list(dict.fromkeys(series.stage for series in manifest.series))
    if stage is not None and stage not in stages:
        raise ConfigError(f"This run has no stage {stage!r}. {suggest(stage, stages)}")
    candidates = manifest.series if stage is None else manifest.stage(stage)
    for series in candidates:
        if name in (None, series.name, f"'{series.name}"):  # a CSV file may show it behind an apostrophe
            return series
    raise ConfigError(f"This run has no variant {name!r}. {suggest(str(name), [each.name for each in candidates])}")
