"""Making, saving, copying, renaming and deleting config files, so that nothing is lost and no other one is harmed."""

import hashlib
import os
import re
import threading
import time
import unicodedata
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sim.config import ConfigError, builtin_names, normalise
from sim.config.errors import Invalid, Where, shorten
from sim.config.reading.files import SUFFIXES, Source, file_text
from sim.config.spelling import checked_text
from sim.disk import NOT_ON_WINDOWS, is_inside, write_text
from sim.history.dependencies import Dependency
from sim.history.folder_index import FolderIndex
from sim.report.grammar import listed
from sim.run_file import is_run
from sim.studio.editor.dependents import dependents
from sim.studio.editor.draft import Draft
from sim.studio.editor.references import References, as_seen_from, following, references
from sim.studio.editor.stores import Bin, Deleted, KeptDraft, KeptDrafts, as_json
from sim.studio.editor.transaction import Transaction, transaction, write_over
from sim.studio.workspace import Workspace

_LONGEST_STEM = 60


class ChangedOnDisk(ConfigError):
    """The file is no longer the one that the editor opened."""


class VariantFiles:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._bin, self.drafts = workspace, Bin(workspace), KeptDrafts(workspace)
        self.lock = threading.RLock()  # between looking at a file and changing it

    def open(self, ref: str) -> tuple[Draft, str]:
        """The file as it is saved, and a stamp by which `save` knows it."""
        source = self._workspace.index().source(ref)
        if source.path.suffix.lower() not in SUFFIXES or not source.path.is_file():
            raise ConfigError(f"{ref} is not a .yaml file.")
        stamp = stamp_of(source.path)  # first, so that a change in between counts as a change
        try:
            return Draft(source, _text(source.path)), stamp
        except Invalid as invalid:
            raise ConfigError.of(invalid.at(Where(ref))) from None

    def draft(self, ref: str, text: str) -> Draft:
        return Draft(Source(self._file(ref), within=self._workspace.folder), text)

    def keep(self, variant_id: str, kept: KeptDraft) -> None:
        """Until it is saved, or is the same as the file again."""
        with self.lock:
            with suppress(ConfigError):
                if self._workspace.index().id_of(kept.ref) == variant_id and self.open(kept.ref)[0].text == kept.text:
                    return self.drafts.drop(variant_id)
            return self.drafts.put(variant_id, kept)

    def save(self, ref: str, text: str, stamp: str, variant_id: str | None = None) -> str:
        draft = self.draft(ref, text)
        if draft.problems:
            raise ConfigError("It is not saved, since it has mistakes. Mend those first.")
        with self.lock:
            path, index = draft.source.path, self._workspace.index()
            is_gone = not path.exists() or variant_id not in (None, index.id_of(ref))
            if is_gone or stamp_of(path) != stamp:
                what = "was moved or deleted" if is_gone else "was changed by another program"
                raise ChangedOnDisk(f"{ref} {what} since you opened it, so it is left as it is.")
            if broken := [f"{each.ref}, at {each.mistake}" for each in dependents(draft, index) if each.mistake]:
                raise ConfigError(f"It is not saved, since it would break {' '.join(broken)}")
            write_over(path, text)
            self.drafts.drop(index.id_of(ref))
            return stamp_of(path)

    def create(self, name: str, parent: str) -> str:
        index = self._workspace.index()
        return self.add(name, "", extends=as_seen_from(self._workspace.folder, index.source(parent)))

    def copy(self, ref: str, name: str, text: str | None = None) -> str:
        """With `text`, of what the editor holds."""
        if ref in builtin_names():
            return self.create(name, ref)
        original = self.open(ref)[0] if text is None else self.draft(ref, text)
        meant = references(original, self._workspace.index())
        return self.add(name, original.text, self._file(ref).parent, meant=meant)

    def add(
        self,
        name: str,
        text: str,
        folder: Path | None = None,
        extends: str | None = None,
        meant: References | None = None,
    ) -> str:
        """A new file, named after the variant."""
        with self._changing() as change:
            path = self._path_for(name, folder or self._workspace.folder)
            ref = change.before.relative(path)
            draft = self.draft(ref, text)
            draft = draft.with_value(("name",), name.strip()) if draft.is_readable else draft
            draft = draft.with_value(("extends",), extends) if extends else draft
            change.write(path, following(draft, meant or {}, change.before).text)
            change.identities.assign(ref)
            return ref

    def rename(self, ref: str, name: str) -> str:
        """The file and the name in it. The configs that name it follow, and so do the drafts."""
        with self._changing() as change:
            index, old = change.before, self._file(ref)
            ref, own_id = index.relative(old), index.id_of(ref)
            if not self.open(ref)[0].is_readable:
                raise ConfigError(f"{ref} has a slip in its YAML, so the new name cannot be written. Mend that first.")
            if old.is_symlink():
                raise ConfigError(f"{ref} is only a link to {old.readlink()}, and shares its name.")
            new = self._path_for(name, old.parent, old)
            new_ref = index.relative(new)
            children = self._children(ref, index) if new != old else []
            meant = {
                index.id_of(each): self._references(each, index)
                for each in (ref, *children, *self._drafted_children(ref, index))
            }
            if new != old:
                change.move(old, new)
                change.identities.assign(ref)
                change.identities.assign(new_ref, own_id)
            for each, its_references in meant.items():
                self._rewrite(change, each, its_references, name.strip() if each == own_id else None)
            return new_ref

    def delete(self, ref: str) -> str:
        """The file goes to the studio's bin. Returns the ticket for `undelete`."""
        with self._changing() as change:
            index, path = change.before, self._file(ref)
            ref = index.relative(path)
            if not os.path.lexists(path):
                raise ConfigError(f"There is no {ref} any more.")
            needing = self._children(ref, index)
            needing += [f"the draft of {each}" for each in self._drafted_children(ref, index) if each not in needing]
            if needing:
                if any(each.key == "modules" for each in self._naming(ref, index)):
                    raise ConfigError(f"{ref} is a module or the parent of {listed(needing)}. Take it out there first.")
                raise ConfigError(
                    f"{ref} is the parent of {listed(needing)}. Delete that first, or give it another parent."
                )
            deleted = Deleted(uuid.uuid4().hex[:12], ref, index.id_of(ref), time.time(), self._references(ref, index))
            change.write(self._bin.record_path(deleted.ticket), as_json(deleted))
            change.move(path, self._bin.file(deleted))
            change.identities.assign(ref)
            return deleted.ticket

    def deleted(self) -> list[Deleted]:
        """The latest first. Among them is the draft of a file that another program took away, by the variant's id."""
        index = self._workspace.index()
        found = [self._bin.record(path.parent.name) or self._unrecorded(path, index) for path in self._bin.files()]
        for each, kept in self.drafts.all().items():
            if not index.ref_with(each) and all(each != deleted.id for deleted in found):
                found.append(Deleted(each, kept.ref, each, self.drafts.path(each).stat().st_mtime, {}))
        return sorted(found, key=lambda each: -each.when)

    def undelete(self, ticket: str) -> str:
        """Where it was, and with the parent that it had, whatever that is called now."""
        with self._changing(may_mend=True) as change:
            in_bin = self.deleted()
            if not (deleted := next((each for each in in_bin if each.ticket == ticket), None)):
                raise ConfigError(f"Nothing is deleted under '{shorten(ticket)}'. It may be back already.")
            path = self._file(deleted.ref)
            if _is_taken(path.stem, path.parent):
                raise ConfigError(f"There is a new {deleted.ref} now. Rename that first.")
            if missing := [each.ref for each in in_bin if each.id in deleted.references.values()]:
                raise ConfigError(f"{deleted.ref} rests on {listed(missing)}. Bring that back first.")
            if ticket == deleted.id and (kept := self.drafts.get(ticket)):
                change.write(path, kept.text)
            else:
                change.move(self._bin.file(deleted), path)
            change.identities.assign(deleted.ref, deleted.id)
            if deleted.references:
                self._rewrite(change, deleted.id, deleted.references)
        self._bin.clear(ticket)
        if ticket == deleted.id:
            self.drafts.drop(ticket)
        return deleted.ref

    @contextmanager
    def _changing(self, *, may_mend: bool = False) -> Iterator[Transaction]:
        with self.lock:
            index = self._workspace.index()
            for path in self._bin.files():
                if not self._bin.record(path.parent.name):
                    write_text(self._bin.record_path(path.parent.name), as_json(self._unrecorded(path, index)))
            with transaction(index, may_mend=may_mend) as change:
                yield change

    def _unrecorded(self, path: Path, index: FolderIndex) -> Deleted:
        """Release 1.1 kept only the file, so it is taken to be from the top of the folder as that is now."""
        ticket, meant = path.parent.name, {}
        with suppress(Invalid, ConfigError):
            meant = references(self.draft(path.name, _text(path)), index) if is_inside(path, index.folder) else {}
        own_id = f"was{ticket}" if os.path.lexists(index.folder / path.name) else index.id_of(path.name)
        return Deleted(ticket, path.name, own_id, path.parent.stat().st_mtime, meant)

    def _rewrite(self, change: Transaction, variant_id: str, meant: References, name: str | None = None) -> None:
        """The file and its draft alike, so that saving the draft does not take the change back."""
        index = change.now()
        ref = index.ref_with(variant_id) or ""

        def changed(draft: Draft) -> str:
            return following(draft.with_value(("name",), name) if name else draft, meant, index).text

        saved, stamp = self.open(ref)
        if (text := changed(saved)) != saved.text:
            change.write(saved.source.path, text)
        if kept := self.drafts.get(variant_id):
            draft = self.draft(ref, kept.text)
            if name and not draft.is_readable:
                raise ConfigError("Its unsaved draft has a slip in its YAML. Mend or drop that first.")
            kept = KeptDraft(ref, changed(draft), stamp_of(saved.source.path) if kept.stamp == stamp else kept.stamp)
            change.write(self.drafts.path(variant_id), as_json(kept))

    def _references(self, ref: str, index: FolderIndex) -> References:
        """Of the file and of its draft."""
        kept = self.drafts.get(index.id_of(ref))
        found = references(self.draft(ref, kept.text), index) if kept else {}
        with suppress(ConfigError):  # it may be no text at all
            found |= references(self.open(ref)[0], index)
        return found

    def _children(self, ref: str, index: FolderIndex) -> list[str]:
        """Raises ConfigError if one is a link, which cannot follow."""
        children = index.dependencies.children(ref)
        for child in children:
            if (index.folder / child).is_symlink() and index.dependencies.direct[child][0].ref == ref:
                raise ConfigError(f"{child} is a link to {ref}, and would lead nowhere. Delete the link first.")
        return children

    def _naming(self, ref: str, index: FolderIndex) -> list[Dependency]:
        """Wherever a file or a draft names it."""
        drafts = (
            index.dependencies.named_in(kept.text, index.folder / kept.ref) for kept in self.drafts.all().values()
        )
        return [each for named in (*index.dependencies.direct.values(), *drafts) for each in named if each.ref == ref]

    def _drafted_children(self, ref: str, index: FolderIndex) -> list[str]:
        drafted = (index.ref_with(each) for each in self.drafts.all())
        others = (each for each in drafted if each and each != ref)
        return [each for each in others if index.id_of(ref) in self._references(each, index).values()]

    def _file(self, ref: str) -> Path:
        """Of a config that may be changed."""
        if ref in builtin_names():
            raise ConfigError(f"{ref} is built in, and stays as it is. Make a variant of it.")
        path = self._workspace.path(ref)
        if path.suffix.lower() not in SUFFIXES or is_run(path.parent):
            raise ConfigError(f"{ref} is not one of the folder's configs.")
        return path.parent.resolve() / path.name

    def _path_for(self, name: str, folder: Path, own: Path | None = None) -> Path:
        """`own` is the file that the variant has now."""
        stem = _stem(name)
        try:
            checked_text(name.strip(), several_lines=False)
        except Invalid:
            stem = ""
        if not stem:
            raise ConfigError("Give it a name of one line, with at least one letter or digit.")
        if own and own.stem == stem:
            return own
        if NOT_ON_WINDOWS.search(stem) or normalise(stem) in map(normalise, builtin_names()):
            owner = "Windows" if NOT_ON_WINDOWS.search(stem) else "a built-in game"
            raise ConfigError(f"The name {stem} is taken by {owner}. Choose another.")
        if _is_taken(stem, folder, own):
            raise ConfigError(f"There is already a file {stem}.yaml. Choose another name.")
        return folder / f"{stem}.yaml"


def stamp_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except FileNotFoundError:
        return "gone"


def _text(path: Path) -> str:
    return file_text(path).replace("\r\n", "\n")


def _stem(name: str) -> str:
    return re.sub(r"[^\w-]+", "-", _folded(name))[:_LONGEST_STEM].strip("-")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _is_taken(stem: str, folder: Path, own: Path | None = None) -> bool:
    """In any case, since the folder may be passed to a system on which that is all one."""
    taken = {_folded(entry.name) for entry in folder.glob("*") if entry != own}
    return any(_folded(stem + suffix) in taken for suffix in SUFFIXES)
