"""Whole pages that are made from the folder's contents. Each runs in a sandbox, and knows only its own key."""

from urllib.parse import urlencode

from flask import Blueprint, Response, abort, request, send_file

from sim.history.past_runs import REPORT
from sim.studio.routes.context import studio
from sim.studio.routes.history import run_at
from sim.studio.routes.kit_and_sheets import asked_kit

routes = Blueprint("pages", __name__)
_SANDBOX = (
    "sandbox allow-scripts allow-modals allow-downloads; default-src 'none'; style-src 'unsafe-inline'; "
    "script-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@routes.get("/<key>/<kind>")
def page(key: str, kind: str) -> Response:
    if not studio().auth.takes_key(key, f"{kind}?{urlencode(request.args)}"):
        abort(403, "This address is from another launch of the studio. Open the page from the studio again.")
    if kind == "kit":
        response = Response(asked_kit().html.encode("utf-8", "replace"), mimetype="text/html")
    else:
        response = send_file(studio().workspace.path(run_at(request.args["of"]).ref, REPORT), "text/html")
    response.headers["Content-Security-Policy"] = _SANDBOX
    return response
