"""The queue, kept in files: it outlives the server, and needs none to go on."""

import json
import os
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from sim.config import ConfigError
from sim.disk import patiently, write_text
from sim.studio.workspace import Workspace

Data = dict[str, Any]
_ENDS = ("done", "failed", "cancelled")
_DETACHED: Data = {"start_new_session": True}  # so that it outlives the studio's terminal
if sys.platform == "win32":
    _DETACHED = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}


class Job:
    """A folder. The studio writes `order`, `process` and `cancel` there, and the job's process writes `progress`."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self, part: str) -> Data:
        try:
            data = json.loads(patiently((self.path / f"{part}.json").read_bytes))
        except (OSError, ValueError):
            return {}
        return data if isinstance(data, dict) else {}

    def write(self, part: str, data: Data) -> None:
        if self.path.exists():  # a job that was deleted stays so
            write_text(self.path / f"{part}.json", json.dumps(data))

    @property
    def is_cancelled(self) -> bool:
        return (self.path / "cancel.json").exists()

    @property
    def is_active(self) -> bool:
        """Whether it waits or runs."""
        return self.is_run_by(self.read("process").get("id")) and self.read("progress").get("state") not in _ENDS

    def is_run_by(self, process_id: Any) -> bool:
        """Numbers are used again, and a process's age moves with the system's clock. So its command line decides."""
        try:
            module, folder = psutil.Process(int(process_id)).cmdline()[-2:]
        except (psutil.Error, TypeError, ValueError):
            return False
        return bool(module.startswith("sim.studio.") and Path(folder).name == self.path.name)

    @property
    def place(self) -> float:
        """It rises with each job that joins the queue; 0 until its process is known."""
        return float(self.read("process").get("place", 0))

    def has_its_turn(self) -> bool:
        mine, others = self.place, (Job(path) for path in self.path.parent.iterdir() if path != self.path)
        return mine > 0 and not any(job.place < mine and job.is_active for job in others)

    def status(self) -> Data:
        is_active, order, progress = self.is_active, self.read("order"), self.read("progress")
        state = progress.get("state", "waiting")
        if state not in _ENDS:
            state = "interrupted" if not is_active else "stopping" if self.is_cancelled else state
        shown = {key: order.get(key) for key in ("question", "subject", "command_line")}
        return shown | progress | {"id": self.path.name, "state": state, "place": self.place}


class JobQueue:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._lock = threading.Lock()

    def statuses(self) -> list[Data]:
        """In the order of their turns."""
        found = (job.status() for job in self._jobs() if job.read("order"))
        return sorted(found, key=lambda status: status["place"])

    def add(self, order: Data) -> str:
        with self._lock:
            job = Job(self._workspace.own("queue", str(time.time_ns())))
            self._check_reports()
            job.path.mkdir(parents=True)
            job.write("order", order)
            self._start(job)
            return job.path.name

    def cancel(self, name: str) -> None:
        self._job(name).write("cancel", {})

    def resume(self, name: str) -> None:
        with self._lock:
            if not (job := self._job(name)).is_active:
                self._check_reports()
                self._start(job)

    def dismiss(self, name: str) -> None:
        """Only its entry goes. Its run stays in the history."""
        if (job := self._job(name)).is_active:
            raise ConfigError("It is still running. Cancel it first.")
        patiently(partial(shutil.rmtree, job.path))

    def _jobs(self) -> list[Job]:
        jobs = []
        for path in self._workspace.own("queue").glob("*"):
            with suppress(ConfigError):
                jobs.append(self._job(path.name))
        return jobs

    def _job(self, name: str) -> Job:
        path = self._workspace.own("queue", name)
        if not name.isdecimal() or not path.is_dir() or any(each.is_symlink() for each in path.iterdir()):
            raise ConfigError("That study is no longer in the queue.")
        return Job(path)

    def _check_reports(self) -> None:
        """A run's folder is named only once it starts, so none of those that it might be may lead outside."""
        reports = self._workspace.path("reports")
        for pattern in ("*-????????", "*-????????/store"):
            for path in reports.glob(pattern):
                self._workspace.path("reports", path.relative_to(reports).as_posix())

    def _start(self, job: Job) -> None:
        place = max((each.place for each in self._jobs()), default=0) + 1
        for part in ("cancel", "progress", "process"):
            patiently(partial((job.path / f"{part}.json").unlink, missing_ok=True))
        # No file in the folder may pass for a module, here or in the workers.
        options: Data = {"cwd": self._workspace.folder, "env": os.environ | {"PYTHONSAFEPATH": "1"}, **_DETACHED}
        command = [sys.executable, "-m", "sim.studio.queue.job_process", str(job.path)]
        with (job.path / "log.txt").open("wb") as log:
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **options)
        while process.poll() is None and not job.is_run_by(process.pid):  # a new process has no command line at first
            time.sleep(0.01)
        job.write("process", {"id": process.pid, "place": place})
        threading.Thread(target=process.wait, daemon=True).start()
