"""To the table and back: the printable kit, and sheets of playtests."""

from contextlib import suppress
from io import BytesIO
from itertools import count
from pathlib import PureWindowsPath

from flask import Blueprint, Response, request, send_file

from sim.config import ConfigError, number
from sim.config.limits import SPACE_MM, SPACE_MM_RANGE
from sim.disk import NOT_ON_WINDOWS, write_bytes
from sim.playtest_sheets.reading import sheet_outline
from sim.playtest_sheets.template import template_bytes
from sim.report.grammar import listed
from sim.report.kit import Kit, make_kit
from sim.runner.store.claim import file_stem
from sim.studies.playtests.request import SHEET
from sim.studies.request.form import for_shell
from sim.studio.queue.orders import SHEETS
from sim.studio.routes.context import Json, sent, studio

routes = Blueprint("table", __name__)


@routes.get("/kit")
def kit() -> Json:
    made, ref, (changes_only, space) = asked_kit(), request.args["of"], _options()
    flags = ["--changes-only"] * bool(changes_only) + ["--space", space] * (space != str(SPACE_MM))
    return {
        "pages": made.pages,
        "contents": made.contents,
        "address": studio().address_of("kit", ref, changes_only=changes_only, space=space),
        "command_line": " ".join(map(for_shell, ["lbf", "print", ref, *flags])),
    }


@routes.get("/sheets/template")
def template() -> Response:
    return send_file(BytesIO(template_bytes()), as_attachment=True, download_name=SHEET)


@routes.post("/sheets")
def upload() -> Json:
    """Under a free name, unless the very same sheet is there already."""
    content, name = request.get_data(), PureWindowsPath(request.args["name"])
    if name.suffix.lower() not in SHEETS:
        raise ConfigError(f"A sheet of games is a {listed(SHEETS, 'or')} file. Save it as one of those.")
    stem = file_stem(name.stem)
    stem = f"sheet-{stem}" if NOT_ON_WINDOWS.search(stem) else stem
    names = (f"{stem}{f'-{number}' * (number > 1)}{name.suffix.lower()}" for number in count(1))
    for path in map(studio().workspace.folder.joinpath, names):
        with suppress(FileExistsError):
            write_bytes(path, content, new=True)
        if path.is_file() and not path.is_symlink() and path.read_bytes() == content:
            break
    return {"ref": path.name}


@routes.post("/sheets/outline")
def outline() -> Json:
    if (ref := sent("file", str)) not in studio().workspace.index().files(SHEETS):
        raise ConfigError(f"There is no sheet {ref!r} in the folder. Choose another, or upload it.")
    return sheet_outline(studio().workspace.path(ref), [*map(str, sent("worksheets", list, []))])._asdict()


def asked_kit() -> Kit:
    ref, (changes_only, space) = request.args["of"], _options()
    config = studio().workspace.index().load(ref)
    return make_kit(config, bool(changes_only), number(space, "The side of a space", *SPACE_MM_RANGE))


def _options() -> tuple[str, str]:
    return request.args.get("changes_only", ""), request.args.get("space", "").strip() or str(SPACE_MM)
