"""Each study as a command, made from its request."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from inspect import cleandoc
from pathlib import Path
from typing import Annotated, Any

import typer

from sim.cli.flags import Display, with_forms
from sim.cli.screen import INTERRUPTED, NOT_MET, TerminalProgress, say, tell
from sim.config import ConfigError
from sim.disk import WriteError, typed_path, write_bytes
from sim.playtest_sheets.template import template_bytes
from sim.studies.playtests.request import PlaytestsRequest
from sim.studies.request.base import Request
from sim.studies.request.form import Flag, Form, for_shell
from sim.studies.request.options import Formats, OutputOptions
from sim.studies.request.same_games import AllOneGame


def study_command(study: type[Request]) -> Callable[..., None]:
    @with_forms(study, OutputOptions, Formats, Display)
    def command(**given: Any) -> None:
        request, options, display = (
            study.picked_from(given),
            OutputOptions.picked_from(given),
            Display.picked_from(given),
        )
        with suppress(AllOneGame):  # whether that is refused depends on what is stored
            request.check()  # bad input is refused before the slow imports
        from sim.cli.result import show
        from sim.lab import carry_out

        progress = TerminalProgress(display.quiet)
        try:
            result = carry_out(request, options, Formats.picked_from(given), progress)
        except KeyboardInterrupt:
            kept = "members of the club" if progress.is_training else "games"
            tell(f"Stopped. The finished {kept} are kept: run the same command again to go on.")
            raise typer.Exit(INTERRUPTED) from None
        progress.note("")
        show(result, display)
        if not result.succeeded:
            raise typer.Exit(NOT_MET)

    examples = "\n".join(f"Example: lbf {study.command} {example}" for example in study.examples)
    command.__doc__ = f"{study.question}\n\n{cleandoc(study.__doc__ or '')}\n\n\b\n{examples}"
    return command


_study = study_command(PlaytestsRequest)


@dataclass(frozen=True, kw_only=True)
class Templating(Form):
    template: Annotated[bool, Flag("--template", "switch", "Write FILE as an empty workbook, and do no more.")] = False


@with_forms(PlaytestsRequest, Templating, OutputOptions, Formats, Display)
def playtests(**given: Any) -> None:
    if given["template"]:
        _write_template(typed_path(PlaytestsRequest.picked_from(given).file))
    else:
        _study(**given)


playtests.__doc__ = f"{_study.__doc__}\nExample: lbf playtests --template"


def _write_template(path: Path) -> None:
    if path.suffix.lower() != ".xlsx":
        raise ConfigError(f"The template is a workbook, so name it {path.stem or 'playtests'}.xlsx.")
    try:
        write_bytes(path, template_bytes(), new=True)
    except FileExistsError:
        raise ConfigError(f"{path} exists already, and is left as it is. Choose another name.") from None
    except WriteError as error:
        raise ConfigError(str(error)) from None
    say(f"Wrote {path}. Type a row for each game, then try: lbf playtests {for_shell(str(path))} retail", wrap=False)
