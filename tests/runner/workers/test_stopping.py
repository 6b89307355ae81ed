"""Ctrl-C at the awkward moments while workers start, which real timing hits only now and then."""

import signal
import subprocess
import sys
import threading

import pytest

from sim.runner.workers.stopping import ctrl_c_deferred, lost_chunks_unreported
from tests.support import posix_only

CTRL_C_AS_THE_WORKERS_START = """
import signal, joblib

def interrupted(self, tasks, dispatch=joblib.Parallel.__call__):
    signal.raise_signal(signal.SIGINT)
    return dispatch(self, tasks)

signal.signal(signal.SIGINT, signal.default_int_handler)
joblib.Parallel.__call__ = interrupted
"""
LOKY_STOPPED_BEFORE_IT_QUEUES_A_CHUNK = """
from joblib.externals.loky.process_executor import _ExecutorManagerThread as Manager

def late(self, check=Manager.is_shutting_down):
    if self.executor_flags.kill_workers:
        self.work_ids_queue.put(max(self.pending_work_items))
    return check(self)

Manager.is_shutting_down = late
"""


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("timing", ["", LOKY_STOPPED_BEFORE_IT_QUEUES_A_CHUNK], ids=["plain", "chunk-not-queued"])
def test_ctrl_c_as_the_workers_start_says_only_how_to_go_on(timing, tmp_path):
    script = f"{CTRL_C_AS_THE_WORKERS_START}{timing}\nfrom sim.cli.app import main\nmain()"
    words = ["run", "--bots", "tactician", "--games", "100000", "--jobs", "2", "--quiet", "--out", str(tmp_path)]
    done = subprocess.run([sys.executable, "-c", script, *words], capture_output=True, text=True)
    assert done.returncode == 130, done.stderr
    assert done.stderr.strip() == "Stopped. The finished games are kept: run the same command again to go on."


def test_ctrl_c_that_reaches_another_thread_waits_for_the_end_of_the_block():
    seen, go = [], threading.Event()
    other = threading.Thread(target=lambda: go.wait() and signal.raise_signal(signal.SIGINT))
    other.start()
    before = signal.signal(signal.SIGINT, lambda *_: seen.append("Ctrl-C"))
    try:
        with ctrl_c_deferred():
            go.set()
            other.join()
            seen.append("started")
    finally:
        signal.signal(signal.SIGINT, before)
    assert seen == ["started", "Ctrl-C"]


def test_other_failures_in_threads_are_still_reported(monkeypatch):
    reported = []
    monkeypatch.setattr(threading, "excepthook", lambda failure: reported.append(failure.exc_type))
    with lost_chunks_unreported():
        failing = threading.Thread(target=lambda: {}["missing"])
        failing.start()
        failing.join()
    assert reported == [KeyError]
