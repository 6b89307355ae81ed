"""What a run's folder holds."""

import hashlib
import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
import pandas as pd

from sim.bots.network.weights import Ensemble
from sim.config import ConfigError
from sim.disk import FileInUse, patiently, write_text
from sim.engine.events import usage_names
from sim.run_file import BACKUP, RUN_FILE, Unreadable, is_run, read_run_file, run_file_text
from sim.runner.frames import events_frame, games_frame, usual_counts
from sim.runner.match import TRACED_GAMES
from sim.runner.store.archive import Store
from sim.runner.store.manifest import SCREENING_ERRORS, Manifest, Series
from sim.runner.training.cache import path_in_store, read_ensemble

STORE = "store"
IDENTITY = "identity"  # in the store; it marks the folder as ours even if run.json is lost
_EDITABLE = (".yaml", ".xlsx")
_MOST_ROWS_KEPT = 1_000_000  # a report reads each series several times

Note = Callable[[str], None]


class Run:
    """An open run folder."""

    def __init__(self, path: Path, manifest: Manifest, note: Note) -> None:
        self.path, self.manifest, self.note = path, manifest, note
        self.store = Store(path / STORE, note)
        self._kept: dict[Series, pd.DataFrame] = {}
        self._kept_rows = 0
        self._ensembles: dict[str, Ensemble | None] = {}

    def games(self, series: Series, numbers: range | None = None) -> pd.DataFrame:
        """The series' rows of games.csv, or just some of them."""
        if numbers is None and series in self._kept:
            return self._kept[series]
        chunks = self.store.read(series.key, numbers or range(series.games))
        games = games_frame(series.name, series.config, series.bots, chunks)
        if series.is_screened and (errors := self.manifest.details.get(SCREENING_ERRORS)):
            games.attrs["shared_club"] = " ".join(series.schedules), errors  # for intervals to cover
        if numbers is None and self._kept_rows + series.games <= _MOST_ROWS_KEPT:
            self._kept[series] = games
            self._kept_rows += series.games
        return games

    def games_alike(self, several: Sequence[Series]) -> Iterator[pd.DataFrame]:
        """Each series' games as the parts of one table: all have every column that any has."""
        stored = (self.store.columns(series.key, range(series.games)) for series in several)
        counts = list(dict.fromkeys(name for chunks in stored for names in chunks.values() for name in names))
        further = [name for name in counts if name not in usual_counts()]
        for series in several:
            if further:
                chunks = self.store.read(series.key, range(series.games))
                yield games_frame(series.name, series.config, series.bots, chunks, further)
            else:
                yield self.games(series)

    def uses(self, series: Series) -> pd.DataFrame | None:
        """How often each space, token and house rule came into play in each game, if all the games counted it."""
        parts = [played.uses for played in self.store.read(series.key, range(series.games))]
        counted = [part for part in parts if part is not None]
        if len(counted) < len(parts):
            return None
        return pd.DataFrame(np.concatenate(counted), columns=_usage_index(tuple(usage_names(series.config))))

    def ensemble(self, schedule: str) -> Ensemble | None:
        """Those that a series names among its `courses`, unless they are lost or damaged."""
        if not self._ensembles.get(schedule):
            self._ensembles[schedule] = read_ensemble(path_in_store(self.path / STORE, schedule), self.note)
        return self._ensembles[schedule]

    def forget_games(self) -> None:
        """For when stored games have been replaced, or their intervals must change."""
        self._kept, self._kept_rows = {}, 0

    def events(self, series: Series) -> pd.DataFrame:
        """Every action of the first games of a traced series."""
        return events_frame(series.config, self.store.read(series.key, range(min(series.games, TRACED_GAMES))))

    def save_manifest(self) -> None:
        self.manifest.games_done = {series.key: self.store.count(series.key) for series in self.manifest.series}
        text = run_file_text(self.manifest.to_data())
        write_text(self.path / RUN_FILE, text)
        write_text(self.path / BACKUP, text)

    @contextmanager
    def keeping_edits(self, name: str) -> Iterator[None]:
        """Around the writing of a file. If designers edit its kind, its fingerprint tells later whether they did."""
        _keep_edits(self.path, name, self.note)
        yield
        if name.endswith(_EDITABLE):
            write_text(_fingerprint_path(self.path, name), _fingerprint(self.path / name))

    def record_files(self, names: list[str]) -> None:
        """Claim these names for reports that are about to be written, and remove the reports that they outdate."""
        for name in names:
            if name not in self.manifest.files and (self.path / name).exists():
                raise ConfigError(f"{self.path / name} was not written by lbf, so it is not replaced. Move it away.")
        remove_files(self.path, [name for name in self.manifest.files if name not in names], self.note)
        self.manifest.files = names
        self.save_manifest()


@lru_cache
def _usage_index(names: tuple[tuple[str, str], ...]) -> pd.MultiIndex:
    """Slow to build, and the same for most variants of a sweep."""
    return pd.MultiIndex.from_tuples(names, names=["kind", "name"])


def run_folder(path: Path) -> Path:
    """Any file of a run stands for its folder."""
    folder = path.parent if path.is_file() and is_run(path.parent) else path
    if not is_run(folder):
        raise ConfigError(
            f"{path} is not a run's folder: it has no {RUN_FILE}. Runs are in reports/ unless --out was given."
        )
    return folder


def open_run(path: Path, note: Note = lambda text: None) -> Run:
    """A run as it was stored, for reading."""
    folder = run_folder(path)
    try:
        data = read_run_file(folder)
    except Unreadable as error:
        raise ConfigError(f"{folder / RUN_FILE} {error.cause}. {error.mend}") from None
    marker = folder / STORE / IDENTITY
    if marker.is_file() and marker.read_text("utf-8", "replace") != data["id"]:
        mend = "Repeat the command that made the run. No game is lost."
        raise ConfigError(f"{folder / RUN_FILE} is not that of the run whose games are in {STORE}. {mend}")
    return Run(folder, Manifest.from_data(data), note)


def _keep_edits(path: Path, name: str, note: Note) -> None:
    file, as_written = path / name, _fingerprint_path(path, name)
    if not name.endswith(_EDITABLE) or not file.is_file():
        return
    try:
        if as_written.is_file() and as_written.read_text("ascii", "replace") == _fingerprint(file):
            return
        names = (file.with_stem(f"{file.stem}-edited-{number}") for number in itertools.count(1))
        kept = patiently(partial(file.rename, next(each for each in names if not each.exists())))
    except PermissionError:
        raise FileInUse(file) from None
    note(f"{file} is not as lbf left it, so it is kept as {kept.name}.")


def _fingerprint_path(path: Path, name: str) -> Path:
    return path / STORE / f"{name}.sha256"


def _fingerprint(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def remove_files(path: Path, names: list[str], note: Note) -> None:
    for name in names:
        try:
            if Path(name).name == name:  # run.json may have been edited
                _keep_edits(path, name, note)
                patiently(partial((path / name).unlink, missing_ok=True))
        except OSError as error:
            raise ConfigError(f"The outdated {path / name} cannot be removed: {error.strerror}. Is it open?") from None
