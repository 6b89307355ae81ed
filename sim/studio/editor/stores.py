"""What the studio keeps for a variant besides its file: the unsaved draft, and the file itself once it is deleted."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sim.config import ConfigError
from sim.config.reading.files import SUFFIXES
from sim.disk import is_inside, read_json, write_text
from sim.history.identities import STUDIO_FOLDER
from sim.studio.editor.references import References
from sim.studio.workspace import Workspace


class KeptDraft(NamedTuple):
    ref: str  # where its file was last seen
    text: str
    stamp: str  # of the file as it was when the editing began


class Deleted(NamedTuple):
    ticket: str
    ref: str  # where it was
    id: str
    when: float
    references: References


def as_json(record: KeptDraft | Deleted) -> str:
    return json.dumps(record._asdict())


class KeptDrafts:
    """By the id of the variant."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def path(self, variant_id: str) -> Path:
        return self._workspace.own("drafts", f"{variant_id}.json")

    def get(self, variant_id: str) -> KeptDraft | None:
        with suppress(TypeError, ConfigError):
            return KeptDraft(**read_json(self.path(variant_id)))
        return None

    def all(self) -> dict[str, KeptDraft]:
        ids = sorted(path.stem for path in _found(self._workspace, "drafts/*.json"))
        return {each: kept for each in ids if (kept := self.get(each))}

    def put(self, variant_id: str, kept: KeptDraft) -> None:
        write_text(self.path(variant_id), as_json(kept))

    def drop(self, variant_id: str) -> None:
        self.path(variant_id).unlink(missing_ok=True)


class Bin:
    """A folder for each deleted file, named by its ticket, with a record of what the file was."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def files(self) -> list[Path]:
        return sorted(path for path in _found(self._workspace, "deleted/*/*") if path.suffix.lower() in SUFFIXES)

    def file(self, deleted: Deleted) -> Path:
        return self._workspace.own("deleted", deleted.ticket) / Path(deleted.ref).name

    def record_path(self, ticket: str) -> Path:
        return self._workspace.path(str(self._workspace.own("deleted", ticket)), "deleted.json")

    def record(self, ticket: str) -> Deleted | None:
        """None for a file that release 1.1 deleted."""
        with suppress(TypeError, ConfigError):
            return Deleted(**read_json(self.record_path(ticket)))
        return None

    def clear(self, ticket: str) -> None:
        """After the file has left."""
        with suppress(OSError):
            self.record_path(ticket).unlink(missing_ok=True)
            self.record_path(ticket).parent.rmdir()


def _found(workspace: Workspace, pattern: str) -> list[Path]:
    paths = (workspace.folder / STUDIO_FOLDER).glob(pattern)
    return [path for path in paths if is_inside(path.parent, workspace.folder)]
