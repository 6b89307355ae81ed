"""The queue's files and processes, whatever the system's clock does."""

import os
import time

import psutil
import pytest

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
