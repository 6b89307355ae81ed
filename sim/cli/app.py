"""The list of commands, and how a failure becomes a message and an exit status."""

import _thread
import atexit
import errno
import gc
import io
import sys
import threading
import traceback
from importlib import metadata
from inspect import cleandoc
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from sim.bots.plugins import BotError
from sim.cli import configs, stored
from sim.cli.kit import print_kit
from sim.cli.play.command import play
from sim.cli.screen import BAD_INPUT, FAILED, INTERRUPTED, tell
from sim.cli.studies import playtests, study_command
from sim.cli.studio import studio
from sim.config import ConfigError
from sim.engine import ENGINE_VERSION
from sim.errors import RunError
from sim.studies.registry import STUDIES


def _studies(purpose: str) -> list[str]:
    return [name for name, study in STUDIES.items() if study.purpose == purpose]


GROUPS = {
    "Start here; each writes results.csv, the sheet to hand over": _studies("main"),
    "Invent": ["studio", "new", "check", "list"],
    "Review": _studies("review"),
    "Improve": _studies("improve"),
    "Print and playtest": ["print", "play", *_studies("playtest")],
    "Stored runs": ["report", "replay"],
}


class Overview(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        widest = max(map(len, self.commands))
        for title, names in GROUPS.items():
            rows = [(name.ljust(widest), cleandoc(self.commands[name].help or "").splitlines()[0]) for name in names]
            with formatter.section(title):
                formatter.write_dl(rows)


_READER_GONE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


class _Pipe(io.FileIO):
    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno not in _READER_GONE:
                raise
            return len(data)


def prepare_output() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if not isinstance(stream, io.TextIOWrapper):
            continue
        stream.reconfigure(errors="backslashreplace")  # a console may lack a name's letters
        if stream is getattr(sys, f"__{name}__") and not stream.isatty():
            pipe = io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
            setattr(sys, name, io.TextIOWrapper(pipe, stream.encoding, stream.errors, line_buffering=True))


app = typer.Typer(
    cls=Overview,
    help="A balance lab for the board game Little Big Fish: bots play your variant, and you get a report.\n\n"
    "Example: lbf run retail",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 110},
)
app.command()(studio)
for name, study in STUDIES.items():
    app.command(name)(playtests if name == "playtests" else study_command(study))
for command in (stored.report, stored.replay, play, configs.check, configs.new):
    app.command()(command)
app.command("print")(print_kit)
app.command("list")(configs.list_everything)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"lbf {metadata.version('little-big-fish-sim')} (engine version {ENGINE_VERSION})")
        raise typer.Exit


@app.callback()
def _common(
    version: Annotated[bool, typer.Option("--version", help="Show the version.", callback=_show_version)] = False,
) -> None:
    pass


def main() -> None:
    atexit.register(gc.freeze)  # a last collection of all that Numba and pandas hold would take half a second
    prepare_output()
    sys.unraisablehook = _pass_on_ctrl_c
    try:
        app(prog_name="lbf", windows_expand_args=False)
    except ConfigError as error:
        _fail(str(error), BAD_INPUT)
    except (RunError, BotError) as error:
        _fail(str(error), FAILED)
    except MemoryError:
        _fail("There is not enough memory. The finished games are kept; try fewer --games or --jobs.", FAILED)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:
        _fail(_system_failure(error), FAILED)
    except Exception:
        traceback.print_exc()
        _fail("This is a fault in lbf, not in your input. Please report it with the lines above.", FAILED)


def _system_failure(error: OSError) -> str:
    """Not every one is about a file: timeouts and lost connections are OSErrors too."""
    cause = (error.strerror or str(error) or type(error).__name__).rstrip(".")
    return f"{error.filename} could not be used: {cause}." if error.filename else f"{cause}."


def _fail(message: str, status: int) -> None:
    tell(f"Error: {message}")
    sys.exit(status)


def _pass_on_ctrl_c(swallowed: Any) -> None:
    """The compiler runs Python callbacks that drop exceptions, so a Ctrl-C that lands in one is sent again."""
    if swallowed.exc_type is KeyboardInterrupt:
        threading.Timer(0.02, _thread.interrupt_main).start()
    else:
        sys.__unraisablehook__(swallowed)
