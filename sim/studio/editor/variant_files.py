"""Making, saving, copying, renaming and deleting config files, so that nothing is ever lost."""

import hashlib
import os
import re
import threading
import unicodedata
import uuid
from functools import partial
from pathlib import Path

from sim.config import ConfigError, builtin_names, normalise
from sim.config.errors import Invalid, Where
from sim.config.reading.files import SUFFIXES, Source, file_text
from sim.disk import NOT_ON_WINDOWS, patiently, write_text
from sim.report.grammar import listed
from sim.run_file import is_run
from sim.studio.editor.draft import Draft
from sim.studio.workspace import Workspace

_LONGEST_STEM = 60


class ChangedOnDisk(ConfigError):
    """The file is no longer the one that the editor opened."""


class VariantFiles:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._lock = threading.RLock()  # between looking at a file and changing it

    def open(self, ref: str) -> tuple[Draft, str]:
        """The draft, and a stamp by which `save` knows the file."""
        source = self._workspace.index().source(ref)
        if source.path.suffix.lower() not in SUFFIXES or not source.path.is_file():
            raise ConfigError(f"{ref} is not a .yaml file.")
        stamp = _stamp(source.path)  # first, so that a change in between counts as a change
        try:
            return Draft(source, file_text(source.path).replace("\r\n", "\n")), stamp
        except Invalid as invalid:
            raise ConfigError.of(invalid.at(Where(ref))) from None

    def draft(self, ref: str, text: str) -> Draft:
        return Draft(Source(self._file(ref), within=self._workspace.folder), text)

    def save(self, ref: str, text: str, stamp: str) -> str:
        draft = self.draft(ref, text)
        if draft.problems:
            raise ConfigError("It is not saved, since it has mistakes. Mend those first.")
        with self._lock:
            path = draft.source.path
            if _stamp(path) != stamp:
                what = "was changed by another program" if path.exists() else "was moved or deleted"
                raise ChangedOnDisk(f"{ref} {what} since you opened it, so it is left as it is.")
            _write_over(path, text)
            return _stamp(path)

    def create(self, name: str, parent: str) -> str:
        index = self._workspace.index()
        return self.add(name, "", extends=self.as_seen_from(self._workspace.folder, index.source(parent)))

    def copy(self, ref: str, name: str, text: str | None = None) -> str:
        """With `text`, of what the editor holds."""
        if ref in builtin_names():
            return self.create(name, ref)
        return self.add(name, self.open(ref)[0].text if text is None else text, self._file(ref).parent)

    def add(self, name: str, text: str, folder: Path | None = None, extends: str | None = None) -> str:
        """A new file, named after the variant."""
        path = self._path_for(name, folder or self._workspace.folder)
        draft = Draft(Source(path, within=self._workspace.folder), text)
        draft = draft.with_value(("name",), name.strip()) if draft.is_readable else draft
        draft = draft.with_value(("extends",), extends) if extends else draft
        write_text(path, draft.text, new=True)
        return self._workspace.index().relative(path)

    def rename(self, ref: str, name: str) -> str:
        """The file and the name in it. The configs that extend it follow."""
        with self._lock:
            old, (draft, _), children = (
                self._file(ref),
                self.open(ref),
                [self.open(each)[0] for each in self._children(ref)],
            )
            new = old if _stem(name) == old.stem else self._path_for(name, old.parent)
            drafts = [draft.with_value(("name",), name.strip())]
            for child in children if new != old else ():
                drafts.append(child.with_value(("extends",), self.as_seen_from(child.source.path.parent, Source(new))))
            for each in drafts:
                _write_over(each.source.path, each.text)
            patiently(partial(old.rename, new))
            return self._workspace.index().relative(new)

    def delete(self, ref: str) -> str:
        """The file goes to the studio's bin. Returns the ticket for `undelete`."""
        with self._lock:
            path = self._file(ref)
            if children := self._children(ref):
                raise ConfigError(
                    f"{ref} is the parent of {listed(children)}. Delete that first, or give it another parent."
                )
            ticket = uuid.uuid4().hex[:12]
            place = self._workspace.own("deleted", ticket)
            place.mkdir(parents=True)
            patiently(partial(path.rename, place / path.name))
            return ticket

    def undelete(self, ref: str, ticket: str) -> None:
        with self._lock:
            path, place = self._file(ref), self._workspace.own("deleted", ticket)
            if os.path.lexists(path):
                raise ConfigError(f"There is a new {ref} now. Rename that first; the old one is in {place}.")
            patiently(partial((place / path.name).rename, path))
            place.rmdir()

    @staticmethod
    def as_seen_from(folder: Path, parent: Source) -> str:
        """What a file in that folder writes after `extends`."""
        return parent.builtin or Path(os.path.relpath(parent.path, folder)).as_posix()

    def _children(self, ref: str) -> list[str]:
        return [variant.ref for variant in self._workspace.index().variants if variant.parent == ref]

    def _file(self, ref: str) -> Path:
        """Of a config that may be changed."""
        if ref in builtin_names():
            raise ConfigError(f"{ref} is built in, and stays as it is. Make a variant of it.")
        path = self._workspace.path(ref)
        if path.suffix.lower() not in SUFFIXES or is_run(path.parent):
            raise ConfigError(f"{ref} is not one of the folder's configs.")
        return path

    def _path_for(self, name: str, folder: Path) -> Path:
        stem = _stem(name)
        if not stem or not name.strip().isprintable():
            raise ConfigError("Give it a name of one line, with at least one letter or digit.")
        if NOT_ON_WINDOWS.search(stem) or normalise(stem) in map(normalise, builtin_names()):
            owner = "Windows" if NOT_ON_WINDOWS.search(stem) else "a built-in game"
            raise ConfigError(f"The name {stem} is taken by {owner}. Choose another.")
        taken = {entry.name.casefold() for entry in folder.iterdir()}
        if any(f"{stem}{suffix}" in taken for suffix in SUFFIXES):
            raise ConfigError(f"There is already a file {stem}.yaml. Choose another name.")
        return folder / f"{stem}.yaml"


def _stem(name: str) -> str:
    return re.sub(r"[^\w-]+", "-", unicodedata.normalize("NFC", name).casefold())[:_LONGEST_STEM].strip("-")


def _stamp(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except FileNotFoundError:
        return "gone"


def _write_over(path: Path, text: str) -> None:
    """A file from Windows keeps its line ends, and a link within the folder stays a link."""
    has_returns = path.exists() and b"\r\n" in path.read_bytes()
    write_text(path, text.replace("\n", "\r\n") if has_returns else text)
