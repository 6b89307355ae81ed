"""Stacking a config's layers, from `base` up to the flags, and checking the result."""

import os
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from pathlib import Path

from sim.config.assembly import assemble, defaults, flatten
from sim.config.bots import BUILTIN_BOTS
from sim.config.chain import EXTENDS, chain_of, named_modules, stacked
from sim.config.checks.consistency import check
from sim.config.checks.first_step import why_stuck
from sim.config.errors import ConfigError, Invalid, Problem, Problems, Where
from sim.config.layer import Layer
from sim.config.limits import DEFAULT_GAME
from sim.config.model import SEATS, Config
from sim.config.modules import MODULES, Module, lay_over, module_between
from sim.config.reading import files
from sim.config.reading.files import Source
from sim.config.reading.interpreting import read_overrides, read_sets, read_tree
from sim.config.spelling import normalise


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
            _apply(layer, each_change, problems, named_modules(each_change, None, problems))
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

    layer = stacked(chain, problems)
    for each_change in changes:
        _apply(layer, each_change, problems, named_modules(each_change, top.within, problems))
    builtin = next(link.source.builtin for link in chain if link.source.builtin)
    remarks = tuple(link.source.remark for link in chain if link.source.remark)
    return _finish(layer, problems, plugin_bots, builtin, remarks)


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
    layer, changes = flatten(config), read_overrides(overrides, problems)
    _apply(layer, changes, problems, named_modules(changes, None, problems))
    if name is not None:
        _apply(layer, read_overrides({"name": name}, problems), problems)
    return _finish(layer, problems, config.run.bots, config.builtin, config.remarks)


def with_modules(
    config: Config, modules: Sequence[Module], overrides: Mapping[str, object] | None = None, sets: Sequence[str] = ()
) -> Config:
    """A copy with these laid over it. `overrides` and `sets` go last, and settle what the modules disagree on."""
    problems = Problems()
    layer, own = flatten(config), read_overrides(overrides or {}, problems)
    own.overlay(later := read_sets(sets, problems))
    own.removed |= later.removed
    own.remarks.clear()  # they were made when the config was loaded with the same `sets`
    _apply(layer, own, problems, modules)
    return _finish(layer, problems, config.run.bots, config.builtin, config.remarks)


def as_module(config: Config, parent: Config) -> Module:
    return module_between(config.name, flatten(parent), flatten(config))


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
    if layer.values.get(MODULES):
        problems.add(Problem(Where(""), "modules", "a whole config names no others.", "Use `load` for that."))
    return _finish(layer, problems, [layer.values["run", "bots", seat] for seat in SEATS], "base", ())


def _apply(layer: Layer, changes: Layer, problems: Problems, modules: Sequence[Module] = ()) -> None:
    if EXTENDS in changes.origins:
        cause = "only a file can extend another config."
        problems.add(Problem(changes.origins[EXTENDS], "extends", cause, "Start from that config instead."))
    lay_over(layer, modules, changes, problems)


def _finish(
    layer: Layer, problems: Problems, other_bots: Collection[str], builtin: str, remarks: tuple[str, ...]
) -> Config:
    if not layer.is_valid(MODULES):  # whatever else seems wrong may be for want of that module
        problems.raise_any()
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
