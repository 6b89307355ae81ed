"""Taking a folder for a run: whose it is, and who is using it."""

import re
import shutil
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from sim.config import ConfigError
from sim.disk import UNFINISHED, acquire_lock, check_writable, patiently, write_text
from sim.run_file import BACKUP, RUN_FILE, RunFile, Unreadable, read_run_file
from sim.runner.store.folder import IDENTITY, STORE, Note, Run, remove_files
from sim.runner.store.manifest import Manifest

_CONFIG = ".yaml"
_LOCK = ".lbf-lock"
_IGNORED_FILES = {".DS_Store", "Thumbs.db", "desktop.ini", _LOCK}
_MATCH_KEY = re.compile(r"[0-9a-f]{16}")


def file_stem(name: str) -> str:
    """A name cannot leave its folder, hide the file, or upset Windows."""
    return re.sub(r"[^\w-]+", "-", unicodedata.normalize("NFC", name))[:48].strip("-") or "run"


def default_folder(name: str, run_id: str) -> Path:
    return Path("reports", f"{file_stem(name)}-{run_id[:8]}")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """The system releases this lock when its process dies, so a dead run is no obstacle."""
    try:
        check_writable(path)
        lock = acquire_lock(path / _LOCK, timeout=0)
    except TimeoutError:
        raise ConfigError(f"Another run is using {path}. Wait for it to end, or choose another --out.") from None
    except OSError as error:
        raise _unwritable(path, error) from None
    with lock:
        for pattern in (f".*{UNFINISHED}", f"{STORE}/**/.*{UNFINISHED}"):
            for leftover in path.glob(pattern):
                patiently(partial(leftover.unlink, missing_ok=True))
        yield


@contextmanager
def claim(path: Path, manifest: Manifest, outputs: list[str], force: bool, note: Note) -> Iterator[Run]:
    """Take a folder for a run: a new one, this run's own, or with `force` any where `outputs` overwrite nothing."""
    try:
        path.mkdir(parents=True, exist_ok=True)
        _check_owner(path, manifest.id, outputs, force)  # before the lock file is left in a stranger's folder
    except OSError as error:
        raise _unwritable(path, error) from None
    with locked(path):
        _check_owner(path, manifest.id, outputs, force)
        written = _written_files(path, outputs)
        if _identity(path) != manifest.id:
            # An old run's answer may be the very config that this run was given.
            _remove_run(path, [name for name in written if name in outputs or not name.endswith(_CONFIG)], note)
            written = []
        write_text(path / STORE / IDENTITY, manifest.id)
        manifest.files = written
        yield Run(path, manifest, note)


def _check_owner(path: Path, run_id: str, outputs: list[str], force: bool) -> None:
    owner = _identity(path)
    others = [entry.name for entry in path.iterdir() if entry.name not in _IGNORED_FILES and not _is_empty_store(entry)]
    if owner != run_id and others and not force:
        holds = "a run with other rules, bots, seed or engine version" if owner else "other files"
        again = f" That run is made by: {stored['command_line']}" if (stored := as_written(path)) else ""
        raise ConfigError(
            f"{path} already holds {holds}. "
            f"Choose another --out, or add --force to replace what lbf wrote there.{again}"
        )
    ours = [RUN_FILE, STORE, *_written_files(path, outputs)] if owner else []
    if foreign := [name for name in others if name in (RUN_FILE, STORE, *outputs) and name not in ours]:
        raise ConfigError(
            f"{path / foreign[0]} was not written by lbf, so not even --force replaces it. "
            "Move it away, or choose another --out."
        )


def _is_empty_store(entry: Path) -> bool:
    """What a run leaves if it is killed in its first moment."""
    return entry.name == STORE and entry.is_dir() and all(part.name.endswith(UNFINISHED) for part in entry.iterdir())


def as_written(path: Path) -> RunFile | None:
    """The folder's run.json, or its backup if that was edited or is damaged."""
    for name in (RUN_FILE, BACKUP):
        with suppress(Unreadable):
            return read_run_file(path, name)
    return None


def _identity(path: Path) -> str | None:
    if (marker := path / STORE / IDENTITY).is_file():
        return marker.read_text("utf-8", "replace")
    return stored["id"] if (stored := as_written(path)) else None


def _written_files(path: Path, outputs: list[str]) -> list[str]:
    """The reports of the run that is in the folder. If its run.json is lost, they are known by their names."""
    return stored["files"] if (stored := as_written(path)) else outputs if _identity(path) else []


def _remove_run(path: Path, written: list[str], note: Note) -> None:
    # The marks of ownership go last, so that a run which is killed here can be forced again.
    remove_files(path, written, note)
    for match in (path / STORE).glob("*"):
        if _MATCH_KEY.fullmatch(match.name):
            patiently(partial(shutil.rmtree, match))
    remove_files(path / STORE, [Path(BACKUP).name], note)
    remove_files(path, [RUN_FILE], note)


def _unwritable(path: Path, error: OSError) -> ConfigError:
    cause = "it is a file" if path.is_file() else error.strerror or error
    return ConfigError(f"The folder {path} cannot be written to: {cause}. Choose another with --out.")
