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
from sim.disk import WriteError, typed_path, write_beside, write_bytes
from sim.report.grammar import counted

_KIT_MARKER = b": print and play</title>"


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
    html = kit.html.encode("utf-8", "replace")
    try:
        path = _write_new(path / name, html) if path.is_dir() else _write_chosen(path, html)
    except WriteError as error:
        raise ConfigError(str(error)) from None
    say(f"Wrote {path}: {counted(kit.pages, 'page')} for A4 or Letter.", wrap=False)
    say("\n".join(f"- {part}" for part in kit.contents))
    say("Open it in a browser, and print it at 100% (actual size).")
    if open_ and not webbrowser.open(path.resolve().as_uri()):
        tell("No browser could be started. Open the kit yourself.")


def _write_new(path: Path, html: bytes) -> Path:
    """Two variants may have one name, as with --set, and a kit may be the only copy of rules that were played."""
    if (written := write_beside(path, html)) != path:
        tell(f"{path} holds something else and is left as it is. To replace a kit, name it with --out.")
    return written


def _write_chosen(path: Path, html: bytes) -> Path:
    if path.suffix.lower() not in (".html", ".htm"):
        raise ConfigError(f"A kit is a web page, so name it {path.stem}.html. A browser can print that to a PDF.")
    try:
        earlier = path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise ConfigError(f"{path} cannot be read: {error.strerror}. Choose another --out.") from None
    if earlier and _KIT_MARKER not in earlier:
        raise ConfigError(f"{path} exists and is no kit, so it is left as it is. Choose another --out.")
    write_bytes(path, html)
    if earlier not in (b"", html):
        tell(f"This replaces the kit that was in {path}.")
    return path
