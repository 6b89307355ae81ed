"""A run's folder: whose it is, who is using it, and what it holds."""

import itertools
import json
import re
import shutil
import tempfile
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
from filelock import FileLock, Timeout

from sim.config import ConfigError
from sim.runner.files import UNFINISHED, write_text
from sim.runner.frames import events_frame, games_frame
from sim.runner.manifest import FORMAT_VERSION, Manifest, NewerFormat, Series
from sim.runner.match import TRACED_GAMES
from sim.runner.store import Store

MANIFEST = "run.json"
_STORE = "store"
_CONFIG = ".yaml"
_LOCK = ".lbf-lock"
_IDENTITY = "identity"  # in the store; it marks the folder as ours even if run.json is lost
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", _LOCK}
_MOST_ROWS_KEPT = 1_000_000  # a report reads each series several times
_MATCH_KEY = re.compile(r"[0-9a-f]{16}")

Note = Callable[[str], None]


def default_folder(name: str, run_id: str) -> Path:
    """A name cannot leave reports/, hide the folder, or upset Windows."""
    safe = re.sub(r"[^\w-]+", "-", unicodedata.normalize("NFC", name))[:48].strip("-")
    return Path("reports", f"{safe or 'run'}-{run_id[:8]}")


class Run:
    """An open run folder."""

    def __init__(self, path: Path, manifest: Manifest, note: Note) -> None:
        self.path, self.manifest, self.note = path, manifest, note
        self.store = Store(path / _STORE, note)
        self._kept: dict[Series, pd.DataFrame] = {}
        self._kept_rows = 0

    def games(self, series: Series, numbers: range | None = None) -> pd.DataFrame:
        """The series' rows of games.csv, or just some of them."""
        if numbers is None and series in self._kept:
            return self._kept[series]
        chunks = self.store.read(series.key, numbers or range(series.games))
        games = games_frame(series.name, series.config, series.bots, chunks)
        if numbers is None and self._kept_rows + series.games <= _MOST_ROWS_KEPT:
            self._kept[series] = games
            self._kept_rows += series.games
        return games

    def events(self, series: Series) -> pd.DataFrame:
        """Every action of the first games of a traced series."""
        return events_frame(series.config, self.store.read(series.key, range(min(series.games, TRACED_GAMES))))

    def save_manifest(self) -> None:
        self.manifest.games_done = {series.key: self.store.count(series.key) for series in self.manifest.series}
        write_text(self.path / MANIFEST, self.manifest.to_json())

    def write_config(self, name: str, text: str) -> None:
        """Designers edit these, so a copy in the store tells later whether that has happened."""
        _keep_edits(self.path, name, self.note)
        write_text(self.path / name, text)
        write_text(self.path / _STORE / name, text)

    def record_files(self, names: list[str]) -> None:
        """Claim these names for reports that are about to be written, and remove the reports that they outdate."""
        for name in names:
            if name not in self.manifest.files and (self.path / name).exists():
                raise ConfigError(f"{self.path / name} was not written by lbf, so it is not replaced. Move it away.")
        _remove_files(self.path, [name for name in self.manifest.files if name not in names], self.note)
        if names != self.manifest.files:
            self.manifest.files = names
            self.save_manifest()


def open_run(path: Path, note: Note = lambda text: None) -> Run:
    """A run as it was stored, for reading."""
    folder = path.parent if path.is_file() and (path.parent / MANIFEST).is_file() else path
    if not (folder / MANIFEST).is_file():
        raise ConfigError(
            f"{path} is not a run's folder: it has no {MANIFEST}. Runs are in reports/ unless --out was given."
        )
    try:
        return Run(folder, Manifest.from_json((folder / MANIFEST).read_text("utf-8-sig")), note)
    except NewerFormat as error:
        raise ConfigError(f"{folder} has format {error}; this lbf reads up to {FORMAT_VERSION}. Upgrade lbf.") from None
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ConfigError(
            f"{folder / MANIFEST} cannot be read ({error}). The command that made the run will write it again."
        ) from None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """The system releases this lock when its process dies, so a dead run is no obstacle."""
    lock = FileLock(path / _LOCK)
    try:
        tempfile.TemporaryFile(dir=path).close()
        lock.acquire(blocking=False)
    except Timeout:
        raise ConfigError(f"Another run is using {path}. Wait for it to end, or choose another --out.") from None
    except OSError as error:
        raise _unwritable(path, error) from None
    try:
        for pattern in (f".*{UNFINISHED}", f"{_STORE}/**/.*{UNFINISHED}"):
            for leftover in path.glob(pattern):
                leftover.unlink()
        yield
    finally:
        lock.release()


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
            (path / _STORE).mkdir(exist_ok=True)
            written = []
        write_text(path / _STORE / _IDENTITY, manifest.id)
        manifest.files = written
        yield Run(path, manifest, note)


def _check_owner(path: Path, run_id: str, outputs: list[str], force: bool) -> None:
    owner = _identity(path)
    others = [entry.name for entry in path.iterdir() if entry.name not in _LITTER and not _is_empty_store(entry)]
    if owner != run_id and others and not force:
        holds = "a run with other rules, bots, seed or engine version" if owner else "other files"
        raise ConfigError(
            f"{path} already holds {holds}. Choose another --out, or add --force to replace what lbf wrote there."
        )
    ours = [MANIFEST, _STORE, *_written_files(path, outputs)] if owner else []
    if foreign := [name for name in others if name in (MANIFEST, _STORE, *outputs) and name not in ours]:
        raise ConfigError(
            f"{path / foreign[0]} was not written by lbf, so not even --force replaces it. "
            "Move it away, or choose another --out."
        )


def _is_empty_store(entry: Path) -> bool:
    """What a run leaves if it is killed in its first moment."""
    return entry.name == _STORE and entry.is_dir() and all(part.name.endswith(UNFINISHED) for part in entry.iterdir())


def _stored_facts(path: Path) -> dict[str, object]:
    try:
        data = json.loads((path / MANIFEST).read_text("utf-8-sig"))
    except (OSError, ValueError):
        return {}
    return data if isinstance(data, dict) and {"format_version", "engine_version", "id"} <= data.keys() else {}


def _identity(path: Path) -> str | None:
    if facts := _stored_facts(path):
        return str(facts["id"])
    marker = path / _STORE / _IDENTITY
    return marker.read_text("utf-8", "replace") if marker.is_file() else None


def _written_files(path: Path, outputs: list[str]) -> list[str]:
    """The reports of the run that is in the folder. If its run.json is lost, they are known by their names."""
    files = _stored_facts(path).get("files")
    return [str(name) for name in files] if isinstance(files, list) else outputs if _identity(path) else []


def _remove_run(path: Path, written: list[str], note: Note) -> None:
    # The marks of ownership go last, so that a run which is killed here can be forced again.
    _remove_files(path, written, note)
    for match in (path / _STORE).glob("*"):
        if _MATCH_KEY.fullmatch(match.name):
            shutil.rmtree(match)
    _remove_files(path, [MANIFEST], note)


def _keep_edits(path: Path, name: str, note: Note) -> None:
    file, as_written = path / name, path / _STORE / name
    if file.is_file() and as_written.is_file() and file.read_bytes() != as_written.read_bytes():
        names = (file.with_stem(f"{file.stem}-edited-{number}") for number in itertools.count(1))
        kept = file.rename(next(each for each in names if not each.exists()))
        note(f"{file} has been edited, so it is kept as {kept.name}.")


def _remove_files(path: Path, names: list[str], note: Note) -> None:
    for name in names:
        try:
            if Path(name).name == name:  # run.json may have been edited
                _keep_edits(path, name, note)
                (path / name).unlink(missing_ok=True)
        except OSError as error:
            raise ConfigError(f"The outdated {path / name} cannot be removed: {error.strerror}. Is it open?") from None


def _unwritable(path: Path, error: OSError) -> ConfigError:
    cause = "it is a file" if path.is_file() else error.strerror or error
    return ConfigError(f"The folder {path} cannot be written to: {cause}. Choose another with --out.")
