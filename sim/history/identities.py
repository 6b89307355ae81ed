"""Which variant is which, though files are renamed and deleted and their names are used again.

A config's text holds no id, since a copy would share it. Until the studio moves a file, its id follows from its path,
so merely looking writes nothing. From then on the ids are in a file, with the runs that each variant had by then.
"""

import hashlib
import json
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from sim.config import ConfigError
from sim.disk import is_inside, read_json, write_text

STUDIO_FOLDER = ".lbf-studio"
_ID_LENGTH = 12


class Owner(NamedTuple):
    """The variant that a run was asked about."""

    id: str
    run_time: float  # of the run then, which tells whether it has been asked for again


class Identities:
    def __init__(self, folder: Path) -> None:
        self._path = folder / STUDIO_FOLDER / "variants.json"
        self._is_inside = is_inside(self._path, folder)
        self._ids: dict[str, str] = {}  # by ref. A path that was left holds the id of whatever comes there next.
        self._owners: dict[str, Owner] = {}  # by a run's id and the name of a config in it
        self._retired: set[str] = set()  # ids that lost their path, as by deletion
        stored: Any = read_json(self._path) if self._is_inside else None
        with suppress(TypeError, LookupError, AttributeError):  # if it is missing or damaged, paths alone count
            self._ids = {ref: each for ref, each in stored["ids"].items() if each.isalnum()}
            self._owners = {key: Owner(*each) for key, each in stored["runs"].items()}
            self._retired = set(stored["retired"])

    def id_of(self, ref: str) -> str:
        return self._ids.get(ref) or hashlib.sha256(ref.encode(errors="replace")).hexdigest()[:_ID_LENGTH]

    def owner(self, run_id: str, name: str) -> Owner | None:
        """None for a run that is newer than the last move: its config is still at the path that it names."""
        return self._owners.get(f"{run_id} {name}")

    def set_owner(self, run_id: str, name: str, owner: Owner) -> None:
        self._owners[f"{run_id} {name}"] = owner

    def is_retired(self, variant_id: str) -> bool:
        return variant_id in self._retired

    def assign(self, ref: str, variant_id: str | None = None) -> None:
        """Without an id, one that no variant has had."""
        self._retired.add(self.id_of(ref))
        self._ids[ref] = variant_id or uuid.uuid4().hex[:_ID_LENGTH]
        self._retired.discard(self._ids[ref])

    def save(self) -> None:
        if not self._is_inside:
            raise ConfigError(f"{self._path} leads out of the folder.")
        stored = {"ids": self._ids, "retired": sorted(self._retired), "runs": self._owners}
        write_text(self._path, json.dumps(stored, indent=1))
