"""A run's own store of games: a folder for each match, and in it a NumPy archive for each chunk."""

import re
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from sim.disk import patiently, replacing
from sim.runner.match import Played, gaps

_CHUNK_NAME = re.compile(r"(\d+)-(\d+)\.npz")
_ARRAYS = ("tallies", "deals", "events", "uses")  # the last is optional

Columns = tuple[str, ...]


class Store:
    def __init__(self, folder: Path, note: Callable[[str], None] = lambda text: None) -> None:
        self._folder, self._note = folder, note
        self._intact: dict[str, dict[range, Columns]] = {}

    def save(self, played: Played) -> None:
        known = self._chunks(played.key)
        path = self._path(played.key, played.games)
        with replacing(path) as part, zipfile.ZipFile(part, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.comment = _label(played.key, played.games)
            for name in _ARRAYS:
                if (array := getattr(played, name)) is not None:
                    with archive.open(f"{name}.npy", "w") as member:
                        np.save(member, array, allow_pickle=False)
        known[played.games] = played.tallies.dtype.names or ()

    def columns(self, key: str, games: range) -> dict[range, Columns]:
        """What was counted in each chunk that holds some of these games. Older chunks may have fewer columns."""
        chunks = sorted(self._chunks(key).items(), key=lambda item: item[0].start)
        return {chunk: names for chunk, names in chunks if chunk.start < games.stop and games.start < chunk.stop}

    def missing(self, key: str, games: range) -> list[range]:
        return gaps(games, self._chunks(key))

    def count(self, key: str) -> int:
        stop = max((chunk.stop for chunk in self._chunks(key)), default=0)
        return stop - sum(map(len, self.missing(key, range(stop))))

    def read(self, key: str, games: range) -> Iterator[Played]:
        """These games in order, a chunk at a time. They must all be there."""
        reached = games.start
        for chunk in sorted(self._chunks(key), key=lambda chunk: chunk.start):
            if chunk.start <= reached < chunk.stop:
                with np.load(self._path(key, chunk), allow_pickle=False) as archive:
                    played = Played(key, chunk.start, *(archive[name] for name in _ARRAYS if name in archive))
                yield played.part(range(reached, min(chunk.stop, games.stop)))
                reached = min(chunk.stop, games.stop)
                if reached == games.stop:
                    return
        if reached < games.stop:
            raise LookupError(f"game {reached} of match {key} is not in the store")

    def _chunks(self, key: str) -> dict[range, Columns]:
        """The match's sound chunks. Each is checked once; a damaged one counts as not played."""
        if key not in self._intact:
            self._intact[key] = {}
            for path in sorted((self._folder / key).glob("*.npz")):
                if found := _CHUNK_NAME.fullmatch(path.name):
                    games = range(int(found[1]), int(found[2]))
                    if columns := _intact_columns(path, _label(key, games)):
                        self._intact[key][games] = columns
                    else:
                        self._note(
                            f"The stored games {games.start} to {games.stop - 1} are damaged, and count as not played."
                        )
        return self._intact[key]

    def discard_damaged(self, key: str) -> None:
        intact = {self._path(key, games) for games in self._chunks(key)}
        for path in (self._folder / key).glob("*.npz"):
            if _CHUNK_NAME.fullmatch(path.name) and path not in intact:
                patiently(path.unlink)

    def _path(self, key: str, games: range) -> Path:
        return self._folder / key / f"{games.start:09}-{games.stop:09}.npz"


def _label(key: str, games: range) -> bytes:
    """Kept inside the archive, so that a file under the wrong name is noticed."""
    return f"{key} {games.start} {games.stop}".encode()


def _intact_columns(path: Path, label: bytes) -> Columns:
    """The columns of a chunk's tallies, or none if it is damaged."""
    members = [f"{name}.npy" for name in _ARRAYS]
    try:
        with zipfile.ZipFile(path) as archive:
            if archive.namelist() not in (members, members[:-1]) or archive.comment != label or archive.testzip():
                return ()
            with archive.open(members[0]) as tallies:
                np.lib.format.read_magic(tallies)
                return np.lib.format.read_array_header_1_0(tallies)[2].names or ()
    except Exception:  # damaged bytes surface as errors of zipfile, zlib, struct, Unicode and the system
        return ()
