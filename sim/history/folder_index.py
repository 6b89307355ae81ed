"""Finding the configs and runs in a folder, without ever leaving it."""

import os
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from sim.config import Config, ConfigError, builtin_names, load_builtin
from sim.config.chain import chain_of
from sim.config.errors import Invalid, Problems, Where
from sim.config.loading import from_source
from sim.config.reading.files import SUFFIXES, Source, builtin_source, locate
from sim.disk import is_inside
from sim.history.dependencies import Dependencies
from sim.history.identities import Identities
from sim.report.grammar import capital
from sim.run_file import ANSWER_FILE, EARLIER_ANSWERS, RUN_FILE, is_run

_MOST_ENTRIES = 5_000  # of one folder, so that a start in the wrong place does not hang


class ListedVariant(NamedTuple):
    ref: str  # a built-in's name, or a path within the folder, with forward slashes
    id: str  # stays through a rename, and never passes to another variant
    config: Config | None
    parent: str | None  # the ref of what it extends
    mistakes: str = ""
    is_builtin: bool = False


class FolderIndex:
    """One look at a folder. Configs are sought in it and in its subfolders, and runs there and in reports/."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()

    def source(self, ref: str) -> Source:
        """Raises ConfigError, also for whatever is outside the folder."""
        if ref in builtin_names():
            return builtin_source(ref)
        try:
            return locate(ref, self.folder, within=self.folder)
        except Invalid as invalid:
            raise ConfigError(capital(str(invalid.at(Where(""))))) from None

    def load(self, ref: str, sets: Sequence[str] = ()) -> Config:
        return from_source(self.source(ref)._replace(within=self.folder), sets=sets)  # `sets` may name modules

    def ref_of(self, source: Source) -> str:
        return source.builtin or self.relative(source.path)

    def id_of(self, ref: str) -> str:
        return ref if ref in builtin_names() else self.identities.id_of(self.dependencies.canonical(self.folder / ref))

    def ref_with(self, variant_id: str) -> str | None:
        """Where that variant is now. None if it is deleted."""
        if variant_id in builtin_names():
            return variant_id
        return next((ref for ref in self.dependencies.refs if self.identities.id_of(ref) == variant_id), None)

    @cached_property
    def identities(self) -> Identities:
        return Identities(self.folder)

    @cached_property
    def dependencies(self) -> Dependencies:
        return Dependencies(self.folder)

    def relative(self, path: Path) -> str:
        return Path(os.path.relpath(path, self.folder)).as_posix()

    def files(self, suffixes: Sequence[str]) -> list[str]:
        """The files with these endings, other than those of runs."""
        folders = [self.folder, *(each for each in self._subfolders(self.folder) if not is_run(each))]
        found = (path for folder in folders for path in self._entries(folder) if path.suffix.lower() in suffixes)
        return [self.relative(path) for path in found if self._is_own_file(path)]

    @cached_property
    def variants(self) -> list[ListedVariant]:
        """The folder's own, then the built-ins."""
        builtins = {builtin_source(name).path.resolve() for name in builtin_names()}
        own = [ref for ref in self.files(SUFFIXES) if self.folder / ref not in builtins]
        return [self._listed(ref) for ref in (*own, *builtin_names())]

    @cached_property
    def run_folders(self) -> list[Path]:
        near = list(self._subfolders(self.folder))
        below = [each for folder in near if not is_run(folder) for each in self._subfolders(folder)]
        return [folder for folder in (*near, *below) if self._is_own_file(folder / RUN_FILE)]

    def earlier_answers(self, run: Path) -> list[Path]:
        """Those of a run's folder, each in a folder of its own."""
        kept = self._subfolders(run / EARLIER_ANSWERS) if is_inside(run / EARLIER_ANSWERS, self.folder) else ()
        return [folder for folder in kept if self._is_own_file(folder / ANSWER_FILE)]

    def _listed(self, ref: str) -> ListedVariant:
        parent = None
        try:
            source = self.source(ref)
            chain = chain_of(source, Problems())
            parent = self.ref_of(chain[1].source) if chain[1:] else None
            config = load_builtin(ref) if source.builtin else from_source(source)
        except ConfigError as error:
            return ListedVariant(ref, self.id_of(ref), None, parent, self.shortened(str(error)))
        return ListedVariant(ref, self.id_of(ref), config, parent, is_builtin=bool(source.builtin))

    def shortened(self, message: str) -> str:
        """With the paths in it as seen from the folder."""
        return message.replace(os.path.join(self.folder, ""), "")  # noqa: PTH118

    def _is_own_file(self, path: Path) -> bool:
        return is_inside(path, self.folder) and os.path.isfile(path)  # noqa: PTH113 (unlike Path's, it never raises)

    def _subfolders(self, folder: Path) -> Iterator[Path]:
        folders = (path for path in self._entries(folder) if os.path.isdir(path))  # noqa: PTH112
        return (path for path in folders if is_inside(path, self.folder))

    def _entries(self, folder: Path) -> list[Path]:
        try:
            with os.scandir(folder) as entries:
                names = [entry.name for entry in islice(entries, _MOST_ENTRIES) if not entry.name.startswith(".")]
        except OSError:
            return []
        return [folder / name for name in sorted(names, key=str.casefold)]
