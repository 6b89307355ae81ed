"""Real processes, stopped in every way that we can think of."""

import os
import signal
import sys

import psutil
import pytest

from tests.support import chunks, finish, manifest, posix_only, reports, start, wait_until

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("short_replays")]

COMMANDS = {
    "run": "run retail --bots tactician --games 1500",
    "compare": "compare retail short-race --bots greedy --games 200",
    "sweep": "sweep retail --bots greedy --vary win.captures=4,5 --games 100",
    "ladder": "ladder retail --bots random,greedy --games 200",
    "layouts": "layouts retail --bots greedy --budget 600",
    "tune": "tune retail --bots greedy --vary win.captures=2..6 --goal turns=21..22 --budget 1000",
}
# Workers start for however few games, and the run cannot end before they have come up.
EAGER_LBF = """
from sim.runner import time_estimate
from sim.runner.workers import pool
pool._WORTH_STARTING_WORKERS = time_estimate._PILOT_SECONDS = 0
time_estimate._LARGEST_PILOT = 5
from sim.cli import main
main()
"""


def launch(command, folder, **options):
    words = *COMMANDS[command].split(), "--jobs", 2, "--out", folder
    return start(*words, program=[sys.executable, "-c", EAGER_LBF], **options)


def under_way(command, folder, **options):
    """A run whose workers have started and which has stored games, with the workers."""
    process = launch(command, folder, **options)
    wait_until(lambda: process.poll() is not None or (len(workers(process)) == 2 and chunks(folder)), "workers")
    assert process.poll() is None, finish(process)
    return process, psutil.Process(process.pid).children(recursive=True)


def workers(process):
    try:
        return [child for child in psutil.Process(process.pid).children() if "LokyProcess" in " ".join(child.cmdline())]
    except psutil.Error:
        return []


def gone(processes):
    try:
        return all(not each.is_running() or each.status() == psutil.STATUS_ZOMBIE for each in processes)
    except psutil.NoSuchProcess:
        return False


@pytest.fixture
def assert_resumes(lbf):
    """The same command, here in one process, gives the reports of a run that nothing disturbed."""

    def check(command, folder):
        stored = {path: path.stat().st_mtime_ns for path in chunks(folder)}
        outcome = lbf(COMMANDS[command], "--jobs", 1, "--out", folder, status=(0, 1))
        assert "already" in outcome.err, outcome
        lbf(COMMANDS[command], "--jobs", 1, "--out", "unbroken", status=outcome.status)
        assert reports(folder) == reports("unbroken")
        assert {path: path.stat().st_mtime_ns for path in stored} == stored
        assert not list(folder.rglob("*-part"))

    return check


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "run"


@posix_only
@pytest.mark.parametrize("command", COMMANDS)
def test_ctrl_c_stops_everything_and_the_same_command_goes_on(command, folder, assert_resumes):
    process, children = under_way(command, folder, start_new_session=True)
    os.killpg(process.pid, signal.SIGINT)  # as a terminal does
    outcome = finish(process)
    assert outcome.status == 130
    assert "run the same command again" in outcome.err
    assert "Traceback" not in outcome.err
    assert "Warning" not in outcome.err
    wait_until(lambda: gone(children), "the workers to end")
    assert not manifest(folder)["finished"]
    assert_resumes(command, folder)


def test_a_killed_run_leaves_no_worker_and_no_lock_in_the_way(lbf, folder, assert_resumes):
    process, children = under_way("run", folder)
    process.kill()
    wait_until(lambda: gone(children), "the workers to end")
    finish(process)
    assert "stopped before its end" in lbf("report", folder, status=2).err
    assert_resumes("run", folder)


def test_a_killed_worker_is_replaced(folder, assert_resumes):
    process, _ = under_way("run", folder)
    workers(process)[0].kill()
    outcome = finish(process)
    assert (outcome.status, "A worker process died" in outcome.err) == (0, True)
    assert_resumes("run", folder)


@posix_only
def test_a_write_that_fails_half_way_leaves_no_half_file(folder, assert_resumes):
    import resource

    # Like a full disk, this lets the small files through and stops games.csv part-way.
    process = launch("run", folder, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (130_000, 130_000)))
    outcome = finish(process)
    assert outcome.status == 3
    assert "cannot be written" in outcome.err
    assert "Traceback" not in outcome.err
    assert not (folder / "games.csv").exists()
    assert_resumes("run", folder)


def test_a_second_run_on_one_folder_is_refused(lbf, tmp_path):
    first = start("run", "--bots", "tactician", "--games", 10**8, "--jobs", 1, "--out", tmp_path)
    try:
        wait_until(lambda: chunks(tmp_path), "the first games")
        assert "Another run is using" in lbf("run --bots tactician --games 10 --out", tmp_path, status=2).err
        assert first.poll() is None
    finally:
        first.kill()
        finish(first)


def test_a_later_run_compiles_nothing(tmp_path):
    script = (
        "from numba.core import event; from sim.cli import main\n"
        "with event.install_recorder('numba:compile') as compiles:\n"
        "    try: main()\n"
        "    finally: print('compiles:', len(compiles.buffer))"
    )
    words = "run", "--games", 2, "--bots", "expert,tactician", "--out", tmp_path
    outcome = finish(start(*words, program=[sys.executable, "-c", script]))
    assert (outcome.status, outcome.out.splitlines()[-1], "Compiling" in outcome.err) == (0, "compiles: 0", False)
