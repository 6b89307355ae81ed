"""What Windows and full disks do, acted out on any system."""

import errno
import io
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from sim import disk
from sim.cli import app
from sim.disk import FileInUse, write_text
from sim.engine.compiled import cache, jit
from sim.runner.workers import pool, stopping
from tests.support import finish, start


@pytest.mark.parametrize(("refusals", "written"), [(2, True), (3, False)])
def test_a_file_that_is_held_for_a_moment_is_replaced(tmp_path, monkeypatch, refusals, written):
    replace, tries = Path.replace, iter(range(10))

    def held(path, target):
        if next(tries) < refusals:
            raise PermissionError(errno.EACCES, "used by another process")
        return replace(path, target)

    monkeypatch.setattr(disk, "_PAUSES", (0, 0))
    monkeypatch.setattr(Path, "replace", held)
    if written:
        write_text(tmp_path / "file", "new")
    else:
        with pytest.raises(FileInUse):
            write_text(tmp_path / "file", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["new"] * written


def test_an_unwritable_folder_is_tried_once(lbf, monkeypatch):
    real_open, tried = os.open, []

    def denied(path, *more, **options):
        if "locked" not in str(path):
            return real_open(path, *more, **options)
        tried.append(path)
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(os, "open", denied)
    assert "locked cannot be written to: Access is denied" in lbf("run --out locked", status=2).err
    assert len(tried) == 1


@pytest.mark.parametrize("words", [["list"], ["--help"]])
def test_a_closed_pipe_is_no_failure(words):
    process = start(*words)
    process.stdout.close()
    process.stdout = None
    outcome = finish(process)
    assert (outcome.status, outcome.err) == (0, "")


def test_only_a_reader_that_left_is_forgiven(monkeypatch):
    class Failing(io.FileIO):
        def write(self, data):
            raise OSError(self.number, "")

    class Pipe(app._Pipe, Failing):
        pass

    monkeypatch.setattr(app, "_READER_GONE", (errno.EPIPE, errno.EINVAL))
    with Pipe(os.devnull, "w") as pipe:
        pipe.number = errno.EINVAL
        assert pipe.write(b"lost") == 4
        pipe.number = errno.ENOSPC
        with pytest.raises(OSError, match=str(errno.ENOSPC)):
            pipe.write(b"lost")


def test_more_jobs_than_the_system_allows_are_cut_with_a_note(monkeypatch):
    monkeypatch.setattr(pool, "_MOST_LOCAL_JOBS", 61)
    notes = []
    assert pool.Pool(100, notes.append, cluster=True).jobs == 100
    assert pool.Pool(100, notes.append).jobs == 61
    assert len(notes) == 1


def test_workers_on_windows_start_out_of_reach_of_ctrl_c(monkeypatch):
    winapi = SimpleNamespace(CreateProcess=lambda *arguments: arguments, CREATE_NEW_PROCESS_GROUP=0x200)
    monkeypatch.setitem(sys.modules, "_winapi", winapi)
    call = ("python", "line", None, None, False, 0, {}, None, None)
    with stopping._in_process_groups_of_their_own():
        assert winapi.CreateProcess(*call) == (*call[:5], 0x200, *call[6:])
    assert winapi.CreateProcess(*call) == call


def test_a_full_disk_during_the_compile_names_the_folder(lbf, monkeypatch, tmp_path):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def double(number):
        return 2 * number

    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr("numba.core.caching.IndexDataCacheFile.save", full)
    monkeypatch.setattr(pool, "warm_up", lambda _: jit.entry(double)(1))
    told = lbf("run --games 1", status=3).err
    assert f"cannot be stored in {tmp_path / 'cache'}: No space left on device. Make room" in told
