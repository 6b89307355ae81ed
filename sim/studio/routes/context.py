"""What the routes share: the studio's parts, and the reading of what a page has sent."""

from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlencode

from flask import abort, current_app, request

from sim.studio.editor.variant_files import VariantFiles
from sim.studio.engine_state import EngineState
from sim.studio.live_games import LiveGames
from sim.studio.queue.jobs import JobQueue
from sim.studio.serving.auth import Auth
from sim.studio.workspace import Workspace

MOST_BYTES_SENT = 5_000_000

Json = dict[str, Any]
Value = TypeVar("Value")


class Studio:
    def __init__(self, folder: Path, jobs: int | None) -> None:
        self.workspace, self.jobs = Workspace(folder), jobs
        self.auth, self.engine = Auth(), EngineState(jobs)
        self.files, self.queue = VariantFiles(self.workspace), JobQueue(self.workspace)
        self.games = LiveGames(self.workspace, self.engine)

    def address_of(self, kind: str, ref: str, **options: str) -> str:
        """Of a page that is made from the folder's contents: a "report" or a "kit"."""
        page = f"{kind}?{urlencode({'of': ref, **options})}"
        return f"/pages/{self.auth.key_for(page)}/{page}"


def studio() -> Studio:
    found: Studio = current_app.extensions["studio"]
    return found


def sent(name: str, kind: type[Value], default: Value | None = None) -> Value:
    body = request.get_json()
    value = body.get(name, default) if isinstance(body, dict) else None
    if not isinstance(value, kind):
        abort(400, f"`{name}` is missing, or of the wrong kind.")
    return value
