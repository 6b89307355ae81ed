"""Getting the engine ready in the background, so that no page hangs while it is compiled."""

import threading


class NotReady(Exception):
    """The page should show this message, and ask again in a moment."""


class EngineState:
    def __init__(self) -> None:
        self.stopwatch = threading.Lock()  # games that are played against the clock must not share it
        self._message = "Starting the engine."
        self._failure: Exception | None = None
        self._thread = threading.Thread(target=self._load, daemon=True)
        self._thread.start()

    def need(self) -> None:
        self._thread.join(1)
        if self._thread.is_alive():
            raise NotReady(self._message)
        if self._failure:
            raise self._failure

    def _load(self) -> None:
        from sim.runner.warmup import warm_up

        try:
            warm_up(lambda text: setattr(self, "_message", text))
        except Exception as error:
            self._failure = error
