"""The Flask application: its addresses, its headers, and how a failure reaches the page."""

from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Flask, Response, abort, jsonify, redirect, request, send_from_directory
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from sim.bots.plugins import BotError
from sim.config import ConfigError
from sim.errors import RunError
from sim.studio.engine_state import NotReady
from sim.studio.routes import editor, history, play, studies, variants
from sim.studio.routes import kit_and_sheets as table_routes
from sim.studio.routes import pages as pages
from sim.studio.routes.context import MOST_BYTES_SENT, Json, Studio, studio
from sim.studio.serving.auth import origin_error

_STATIC = {
    "static": Path(str(files("sim.studio"))) / "static",
    "report": Path(str(files("sim.report.html"))) / "static",
}
# Windows takes these from its registry, where .js is often plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_NO_TOKEN = (
    "This address lacks the studio's token, which is new at each launch. Use the address that `lbf studio` printed."
)


def web_app(parts: Studio) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.extensions["studio"] = parts
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES_SENT
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.before_request(_admit)
    app.after_request(_with_headers)
    for kind in (ConfigError, RunError, BotError, OSError, NotReady, HTTPException):
        app.register_error_handler(kind, _failure)

    home = f"/{parts.auth.token}"
    api = Blueprint("api", __name__)
    api.add_url_rule("/about", view_func=_about)
    for area in (variants, editor, studies, history, play, table_routes):
        api.register_blueprint(area.routes)
    app.register_blueprint(api, url_prefix=f"{home}/api")
    app.register_blueprint(pages.routes, url_prefix="/pages")
    app.add_url_rule("/enter/<ticket>", view_func=_enter)
    app.add_url_rule(f"{home}/", "index", lambda: _asset("static", "index.html"))
    app.add_url_rule(f"{home}/<any(static, report):folder>/<path:name>", view_func=_asset)
    return app


def _admit() -> None:
    if reason := origin_error(request):
        abort(403, reason)
    first = request.path.split("/")[1]
    if first not in ("enter", "pages") and not studio().auth.takes_token(first):  # those two have keys of their own
        abort(403, _NO_TOKEN)


def _with_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    response.headers["Cache-Control"] = "no-store"
    return response


def _failure(error: Exception) -> ResponseReturnValue:
    """A user's mistake is an ordinary answer to the page, and no failure of the request."""
    if isinstance(error, HTTPException):
        too_large = f"That is past the limit of {MOST_BYTES_SENT // 1_000_000} MB."
        return Response(too_large if error.code == 413 else error.description, error.code, mimetype="text/plain")
    if isinstance(error, NotReady):
        return jsonify(waiting=str(error))
    if isinstance(error, OSError):
        error = RunError(f"{error.filename or 'A file'} cannot be used: {error.strerror}.")
    text = studio().workspace.index().shortened(str(error))
    if request.headers.get("Accept") == "application/json":
        return jsonify(error=text)
    return Response(text, 404, mimetype="text/plain")


def _enter(ticket: str) -> ResponseReturnValue:
    if not studio().auth.takes_ticket(ticket):
        abort(403, _NO_TOKEN)
    return redirect(f"/{studio().auth.token}/")


def _about() -> Json:
    folder = studio().workspace.folder
    return {"folder": str(folder), "name": folder.name}


def _asset(folder: str, name: str) -> Response:
    return send_from_directory(_STATIC[folder], name, mimetype=_TYPES.get(Path(name).suffix))
