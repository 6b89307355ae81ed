"""Care with files: the atomic write, locks, and what Windows needs."""

import errno
import json
import os
import re
import stat
import sys
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from sim.errors import RunError

Result = TypeVar("Result")

UNFINISHED = ".lbf-part"
# Refused on every system, since configs are passed around. On Windows, what is written to nul.yaml vanishes.
NOT_ON_WINDOWS = re.compile(
    r'^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9\xb9\xb2\xb3]) *(\.|$)|[<>:"|?*\x00-\x1f]', re.IGNORECASE
)
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0) if sys.platform == "win32" else ()  # seconds
_SILENCE = 15  # seconds, after which the holder of a lock counts as suspended
_NO_LOCKS = {errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOSYS}


class WriteError(RunError):
    """A file could not be written. Whatever had its name is as it was."""


class FileInUse(WriteError):
    """Another program holds the file that was to be replaced."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} cannot be replaced. If it is open in Excel or elsewhere, close it.")


def read_json(path: Path) -> Any:
    """None if the file is missing or damaged."""
    try:
        return json.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError, RecursionError):
        return None


def write_text(path: Path, text: str, *, new: bool = False) -> None:
    """As UTF-8, with its line ends as they are."""
    write_bytes(path, text.encode("utf-8", "replace"), new=new)


def write_bytes(path: Path, data: bytes, *, new: bool = False) -> None:
    with replacing(path, new=new) as part:
        part.write_bytes(data)


def numbered(path: Path) -> Iterator[Path]:
    """The path itself, and then name-2, name-3 and so on."""
    yield path
    for number in count(2):
        yield path.with_stem(f"{path.stem}-{number}")


def write_beside(path: Path, data: bytes) -> Path:
    """Replaces nothing. Returns the first of `numbered` that was free, or that holds these very bytes already."""
    for each in numbered(path):
        try:
            write_bytes(each, data, new=True)
        except FileExistsError:
            if not holds(each, data):
                continue
        break
    return each


def holds(path: Path, data: bytes) -> bool:
    try:
        return path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False


@contextmanager
def replacing(path: Path, *, new: bool = False) -> Iterator[Path]:
    """The atomic write. Yields a path; what is written there takes the place of `path` when the block ends.

    Missing folders are made, a link is written through, and a file keeps its mode. Raises WriteError, or with `new`
    FileExistsError if the name is taken.
    """
    if new and os.path.lexists(path):
        raise _taken(path)
    target = Path(os.path.realpath(path))
    part = _unfinished_in(target.parent)
    try:
        if target.suffix.lower() != path.suffix.lower() and path.is_symlink():
            # Folders are passed around, and a link in one could be aimed at any file of whoever opens it.
            raise OSError(f"it is a link to another kind of file, {target}")
        mode = _mode(target)
        if not target.parent.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
        part.touch(0o666 if mode is None else 0o600, exist_ok=False)
        yield part
        with patiently(lambda: part.open("rb+")) as file:
            os.fsync(file.fileno())
        if mode is not None:
            with suppress(OSError):  # memory sticks and network drives may have no modes
                part.chmod(mode)
        if new:
            target.touch(exist_ok=False)  # of two writers at once, one gets the name
        try:
            patiently(lambda: part.replace(target))
        except PermissionError:
            raise FileInUse(path) from None
    except OSError as error:
        if new and isinstance(error, FileExistsError) and target.exists():
            raise _taken(path) from None
        raise WriteError(
            f"{path} cannot be written: {error.strerror or error}. "
            "What was saved before is kept; mend this and try again."
        ) from error
    finally:
        with suppress(OSError):
            part.unlink()


def _mode(path: Path) -> int | None:
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError("it is a folder or a device")
    return stat.S_IMODE(mode)


def _taken(path: Path) -> FileExistsError:
    return FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))


def _unfinished_in(folder: Path) -> Path:
    return folder / f".{uuid.uuid4().hex[:16]}{UNFINISHED}"


def acquire_lock(path: Path, timeout: float) -> AbstractContextManager[object]:
    """Takes the lock file `path` now, or raises TimeoutError. A `with` on the result releases it, as does death.

    Some network drives have no locks. There the work goes on without one, and each file is still written whole.
    """
    from filelock import FileLock  # slow to import

    try:
        return FileLock(path, fallback_to_soft=False).acquire(timeout)
    except OSError as error:
        if error.errno in _NO_LOCKS:
            return nullcontext()
        raise


@contextmanager
def taking_turns(path: Path, waiting: Callable[[], None], every: float) -> Iterator[bool]:
    """The lock `path`, for work that is only wasteful to do twice. While another has it, `waiting` is called.

    The holder keeps up a heartbeat. If that stops, as on Ctrl-Z, this yields False and the work goes on unlocked.
    """
    heartbeat, lock = path.with_name(f"{path.name}.heartbeat"), None
    beat, last_seen = None, time.monotonic()  # the system's clock may step, so a beat only counts as a change
    while lock is None:
        try:
            lock = acquire_lock(path, every)
        except TimeoutError:
            with suppress(FileNotFoundError):
                if beat != (beat := heartbeat.stat().st_mtime_ns):
                    last_seen = time.monotonic()
            if time.monotonic() - last_seen > _SILENCE:
                break
            waiting()
    if lock is None:
        yield False
    else:
        with lock, _beating(heartbeat):
            yield True


@contextmanager
def _beating(heartbeat: Path) -> Iterator[None]:
    over = threading.Event()

    def beat() -> None:
        with suppress(OSError):  # without it, others only wait less
            heartbeat.touch()
            while not over.wait(1):
                heartbeat.touch()
            heartbeat.unlink()

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def typed_path(text: str | os.PathLike[str]) -> Path:
    """`~/x` is in the home folder, though not every shell knows that. `~x` is a file's name."""
    name = os.fspath(text)
    is_at_home = name == "~" or name.startswith(("~/", f"~{os.sep}"))
    return Path(os.path.expanduser(name) if is_at_home else name)  # noqa: PTH111 (unlike Path's, it never raises)


def is_inside(path: Path, folder: Path) -> bool:
    """Whether it stays in the folder, which is given resolved, both as written and with every link followed."""
    # As written first: on Windows, merely resolving a network path would call that host.
    written = Path(os.path.abspath(path))  # noqa: PTH100
    return written.is_relative_to(folder) and Path(os.path.realpath(path)).is_relative_to(folder)


def check_writable(folder: Path) -> None:
    """Raises OSError if it is not. `tempfile` would try name after name for ever on Windows."""
    probe = _unfinished_in(folder)
    probe.touch(exist_ok=False)
    patiently(lambda: probe.unlink(missing_ok=True))


def patiently(action: Callable[[], Result]) -> Result:
    """On Windows a file cannot be moved or removed while a virus scanner or an indexer has it open for a moment."""
    for pause in _PAUSES:
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()
