"""An action on a folder's files, which is taken back whole if it fails or changes the rules of another variant."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from sim.config import ConfigError, rules_dict
from sim.disk import patiently, write_bytes, write_text
from sim.history.folder_index import FolderIndex
from sim.history.past_runs import record_owners
from sim.studio.editor.references import id_meant


class Transaction:
    def __init__(self, before: FolderIndex, undoing: ExitStack) -> None:
        self.before, self.identities, self._undoing = before, before.identities, undoing

    def now(self) -> FolderIndex:
        index = FolderIndex(self.before.folder)
        index.identities = self.identities
        return index

    def write(self, path: Path, text: str) -> None:
        if path.exists():
            old = path.read_bytes()
            write_over(path, text)
            self._undoing.callback(write_bytes, path, old)
        else:
            write_text(path, text, new=True)
            self._undoing.callback(path.unlink)

    def move(self, old: Path, new: Path) -> None:
        new.parent.mkdir(parents=True, exist_ok=True)
        patiently(partial(old.rename, new))
        self._undoing.callback(patiently, partial(new.rename, old))


@contextmanager
def transaction(index: FolderIndex, *, may_mend: bool = False) -> Iterator[Transaction]:
    """With `may_mend`, a name that led nowhere may come to mean a config.

    It is tried for real, since only the loader knows what a name means among all the files and links.
    """
    record_owners(index)
    named, rules = _named(index), _rules(index)
    with ExitStack() as undoing:
        yield (change := Transaction(index, undoing))
        after = change.now()
        for variant, now in _named(after).items():
            for (typed, old), (_, new) in zip(named.get(variant, ()), now, strict=False):
                if old != new and not (may_mend and old is None):
                    raise ConfigError(
                        f"{after.ref_with(variant)} names {typed}, which would then mean another game. "
                        "Choose another name, or change that variant first."
                    )
        for variant, now_rules in _rules(after).items():
            if rules.get(variant) not in (None, now_rules):
                raise ConfigError(f"That would change the rules of {after.ref_with(variant)}, so it is not done.")
        change.identities.save()
        undoing.pop_all()


def write_over(path: Path, text: str) -> None:
    """A file from Windows keeps its line ends, and a link within the folder stays a link."""
    has_returns = path.exists() and b"\r\n" in path.read_bytes()
    write_text(path, text.replace("\n", "\r\n") if has_returns else text)


def _named(index: FolderIndex) -> dict[str, list[tuple[str, str | None]]]:
    return {
        index.identities.id_of(ref): [(each.typed, id_meant(each, index)) for each in needed]
        for ref, needed in index.dependencies.direct.items()
    }


def _rules(index: FolderIndex) -> dict[str, Any]:
    return {each.id: each.config and rules_dict(each.config) for each in index.variants if not each.is_builtin}
