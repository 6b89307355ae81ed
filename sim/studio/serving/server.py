"""The studio on a port of this machine's loopback address."""

import logging
import socket
import sys
import threading
from pathlib import Path
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from sim.config import ConfigError
from sim.studio.routes.context import MOST_BYTES_SENT, Studio
from sim.studio.serving.auth import HOST
from sim.studio.serving.web_app import web_app


class StudioServer:
    """It takes its port at once; 0 picks a free one."""

    def __init__(self, folder: Path, port: int = 0, jobs: int | None = None) -> None:
        listener = _bound(port)
        self.studio = Studio(folder, jobs)
        self._root = f"http://{HOST}:{listener.getsockname()[1]}"
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns whenever a request has to wait
        self._channels: dict[int, Any] = {}
        # Past the app's own limit the page gets a clear message. Far past it, the body is not even read.
        self._server: Any = create_server(
            web_app(self.studio),
            map=self._channels,
            sockets=[listener],
            threads=8,
            max_request_body_size=4 * MOST_BYTES_SENT,
            ident="lbf",
        )

    @property
    def address(self) -> str:
        return f"{self._root}/{self.studio.auth.token}/"

    def address_for_one_visit(self) -> str:
        return f"{self._root}/enter/{self.studio.auth.new_ticket()}"

    def serve(self) -> None:
        """Until Ctrl-C, or until another thread calls `close`."""
        self._server.run()
        self.studio.engine.close()

    def close(self) -> None:
        def close_channels() -> None:
            is_pulled.wait()  # a loop that was awake already would close the trigger's pipe before it is written to
            wasyncore.close_all(self._channels)

        is_pulled = threading.Event()
        self._server.task_dispatcher.shutdown()
        self._server.trigger.pull_trigger(close_channels)
        is_pulled.set()


def _bound(port: int) -> socket.socket:
    listener = socket.socket()
    if sys.platform == "win32":  # there, SO_REUSEADDR would let another user's program take over the port
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    else:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((HOST, port))
    except OSError as error:
        listener.close()
        raise ConfigError(
            f"Port {port} cannot be used ({error.strerror}). Leave out --port to get a free one."
        ) from None
    return listener
