"""To the table and back: the printable kit, and sheets of playtests."""

from flask import Blueprint, request

from sim.config import number
from sim.config.limits import SPACE_MM, SPACE_MM_RANGE
from sim.report.html.kit import Kit, make_kit
from sim.studies.shared.asking.shell import for_shell
from sim.studio.editor.draft_view import parent_config
from sim.studio.routes.context import Json, studio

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


def asked_kit() -> Kit:
    ref, (changes_only, space) = request.args["of"], _options()
    config, parent = studio().workspace.survey().load(ref), parent_config(studio().files.open(ref)[0])
    return make_kit(config, parent, bool(changes_only), number(space, "The side of a space", *SPACE_MM_RANGE))


def _options() -> tuple[str, str]:
    return request.args.get("changes_only", ""), request.args.get("space", "").strip() or str(SPACE_MM)
