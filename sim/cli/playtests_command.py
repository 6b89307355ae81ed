"""`lbf playtests` is a study like the others, which can also write an empty sheet."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from sim.cli.flags import Display, with_forms
from sim.cli.screen import say
from sim.cli.study_commands import study_command
from sim.config import ConfigError
from sim.disk import WriteError, typed_path, write_bytes
from sim.playtest_sheets.template import template_bytes
from sim.studies.playtests.request import PlaytestsRequest
from sim.studies.shared.asking.form import Flag, Form
from sim.studies.shared.asking.shell import for_shell
from sim.studies.shared.asking.venue import Formats, Venue

_study = study_command(PlaytestsRequest)


@dataclass(frozen=True, kw_only=True)
class Templating(Form):
    template: Annotated[bool, Flag("--template", "switch", "Write FILE as an empty workbook, and do no more.")] = False


@with_forms(PlaytestsRequest, Templating, Venue, Formats, Display)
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
