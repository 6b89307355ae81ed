"""The queue's files and processes, whatever the system's clock does."""

import os
import time
from types import SimpleNamespace

import psutil
import pytest

from sim.studio.queue import job_process
from sim.studio.queue.jobs import Job

LONG = {"study": "run", "values": {"config": "retail", "games": 10_000_000, "bots": "greedy"}}


@pytest.mark.parametrize("step", [-3600, 3600])
def test_a_step_of_the_clock_changes_nothing(studio, monkeypatch, step):
    first = studio.post("studies/start", **LONG)["id"]
    job = Job(studio.folder / ".lbf-studio/queue" / first)
    process, now, born = job.read("process"), time.time, psutil.Process.create_time
    monkeypatch.setattr(time, "time", lambda: now() + step)
    monkeypatch.setattr(psutil.Process, "create_time", lambda self: born(self) + step)

    assert studio.states() in (["waiting"], ["running"])
    studio.post("queue/resume", id=first)
    assert job.read("process") == process
    second = studio.post("studies/start", **LONG)["id"]
    assert [each["id"] for each in studio.get("queue")["jobs"]] == [first, second]
    assert not Job(job.path.with_name(second)).has_its_turn()
    for name in (second, first):
        studio.post("queue/cancel", id=name)


def test_another_process_with_the_same_number_is_not_the_job(tmp_path):
    job = Job(tmp_path)
    job.write("process", {"id": os.getpid(), "place": 1})
    assert job.status()["state"] == "interrupted"


def test_a_training_between_two_tasks_does_not_count_for_the_pace_of_games(tmp_path, monkeypatch):
    now = 0
    monkeypatch.setattr(job_process, "time", SimpleNamespace(monotonic=lambda: now))
    progress = job_process.JobProgress(job := Job(tmp_path))
    progress.begin("Playing", 100)
    progress.estimate_time(1000, 50, at_most=False)
    progress.advance(100)
    progress.end()
    now += 600
    progress.begin("Confirming", 900)
    now += 20
    progress.advance(100)
    assert job.read("progress")["seconds_left"] == pytest.approx(800 * 20 / 100)
