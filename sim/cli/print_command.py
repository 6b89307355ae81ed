"""The command that makes a print-and-play kit."""

import webbrowser
from pathlib import Path
from typing import Annotated

from typer import Option

from sim.bots.plugins import load_plugins
from sim.cli.flags import ConfigName, Plugins, Sets
from sim.cli.screen import say, tell
from sim.config import ConfigError, load, notes, number
from sim.config.limits import DEFAULT_GAME, SPACE_MM, SPACE_MM_RANGE
from sim.disk import WriteError, typed_path, write_text
from sim.report.grammar import counted

_SIGN = ": print and play</title>"


def print_kit(
    config: ConfigName = DEFAULT_GAME,
    changes_only: Annotated[bool, Option("--changes-only", help="Just what an owner of the box lacks.")] = False,
    space: Annotated[str, Option(metavar="MM", help="The side of one space, in millimetres.")] = str(SPACE_MM),
    out: Annotated[Path | None, Option(metavar="FILE", help="Where to write it. Default: NAME-kit.html.")] = None,
    open_: Annotated[bool, Option("--open", help="Open the kit in your browser.")] = False,
    sets: Sets = None,
    plugins: Plugins = None,
) -> None:
    """Make a prototype to print and play.

    One HTML file with the rules, tiles, tokens, fish and a sheet for recording games, to scale on A4 and Letter.

    \b
    Example: lbf print whale --changes-only
    """
    bots = load_plugins(plugins or [])
    game, space_mm = load(config, sets=sets or [], plugin_bots=bots), number(space, "--space", *SPACE_MM_RANGE)
    from sim.report.kit import make_kit
    from sim.runner.store.claim import file_stem

    for note in notes(game):
        tell(f"Note: {note}")
    kit = make_kit(game, changes_only, space_mm)
    name = f"{file_stem(game.name)}-{'changes' if changes_only else 'kit'}.html"
    path = typed_path(out or Path())
    path = path / name if path.is_dir() else path
    _write(path, kit.html)
    say(f"Wrote {path}: {counted(kit.pages, 'page')} for A4 or Letter.", wrap=False)
    say("\n".join(f"- {part}" for part in kit.contents))
    say("Open it in a browser, and print it at 100% (actual size).")
    if open_ and not webbrowser.open(path.resolve().as_uri()):
        tell("No browser could be started. Open the kit yourself.")


def _write(path: Path, html: str) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise ConfigError(f"A kit is a web page, so name it {path.stem}.html. A browser can print that to a PDF.")
    try:
        if path.is_file() and path.stat().st_size and _SIGN not in path.read_text("utf-8", "replace"):
            raise ConfigError(f"{path} exists and is no kit, so it is left as it is. Choose another --out.")
        write_text(path, html)
    except WriteError as error:
        raise ConfigError(str(error)) from None
    except OSError as error:
        raise ConfigError(f"{path} cannot be written: {error.strerror}.") from None
