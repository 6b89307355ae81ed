"""Following `extends` and `modules` from one config's file to all that it rests on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sim.config.assembly import defaults
from sim.config.errors import ConfigError, Invalid, Problems
from sim.config.layer import NOWHERE, Layer
from sim.config.limits import MAX_DEPTH
from sim.config.modules import MODULES, Module, lay_over, module_between
from sim.config.reading import files
from sim.config.reading.files import Source
from sim.config.reading.interpreting import read_tree
from sim.run_file import is_run

EXTENDS = ("extends",)


class Link(NamedTuple):
    """One file of a chain."""

    source: Source
    layer: Layer  # what it says itself
    modules: Sequence[Module] = ()


def chain_of(source: Source, problems: Problems) -> list[Link]:
    """The file and all that it extends, down to `base`; empty if a link is broken."""
    return _Follower(problems).chain(source, ())


def stacked(chain: Sequence[Link], problems: Problems | None = None) -> Layer:
    """All that a chain of files says, checked value by value but not yet as a whole."""
    layer = defaults()
    for source, own, modules in reversed(chain):
        layer.values.update({("name",): source.stem, ("description",): "", MODULES: ()})  # none is inherited
        lay_over(layer, modules, own, Problems() if problems is None else problems)
    return layer


def read_module(source: Source) -> Module:
    """It need not be a whole game by itself. Raises ConfigError."""
    problems = Problems()
    try:
        module = _Follower(problems).module(source, ())
    except Invalid as invalid:
        raise ConfigError.of(invalid.at(NOWHERE)) from None
    problems.raise_any()
    assert module
    return module


def module_named(name: str) -> Module:
    """From the working folder."""
    try:
        return read_module(files.locate(name, Path()))
    except Invalid as invalid:
        raise ConfigError.of(invalid.at(NOWHERE)) from None


def named_modules(changes: Layer, within: Path | None, problems: Problems) -> list[Module]:
    """Those of a flag or a Python value. Their paths start from the working folder, or from `within`."""
    return list(_Follower(problems).modules(changes, within or Path(), within, (), ()))


class _Follower:
    """`trail` is always the files that led here, by either key."""

    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self._modules: dict[Path, Module | None] = {}  # so that none is read again for each way that leads to it

    def chain(self, source: Source, trail: Sequence[Source]) -> list[Link]:
        chain: list[Link] = []
        while True:
            try:
                layer = read_tree(files.read(source), self._problems)
            except ConfigError as error:
                self._problems.add(*error.problems)
                return []
            trail, children = [*trail, source], [*(link.source.path for link in chain), source.path]
            folder = source.path.parent
            chain.append(Link(source, layer, list(self.modules(layer, folder, source.within, children, trail))))
            if source.builtin == "base":
                return chain
            if not layer.is_valid(EXTENDS):
                return []
            if EXTENDS not in layer.values:
                source = files.builtin_source("base")
                continue
            try:
                source = files.locate(layer.values[EXTENDS], folder, children, source.within)
                _check_link(source, trail, has_module=len(trail) > len(chain))
            except Invalid as invalid:
                self._problems.add(invalid.at(layer.origins[EXTENDS], "extends"))
                return []

    def modules(
        self, layer: Layer, folder: Path, within: Path | None, children: Sequence[Path], trail: Sequence[Source]
    ) -> Iterator[Module]:
        for name in layer.values.get(MODULES) or ():
            module = None
            try:
                source = files.locate(name, folder, children, within)
                _check_link(source, trail, has_module=True)
                module = self.module(source, trail)
            except Invalid as invalid:
                self._problems.add(invalid.at(layer.origins[MODULES], "modules"))
            if module:
                yield module
            else:
                layer.broken.add(MODULES)

    def module(self, source: Source, trail: Sequence[Source]) -> Module | None:
        """None if it has a broken link, which is then among the problems."""
        if source.builtin == "base":
            raise Invalid("base has no parent, so it brings no changes as a module.", "Leave it out.")
        place = source.path.parent.resolve() / source.path.name
        if place not in self._modules:
            chain = self.chain(source, trail)
            self._modules[place] = self._of_chain(chain) if chain else None
        return self._modules[place]

    def _of_chain(self, chain: Sequence[Link]) -> Module:
        whole = stacked(chain, self._problems)
        module = module_between(whole.values["name",], stacked(chain[1:]), whole, chain[0].layer)
        module.changes.remarks += [link.source.remark for link in chain if link.source.remark]
        return replace(module, files=files_of(chain))


def files_of(chain: Sequence[Link]) -> list[Path]:
    """All that it was read from."""
    of_modules = (path for link in chain for module in link.modules for path in module.files)
    return list(dict.fromkeys([*(link.source.path for link in chain), *of_modules]))


def _check_link(source: Source, trail: Sequence[Source], has_module: bool) -> None:
    if not (source.path.is_file() or is_run(source.path)):
        raise Invalid(f"'{source.path}' is not an ordinary file.", "Name a .yaml file.")
    if not source.builtin and any(source.path.resolve() == each.path.resolve() for each in trail):
        cycle = " -> ".join(each.label for each in [*trail, source])
        if has_module:
            mend = "A module cannot rest on a config that names it. Let a new config extend one and name the other."
            raise Invalid(f"the files need each other in a cycle: {cycle}.", mend)
        raise Invalid(f"the files extend each other in a cycle: {cycle}.", "Let one of them extend a built-in.")
    if len(trail) > MAX_DEPTH:
        keys = "extends and modules" if has_module else "extends"
        raise Invalid(f"the chain of {keys} is past the limit of {MAX_DEPTH} levels.", "Merge some of the files.")
