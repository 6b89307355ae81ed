"""Real processes, stopped in every way that we can think of."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.support import ROOT, chunks, finish, manifest, posix_only, reports, start, wait_until

COMMANDS = {
    "run": "run retail --games 5000",
    "compare": "compare retail short-race --games 3000",
    "sweep": "sweep retail --vary win.captures=4,5 --games 1500",
    "ladder": "ladder retail --bots greedy,tactician --games 2500",
    "layouts": "layouts retail --budget 8000",
    "tune": "tune retail --vary win.captures=2..6 --goal turns=21..22 --budget 20000",
}


def launch(command, folder, **options):
    return start(*COMMANDS[command].split(), "--jobs", 2, "--out", folder, **options)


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


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    known = {}

    def reports_of(command):
        if command not in known:
            folder = tmp_path_factory.mktemp(command)
            assert finish(launch(command, folder)).status in (0, 1)
            known[command] = reports(folder)
        return known[command]

    return reports_of


def assert_resumes(command, folder, unbroken):
    stored = {path: path.stat().st_mtime_ns for path in chunks(folder)}
    outcome = finish(launch(command, folder))
    assert "already" in outcome.err, outcome
    assert reports(folder) == unbroken(command)
    assert {path: path.stat().st_mtime_ns for path in stored} == stored
    assert not list(folder.rglob("*-part"))


@posix_only
@pytest.mark.parametrize("command", COMMANDS)
def test_ctrl_c_stops_everything_and_the_same_command_goes_on(command, tmp_path, unbroken):
    # A shell that runs the tests in the background would pass on an ignored Ctrl-C.
    options = {"start_new_session": True, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    process, children = under_way(command, tmp_path, **options)
    os.killpg(process.pid, signal.SIGINT)  # as a terminal does
    outcome = finish(process)
    assert outcome.status == 130
    assert "run the same command again" in outcome.err
    assert "Traceback" not in outcome.err
    assert "Warning" not in outcome.err
    wait_until(lambda: gone(children), "the workers to end")
    assert not manifest(tmp_path)["finished"]
    assert_resumes(command, tmp_path, unbroken)


def test_a_killed_run_leaves_no_worker_and_no_lock_in_the_way(tmp_path, unbroken):
    process, children = under_way("run", tmp_path)
    process.kill()
    wait_until(lambda: gone(children), "the workers to end")
    finish(process)
    assert "stopped before its end" in finish(start("report", tmp_path)).err
    assert_resumes("run", tmp_path, unbroken)


def test_a_killed_worker_is_replaced(tmp_path, unbroken):
    process, _ = under_way("run", tmp_path)
    workers(process)[0].kill()
    outcome = finish(process)
    assert (outcome.status, "A worker process died" in outcome.err) == (0, True)
    assert reports(tmp_path) == unbroken("run")


@posix_only
def test_a_write_that_fails_half_way_leaves_no_half_file(tmp_path, unbroken):
    import resource

    # Like a full disk, this lets the small files through and stops games.csv part-way.
    process = launch("run", tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (450_000, 450_000)))
    outcome = finish(process)
    assert outcome.status == 3
    assert "cannot be written" in outcome.err
    assert "Traceback" not in outcome.err
    assert not (tmp_path / "games.csv").exists()
    assert_resumes("run", tmp_path, unbroken)


def test_a_second_run_on_one_folder_is_refused(tmp_path):
    first = start("run", "--games", 10**8, "--jobs", 1, "--out", tmp_path)
    try:
        wait_until(lambda: chunks(tmp_path), "the first games")
        second = finish(start("run", "--games", 10, "--out", tmp_path))
        assert (second.status, "Another run is using" in second.err) == (2, True)
        assert first.poll() is None
    finally:
        first.kill()
        finish(first)


def test_two_first_runs_compile_at_once_and_later_ones_survive_a_damaged_cache(tmp_path):
    env = {"LBF_CACHE_DIR": str(tmp_path / "cache")}

    def run(folder):
        return start("run", "--games", 20, "--bots", "expert,tactician", "--out", tmp_path / folder, env=env)

    for outcome in map(finish, [run("a"), run("b")]):
        assert (outcome.status, "Compiling" in outcome.err) == (0, True), outcome
    warm = finish(run("c"))
    assert (warm.status, "Compiling" in warm.err) == (0, False)
    (damaged,) = (tmp_path / "cache").rglob("*play_games*.nbc")
    damaged.write_bytes(damaged.read_bytes()[:1000])
    assert finish(run("d")).status == 0
    assert reports(tmp_path / "a") == reports(tmp_path / "b") == reports(tmp_path / "c") == reports(tmp_path / "d")


def test_a_run_works_with_no_writable_cache_and_writes_nothing_into_the_install(tmp_path):
    """Permissions do not bind root, so the cache is put below a file. The engine also runs with bounds checks."""
    install = tmp_path / "install"
    for folder in ("sim", "configs"):
        shutil.copytree(ROOT / folder, install / folder, ignore=shutil.ignore_patterns("__pycache__"))
    before = set(install.rglob("*"))
    (tmp_path / "file").touch()
    env = {
        "LBF_CACHE_DIR": str(tmp_path / "file" / "cache"),
        "PYTHONPATH": os.pathsep.join([str(install), str(ROOT)]),
        "PYTHONDONTWRITEBYTECODE": "1",
        "NUMBA_BOUNDSCHECK": "1",
    }
    script = (
        "import random, sim; from tests.variants import random_variant; rng = random.Random(1)\n"
        "for _ in range(60): sim.simulate(random_variant(rng), 1, bots=('tactician', 'child'), jobs=1)\n"
        "print(sim.__file__, len(sim.simulate('base', 3000, jobs=2)))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=os.environ | env, capture_output=True, text=True
    )
    assert done.stdout.strip() == f"{Path(install, 'sim', '__init__.py')} 3000", done.stderr
    assert set(install.rglob("*")) == before
