"""What saving a draft would do to the variants that rest on it."""

from typing import NamedTuple

from sim.config import Config, ConfigError, rules_dict
from sim.config.reading.files import as_if_saved
from sim.history.folder_index import FolderIndex
from sim.studio.editor.draft import Draft


class Dependent(NamedTuple):
    ref: str
    name: str
    is_changed: bool = False
    mistake: str = ""  # that it would get


def dependents(draft: Draft, index: FolderIndex) -> list[Dependent]:
    """One that has mistakes already is named, but never holds up its parent: that may be where the mend is."""
    if draft.source.builtin:
        return []
    own = index.dependencies.canonical(draft.source.path)
    written = index.dependencies.canonical(draft.source.path.resolve())  # another file, if the draft's is a link
    return [_dependent(ref, draft, index) for ref in (written, *index.dependencies.dependents(written)) if ref != own]


def _dependent(ref: str, draft: Draft, index: FolderIndex) -> Dependent:
    before = _outcome(ref, index)
    name = before.name if isinstance(before, Config) else ref
    if draft.problems:
        return Dependent(ref, name)
    with as_if_saved(draft.source.path, draft.text):
        after = _outcome(ref, index)
    if isinstance(before, ConfigError):
        return Dependent(ref, name, is_changed=isinstance(after, Config))
    if isinstance(after, ConfigError):
        first = after.problems[0] if after.problems else None
        return Dependent(ref, name, True, index.shortened(f"{first.key}: {first.cause}" if first else str(after)))
    return Dependent(ref, name, rules_dict(before) != rules_dict(after))


def _outcome(ref: str, index: FolderIndex) -> Config | ConfigError:
    try:
        return index.load(ref)
    except ConfigError as error:
        return error
