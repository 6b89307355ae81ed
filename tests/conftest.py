import gc
import os
import shlex
import shutil
import signal
import sys
from functools import partial

import pytest

from sim.bots.players import Player
from sim.cli import main
from sim.config import BUILTIN_BOTS, limits, load
from tests.support import Outcome, compile_for, missing

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")

# In this process, a club studies a new variant for a moment only. The shipped networks are the real ones.
limits.TRAINING_POSITIONS = 30_000
# Without --jobs, games are played in this process: whether workers start would else depend on the machine's load.
os.environ["LOKY_MAX_CPU_COUNT"] = "1"
# A shell that runs the tests in the background has them ignore Ctrl-C, and the processes that they start would too.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """Else every full collection of garbage walks through all of Numba, pandas and the tests."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def without_page(monkeypatch, tmp_path):
    """In an empty folder. Drawing the page takes longer than a small study, and tests/report covers it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sim.report.publish.render_report", lambda *_: "")


@pytest.fixture
def short_replays(monkeypatch):
    """The whole page, but its games are shown with their middles left out. That halves the time of a small study."""
    from sim.report.html import page

    monkeypatch.setattr(page, "PageLimits", partial(page.PageLimits, actions=8, stalled_actions=8))


@pytest.fixture
def without_training(monkeypatch):
    """For a test in which clubs play, but whatever they have learned will do: each is the shipped club of retail."""
    from sim.runner.training.trainer import Trainer

    shipped = Trainer().ready(Player("club", BUILTIN_BOTS["club"]), [load("retail")]).ensemble
    monkeypatch.setattr(Trainer, "_cached", lambda *_: shipped)


@pytest.fixture
def eager_workers(monkeypatch):
    """With more than one job, workers play however few the games are. They stay for the next test that needs them."""
    monkeypatch.setattr("sim.runner.workers.pool._WORTH_STARTING_WORKERS", 0)
    monkeypatch.setattr("sim.runner.time_estimate._LARGEST_PILOT", 2)


@pytest.fixture
def lbf(monkeypatch, capsys, tmp_path):
    """Runs a command line in this process, in an empty folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "unraisablehook", sys.unraisablehook)

    def run(line, *words, status=0):
        monkeypatch.setattr(sys, "argv", ["lbf", *shlex.split(line), *map(str, words)])
        compile_for(sys.argv[1:])
        with pytest.raises(SystemExit) as exited:
            main()
        outcome = Outcome(exited.value.code or 0, *capsys.readouterr())
        assert outcome.status in (status if isinstance(status, tuple) else [status]), outcome
        assert "Traceback" not in outcome.err
        return outcome

    return run


@pytest.fixture(scope="module")
def browser():
    executable = os.environ.get("LBF_CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not executable:
        missing("Chromium is not on PATH, and LBF_CHROMIUM does not name it.")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("Playwright is not installed; it comes with the extra `test`.")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable)
        yield chromium
        chromium.close()
