"""Stacking a config's layers, from `base` up to the flags, and checking the result."""

import os
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from pathlib import Path

from sim.config.assembly import assemble, defaults, flatten
from sim.config.bots import BUILTIN_BOTS
from sim.config.checks.consistency import check
from sim.config.checks.first_step import why_stuck
from sim.config.errors import ConfigError, Invalid, Problem, Problems, Where
from sim.config.layer import Layer
from sim.config.limits import DEFAULT_GAME, MAX_DEPTH
from sim.config.model import SEATS, Config
from sim.config.reading import files
from sim.config.reading.files import Source
from sim.config.reading.interpreting import read_overrides, read_sets, read_tree
from sim.config.spelling import normalise
from sim.run_file import is_run

_EXTENDS = ("extends",)


def load(
    source: Config | str | os.PathLike[str] = DEFAULT_GAME,
    overrides: Mapping[str, object] | None = None,
    *,
    sets: Sequence[str] = (),
    plugin_bots: Collection[str] = (),
) -> Config:
    """Start from a built-in config, a file or a Config, then apply `overrides`, then the `KEY=VALUE` texts of `sets`.

    `plugin_bots` are further names that `run.bots` may use. Raises ConfigError.
    """
    if isinstance(source, Config):
        problems = Problems()
        layer = flatten(source)
        for each_change in (read_overrides(overrides or {}, problems), read_sets(sets, problems)):
            _apply(layer, each_change, problems)
        return _finish(layer, problems, [*source.run.bots, *plugin_bots], source.builtin, source.remarks)
    try:
        top = files.locate(source, Path())
    except Invalid as invalid:
        raise ConfigError.of(invalid.at(Where(""))) from None
    return from_source(top, overrides, sets, plugin_bots)


def from_source(
    top: Source,
    overrides: Mapping[str, object] | None = None,
    sets: Sequence[str] = (),
    plugin_bots: Collection[str] = (),
) -> Config:
    problems = Problems()
    chain = chain_of(top, problems)
    changes = [read_overrides(overrides or {}, problems), read_sets(sets, problems)]
    if not chain:
        problems.raise_any()

    layer = stacked(chain)
    for each_change in changes:
        _apply(layer, each_change, problems)
    builtin = next(each.builtin for each, _ in chain if each.builtin)
    remarks = tuple(each.remark for each, _ in chain if each.remark)
    return _finish(layer, problems, plugin_bots, builtin, remarks)


def stacked(chain: Sequence[tuple[Source, Layer]]) -> Layer:
    """All that a chain of files says, checked value by value but not yet as a whole."""
    layer = defaults()
    for each, file_layer in reversed(chain):
        layer.values.update({("name",): each.stem, ("description",): ""})  # neither is inherited
        layer.overlay(file_layer)
    return layer


@cache
def load_builtin(name: str) -> Config:
    """The built-in of this name, whatever files lie about."""
    return from_source(files.builtin_source(name))


def as_config(given: Config | str | os.PathLike[str], plugin_bots: Collection[str] = ()) -> Config:
    """For the public functions, where a path or a built-in's name will do for a config."""
    return given if isinstance(given, Config) else load(given, plugin_bots=plugin_bots)


def change(config: Config, overrides: Mapping[str, object], *, name: str | None = None) -> Config:
    """A changed copy, checked as a file would be."""
    problems = Problems()
    layer = flatten(config)
    _apply(layer, read_overrides(overrides, problems), problems)
    if name is not None:
        _apply(layer, read_overrides({"name": name}, problems), problems)
    return _finish(layer, problems, config.run.bots, config.builtin, config.remarks)


def with_deal(config: Config, layout: str) -> Config:
    """The config with its board fixed to one deal, written as in games.csv."""
    as_dealt = {"spare": [], "shuffle": False, "rotate": False, "pinned": [], "turns": None, "mirror": False}
    return change(config, {"board": {"layout": layout, **as_dealt}})


def from_dict(data: Mapping[str, object]) -> Config:
    """The inverse of `to_dict`. Any bot may be seated, since a stored run's plugins may be gone."""
    problems = Problems()
    layer = defaults()
    layer.overlay(read_tree(files.read(files.builtin_source("base")), problems))
    layer.values["description",] = ""
    _apply(layer, read_overrides(data, problems), problems)
    return _finish(layer, problems, [layer.values["run", "bots", seat] for seat in SEATS], "base", ())


def chain_of(source: Source, problems: Problems) -> list[tuple[Source, Layer]]:
    """The file and all that it extends, down to `base`; empty if a link is broken."""
    chain: list[tuple[Source, Layer]] = []
    while True:
        try:
            layer = read_tree(files.read(source), problems)
        except ConfigError as error:
            problems.add(*error.problems)
            return []
        chain.append((source, layer))
        if source.builtin == "base":
            return chain
        if not layer.is_valid(_EXTENDS):
            return []
        try:
            source = _parent(layer, [each for each, _ in chain])
        except Invalid as invalid:
            problems.add(invalid.at(layer.origins[_EXTENDS], "extends"))
            return []


def _parent(layer: Layer, descendants: list[Source]) -> Source:
    if _EXTENDS not in layer.values:
        return files.builtin_source("base")
    child, children = descendants[-1], [each.path for each in descendants]
    parent = files.locate(layer.values[_EXTENDS], child.path.parent, children, child.within)
    if not (parent.path.is_file() or is_run(parent.path)):
        raise Invalid(f"'{parent.path}' is not an ordinary file.", "Name a .yaml file.")
    if not parent.builtin and any(parent.path.resolve() == each.path.resolve() for each in descendants):
        cycle = " -> ".join(each.label for each in [*descendants, parent])
        raise Invalid(f"the files extend each other in a cycle: {cycle}.", "Let one of them extend a built-in.")
    if len(descendants) > MAX_DEPTH:
        raise Invalid(f"the chain of extends is past the limit of {MAX_DEPTH} levels.", "Merge some of the files.")
    return parent


def _apply(layer: Layer, changes: Layer, problems: Problems) -> None:
    if _EXTENDS in changes.origins:
        cause = "only a file can extend another config."
        problems.add(Problem(changes.origins[_EXTENDS], "extends", cause, "Start from that config instead."))
    layer.overlay(changes)


def _finish(
    layer: Layer, problems: Problems, other_bots: Collection[str], builtin: str, remarks: tuple[str, ...]
) -> Config:
    bots = {normalise(name): name for name in (*other_bots, *layer.names("bots").values(), *BUILTIN_BOTS)}
    for seat in SEATS:
        typed = layer.values["run", "bots", seat]
        layer.values["run", "bots", seat] = bots.get(normalise(typed), typed)
    for problem in check(layer, bots.values()):
        problems.add(problem)
    problems.raise_any()
    config = assemble(layer, builtin=builtin, remarks=(*remarks, *layer.remarks))
    # A game that invents nothing gets a note instead, as it has always been accepted.
    if (stuck := why_stuck(config, 0)) and why_stuck(config, 1) and config.is_invented:
        raise ConfigError.of(layer.blame(stuck.keys, f"no step is possible: {stuck.cause}.", stuck.mend))
    return config
