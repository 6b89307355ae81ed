"""The real server on a loopback port of its own, and a page that must stay quiet."""

import http.client
import json
import threading
from urllib.parse import urlencode, urlsplit

import pytest

from sim.runner.warmup import warm_up_single_moves
from tests.support import wait_until


class Running:
    def __init__(self, folder):
        self.folder = folder
        self.start()

    def start(self):
        from sim.studio.serving.server import StudioServer

        self.server = StudioServer(self.folder, jobs=1)
        self.address = self.server.address
        parts = urlsplit(self.address)
        self.host, self.home, self.origin = parts.netloc, parts.path, f"http://{parts.netloc}"
        self._thread = threading.Thread(target=self.server.serve, daemon=True)
        self._thread.start()

    def stop(self):
        self.server.close()
        self._thread.join()

    def raw(self, path, body=None, **headers):
        """The status and the text. A header that is None is left out."""
        usual = {"Host": self.host, "Accept": "application/json", "Content-Type": "application/json"}
        headers = usual | ({"Origin": self.origin} if body is not None else {}) | headers
        connection = http.client.HTTPConnection(self.host)
        try:
            sent = {name: value for name, value in headers.items() if value is not None}
            connection.request("GET" if body is None else "POST", path, body, sent)
            response = connection.getresponse()
            return response.status, response.read().decode(errors="replace")
        finally:
            connection.close()

    def get(self, address, **query):
        return self._answer(f"{self.home}api/{address}?{urlencode(query)}")

    def post(self, address, **body):
        return self._answer(f"{self.home}api/{address}", json.dumps(body))

    def _answer(self, path, body=None):
        while True:
            status, text = self.raw(path, body)
            assert status == 200, text
            if "waiting" not in (answer := json.loads(text)):
                return answer

    def write(self, name, text):
        (self.folder / name).write_text(text, "utf-8")

    def read(self, name):
        return (self.folder / name).read_text("utf-8")

    def states(self):
        return [job["state"] for job in self.get("queue")["jobs"]]


@pytest.fixture
def studio(tmp_path):
    warm_up_single_moves()
    (folder := tmp_path / "games").mkdir()
    running = Running(folder)
    yield running
    for job in running.get("queue")["jobs"]:
        running.post("queue/cancel", id=job["id"])
    wait_until(lambda: not {"waiting", "running", "stopping"} & set(running.states()), "the studies to end")
    running.stop()


@pytest.fixture
def visit(browser, studio):
    """Opens a screen. The test fails if a page logs anything, or asks any other server for anything."""
    from playwright.sync_api import expect

    expect.set_options(timeout=90_000)
    contexts, faults, origins = [], [], set()

    def open_screen(screen="", phone=False):
        size = {"width": 375, "height": 700} if phone else {"width": 1280, "height": 900}
        context = browser.new_context(viewport=size, has_touch=phone, reduced_motion="reduce")
        contexts.append(context)
        origins.add(f"{studio.origin}/")
        context.set_default_timeout(90_000)
        context.on("console", lambda message: faults.append(message.text))
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("request", lambda sent: sent.url.startswith((*origins, "data:")) or faults.append(sent.url))
        page = context.new_page()
        page.goto(f"{studio.address}#/{screen}")
        return page

    open_screen.faults = faults
    yield open_screen
    found = list(faults)
    for context in contexts:
        context.close()
    assert found == []
