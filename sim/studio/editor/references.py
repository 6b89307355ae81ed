"""The names by which a config refers to others, kept pointing at the same variants while files move."""

import os
from pathlib import Path

from sim.config import ConfigError
from sim.config.reading.files import Source, lasting_name
from sim.history.dependencies import NAMING_KEYS, Dependency
from sim.history.folder_index import FolderIndex
from sim.studio.editor.draft import Draft

References = dict[str, str]  # by each name as it is typed, the id of the variant that it means


def as_seen_from(folder: Path, other: Source) -> str:
    """What a file in that folder writes to name the other."""
    return lasting_name(other.builtin) if other.builtin else Path(os.path.relpath(other.path, folder)).as_posix()


def id_meant(dependency: Dependency, index: FolderIndex) -> str | None:
    if dependency.is_builtin or dependency.ref is None:
        return dependency.ref
    return index.identities.id_of(dependency.ref)


def references(draft: Draft, index: FolderIndex) -> References:
    named = index.dependencies.named_in(draft.text, draft.source.path)
    return {each.typed: found for each in named if (found := id_meant(each, index))}


def following(draft: Draft, meant: References, index: FolderIndex) -> Draft:
    """With a new name for each of those variants that is no longer found by the old one, if it is still there."""
    named, path = index.dependencies.named_in(draft.text, draft.source.path), draft.source.path
    moved = {
        each.typed: as_seen_from(path.parent, index.source(ref))
        for each in named
        if each.typed in meant and meant[each.typed] != id_meant(each, index)
        if (ref := index.ref_with(meant[each.typed]))
    }
    for key in NAMING_KEYS:
        typed = [each.typed for each in named if each.key == key]
        if moved.keys() & typed:
            if not draft.has((key,)):
                raise ConfigError(
                    f"{index.relative(path)} names {next(iter(moved))}, but has a slip in its YAML, "
                    "so it cannot be given the new name. Mend that first."
                )
            names = [moved.get(each, each) for each in typed]
            draft = draft.with_value((key,), names[0] if key == "extends" else names)
    return draft
