"""The atomic write and the lock."""

import errno
import os
import stat

import pytest

from sim.disk import WriteError, acquire_lock, replacing, write_text
from tests.support import posix_only


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    write_text(tmp_path / "file", "old")
    with pytest.raises(WriteError, match="No space"), replacing(tmp_path / "file") as part:
        part.write_text("ha")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@posix_only
def test_a_link_stays_and_its_file_changes(tmp_path):
    write_text(tmp_path / "shared" / "file", "old")
    (tmp_path / "link").symlink_to("shared/file")
    write_text(tmp_path / "link", "new")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "shared" / "file").read_text() == "new"


@posix_only
def test_a_link_to_another_kind_of_file_is_not_written_through(tmp_path):
    write_text(tmp_path / ".profile", "mine")
    (tmp_path / "report.html").symlink_to(".profile")
    with pytest.raises(WriteError, match="link"):
        write_text(tmp_path / "report.html", "page")
    assert (tmp_path / "report.html").read_text() == "mine"


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444])
def test_a_mode_stays_and_the_text_is_never_more_public(tmp_path, mode):
    (path := tmp_path / "file").touch()
    path.chmod(mode)
    with replacing(path) as part:
        part.write_text("new")
        assert part.stat().st_mode & 0o077 & ~mode == 0
    assert stat.S_IMODE(path.stat().st_mode) == mode


def test_a_new_file_has_the_usual_mode(tmp_path):
    (tmp_path / "plain").write_text("")
    write_text(tmp_path / "atomic", "")
    assert (tmp_path / "atomic").stat().st_mode == (tmp_path / "plain").stat().st_mode


@posix_only
def test_only_an_ordinary_file_is_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(WriteError):
        write_text(tmp_path / "pipe", "new")
    assert (tmp_path / "pipe").is_fifo()


def test_two_writers_at_once_both_succeed(tmp_path):
    with replacing(tmp_path / "file") as part:
        part.write_text("slow")
        write_text(tmp_path / "file", "quick")
        assert (tmp_path / "file").read_text() == "quick"
    assert [path.read_text() for path in tmp_path.iterdir()] == ["slow"]


def test_a_new_file_replaces_nothing_even_if_it_appears_meanwhile(tmp_path):
    with pytest.raises(FileExistsError), replacing(tmp_path / "file", new=True) as part:
        part.write_text("slow")
        write_text(tmp_path / "file", "quick", new=True)
    with pytest.raises(FileExistsError):
        write_text(tmp_path / "file", "late", new=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["quick"]


def test_a_lock_has_one_holder_at_a_time(tmp_path):
    for _ in range(2):
        with acquire_lock(tmp_path / "lock", 0), pytest.raises(TimeoutError):
            acquire_lock(tmp_path / "lock", 0)


@posix_only
@pytest.mark.parametrize("cause", ["ENOLCK", "ENOTSUP", "ENOSYS"])
def test_a_run_needs_no_locks(lbf, monkeypatch, tmp_path, cause):
    def refuse(*_):
        raise OSError(getattr(errno, cause), cause)

    monkeypatch.setattr("fcntl.flock", refuse)
    lbf("run --games 2 --bots random --jobs 1 --out", tmp_path / "out")
    assert len((tmp_path / "out" / "games.csv").read_text().splitlines()) == 3
