"""A real Dask scheduler and workers, on loopback."""

import json
import os
import socket
import subprocess
import sys
from importlib import import_module

import pytest

from sim.bots.players import find_player
from sim.config import load
from sim.errors import RunError
from sim.runner.match import Chunk, Match
from sim.runner.workers.cluster import connected
from sim.runner.workers.pool import Pool
from tests.support import chunks, finish, need, reports, start, wait_until

RUN = ("run", "retail", "--bots", "tactician", "--games", 5000)


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, and a function that starts a worker in a folder of its own."""
    need("distributed", "cluster")
    processes = []

    def dask(*words):
        (folder := tmp_path / f"machine-{len(processes)}").mkdir()
        command = [
            sys.executable,
            "-m",
            "dask",
            *words,
            "--host",
            "127.0.0.1",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
        ]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        processes.append(
            subprocess.Popen(command, cwd=folder, env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(folder)}, **quiet)
        )
        return processes[-1]

    def worker(*more, threads=1, awaited=True):
        from distributed import Client

        process = dask("worker", address, "--no-nanny", "--nthreads", str(threads), *more)
        if awaited:
            with Client(address) as client:
                client.wait_for_workers(len(processes) - 1, timeout=120)
        return process

    contact = tmp_path / "scheduler.json"
    try:
        dask("scheduler", "--port", "0", "--scheduler-file", str(contact))
        wait_until(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"), "the scheduler")
        address = json.loads(contact.read_text())["address"]
        yield address, worker
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.slow
def test_a_cluster_gives_the_bytes_of_a_local_run_even_if_a_worker_is_killed(lbf, cluster, tmp_path):
    address, worker = cluster
    doomed, _ = worker(), worker()
    lbf("", *RUN, "--jobs", 1, "--out", "local")

    process = start(*RUN, "--scheduler", address, "--out", tmp_path / "hit")
    wait_until(lambda: len(chunks(tmp_path / "hit")) > 4, "games from the cluster")
    assert process.poll() is None
    doomed.kill()
    assert finish(process).status == 0
    assert reports(tmp_path / "local") == reports(tmp_path / "hit")


@pytest.mark.slow
def test_a_worker_with_another_engine_version_is_refused(lbf, cluster, tmp_path):
    address, worker = cluster
    worker("--preload", "import sim.engine\nsim.engine.ENGINE_VERSION = 999")
    assert "engine version 999" in lbf("", *RUN, "--scheduler", address, "--out", "run", status=3).err
    assert not chunks(tmp_path / "run")


@pytest.mark.slow
def test_a_worker_on_another_python_is_refused_before_it_is_sent_any_code(cluster):
    address, worker = cluster
    foreign = (
        "import os, distributed.versions, distributed.worker\n"
        "distributed.versions.get_system_info = lambda: {'python': '3.99.0.final.0'}\n"
        "distributed.worker.run = lambda *_, **__: os._exit(1)"
    )
    process = worker("--preload", foreign)
    with pytest.raises(RunError, match=r"has Python 3\.99, and"), connected(address, print):
        pass
    assert process.poll() is None


def test_an_unreachable_scheduler_is_explained(lbf, monkeypatch):
    need("distributed", "cluster")
    monkeypatch.setattr("sim.runner.workers.cluster._CONNECT_SECONDS", 0.5)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"tcp://127.0.0.1:{unanswered.getsockname()[1]}"
        assert f"No Dask scheduler answers at {address}" in lbf("run --scheduler", address, status=3).err


@pytest.mark.slow
def test_a_run_waits_for_workers_at_its_start_and_between_its_stages_and_says_so(cluster, monkeypatch):
    address, worker = cluster
    # joblib's own patience, cut short: a run that relied on it would fail before the next worker is up.
    defaults = import_module("joblib._dask").DaskDistributedBackend.__init__.__defaults__
    monkeypatch.setattr("joblib._dask.DaskDistributedBackend.__init__.__defaults__", (*defaults[:-1], 0.01))
    notes, started = [], []

    def start_one(text):
        notes.append(text)
        started.append(worker(threads=2, awaited=False))

    player = find_player("random", load("base"), {})
    with connected(address, start_one) as threads:
        started[0].kill()
        wait_until(lambda: len(notes) == 2, "the note")
        pool = Pool(threads, print, cluster=True)
        played = pool.play([Chunk(Match(load("base"), (player, player), 1), range(2_100))])
        assert sum(len(chunk.games) for chunk in played) == 2_100
    assert all(f"has no workers, so the run waits. Start some with: dask worker {address}" in text for text in notes)


@pytest.mark.slow
def test_a_cluster_trains_the_networks_of_a_local_training(lbf, cluster, monkeypatch, tmp_path):
    address, worker = cluster
    worker()
    for out, options in (("local", "--jobs 1"), ("far", f"--scheduler {address}")):
        monkeypatch.setattr("sim.runner.training.trainer.cached_path", lambda _, out=out: tmp_path / f"{out}.zip")
        if out == "far":  # workers import their own
            monkeypatch.setattr("sim.runner.training.train.train_member", None)
        assert "Training the club" in lbf(f"train short-race --games 8 {options} --out {out}").err
    assert (tmp_path / "local.zip").read_bytes() == (tmp_path / "far.zip").read_bytes()
    assert reports("local") == reports("far")
