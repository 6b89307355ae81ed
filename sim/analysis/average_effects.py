"""What each setting, or each kind of token, does on average over a sweep."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from sim.analysis.columns import Array, Columns
from sim.analysis.metrics import DEFAULT_TOLERANCE
from sim.analysis.significance import holm_by_family, tolerance_of, verdict
from sim.analysis.stats.contrasts import Contrasts, Term
from sim.analysis.stats.estimate import Estimate, without_interval


def as_level(value: Any) -> Any:
    """The value as a config holds it, also after a table has made a blank of null or 4.0 of 4."""
    if isinstance(value, np.generic):
        value = value.item()
    if value is pd.NA or (isinstance(value, float) and math.isnan(value)):
        return None
    return int(value) if isinstance(value, float) and value.is_integer() else value


def level_key(value: Any) -> Hashable:
    """Equal for equal values only: null, "null", 1, "1" and true all differ. Lists and mappings have one too."""
    if isinstance(value, Mapping):
        return "mapping", frozenset((level_key(key), level_key(each)) for key, each in value.items())
    if isinstance(value, list | tuple):
        return "list", *map(level_key, value)
    level = as_level(value)
    return type(level).__name__, level


Load = Callable[[str], pd.DataFrame]
Pairs = list[tuple[int, int]]  # positions of a variant with some change and of its match without

_EFFECT_COLUMNS = ["effect", "effect_low", "effect_high", "p_adjusted", "verdict", "pairs"]


def main_effects(
    settings: pd.DataFrame,
    load: Load,
    metrics: Sequence[str],
    reference: Mapping[str, Any] | None = None,
    tolerance: float = DEFAULT_TOLERANCE,
    only: Sequence[str] | None = None,
) -> pd.DataFrame:
    """A row for each setting (or `only` some), level and metric. A reference level has the verdict `reference`.

    An effect averages over the `pairs` of variants that differ in this setting alone. A value is the reference
    level's mean plus the effect: the plain mean in a full grid, and not skewed by the holes in any other.
    """
    contrasts = _load_all(settings.index, load, metrics)
    metrics = contrasts.metrics
    columns = [[as_level(level) for level in column.tolist()] for _, column in settings.items()]
    grid = [tuple(map(level_key, row)) for row in zip(*columns, strict=True)]
    positions_of: dict[Hashable, list[int]] = {}
    for position, combination in enumerate(grid):
        positions_of.setdefault(combination, []).append(position)
    rows, effects = [], []
    for column, setting in enumerate(settings.columns):
        if only is not None and setting not in only:
            continue
        levels = columns[column]
        members: dict[Hashable, list[int]] = {}
        for position, combination in enumerate(grid):
            members.setdefault(combination[column], []).append(position)
        base = grid[_reference_position(levels, setting, reference or {})][column] if grid else ""
        for level, positions in members.items():
            pairs = [
                (at, twin)
                for at in positions
                for twin in positions_of.get((*grid[at][:column], base, *grid[at][column + 1 :]), [])
                if level != base
            ]
            for metric in metrics:
                change = _mean_change(contrasts, metric, pairs)
                mean = _mean(contrasts, metric, members[base] if len(change.variants) else positions)
                value = _level_value(contrasts, mean, change)
                rows.append((setting, levels[positions[0]], metric, value.value, value.low, value.high))
                effects.append(None if level == base else change)
    table = pd.DataFrame(rows, columns=["setting", "level", "metric", "value", "low", "high"])
    table["level"] = pd.Series([row[1] for row in rows], dtype=object)  # 4 must not become 4.0 beside a null
    return table.join(_judged(contrasts, effects, tolerance))


def token_effects(
    counts: pd.DataFrame,
    load: Load,
    metrics: Sequence[str],
    groups: Mapping[str, Hashable] | pd.Series | Sequence[Hashable] | None = None,
    tolerance: float = DEFAULT_TOLERANCE,
) -> pd.DataFrame:
    """A row for each token and metric: the mean change over all `pairs` of mixes one swap apart, towards this token.

    `groups` has a label for each variant, by name or in the order of `counts`; pairs never cross groups.
    """
    labels = _group_labels(counts.index, groups)
    mixes = [tuple(row) for row in counts.to_numpy(dtype=np.int64).tolist()]
    if len({(label, sum(mix)) for label, mix in zip(labels, mixes, strict=True)}) > len(set(labels)):
        raise ValueError("Mixes that are compared must all have the same number of tokens.")
    contrasts = _load_all(counts.index, load, metrics)
    metrics = contrasts.metrics
    # Two mixes are one swap apart when taking a token from each leaves the same rest.
    by_rest: dict[Hashable, list[tuple[int, int]]] = {}
    for position, (label, mix) in enumerate(zip(labels, mixes, strict=True)):
        for kind in np.flatnonzero(mix).tolist():
            rest = (*mix[:kind], mix[kind] - 1, *mix[kind + 1 :])
            by_rest.setdefault((label, rest), []).append((kind, position))
    pairs: list[Pairs] = [[] for _ in counts.columns]
    for neighbours in by_rest.values():
        for kind, position in neighbours:
            pairs[kind] += [(position, other) for other_kind, other in neighbours if other_kind != kind]
    table = pd.DataFrame(
        [(token, metric) for token in counts.columns for metric in metrics], columns=["token", "metric"]
    )
    effects = [_mean_change(contrasts, metric, swaps) for swaps in pairs for metric in metrics]
    return table.join(_judged(contrasts, effects, tolerance))


def _load_all(names: Iterable[str], load: Load, metrics: Sequence[str]) -> Contrasts:
    names = list(names)
    contrasts = Contrasts(len(names), metrics)
    for position, name in enumerate(names):
        contrasts.add(position, Columns(load(name)))
    return contrasts


def _group_labels(
    names: Iterable[str], groups: Mapping[str, Hashable] | pd.Series | Sequence[Hashable] | None
) -> list[Hashable]:
    if groups is None:
        return [None for _ in names]
    labels = [groups[name] for name in names] if isinstance(groups, Mapping | pd.Series) else groups
    return [level_key(label) for label in labels]


def _reference_position(levels: list[Any], setting: str, reference: Mapping[str, Any]) -> int:
    if setting in reference:
        wanted = level_key(reference[setting])
        for position, level in enumerate(levels):
            if level_key(level) == wanted:
                return position
    return 0


def _mean(contrasts: Contrasts, metric: str, positions: list[int]) -> Term:
    variants: Array = np.array(positions)[contrasts.known(metric)[positions]]
    return Term(metric, variants, np.ones(len(variants)) / max(1, len(variants)))


def _mean_change(contrasts: Contrasts, metric: str, pairs: Pairs) -> Term:
    usable = np.array(pairs, dtype=np.intp).reshape(-1, 2)
    usable = usable[contrasts.known(metric)[usable].all(axis=1)]
    return Term(metric, usable.ravel(), np.tile([1.0, -1.0], len(usable)) / max(1, len(usable)))


def _level_value(contrasts: Contrasts, mean: Term, change: Term) -> Estimate:
    variants, weights = np.append(mean.variants, change.variants), np.append(mean.weights, change.weights)
    found, _ = contrasts.estimate(Term(mean.metric, variants, weights))
    bounds = contrasts.bounds(mean.metric, change.variants[::2] if len(change.variants) else variants)
    return replace(found, value=float(np.clip(found.value, *bounds))).clipped(*bounds)


def _effect(contrasts: Contrasts, change: Term) -> tuple[Estimate, float]:
    """With a blank p-value if the rules leave nothing to test."""
    found, p = contrasts.estimate(change)
    lowest, highest = contrasts.bounds(change.metric, change.variants[::2])
    lowest_without, highest_without = contrasts.bounds(change.metric, change.variants[1::2])
    found = found.clipped(lowest - highest_without, highest - lowest_without)
    return found, math.nan if found.low == found.high else p


def _judged(contrasts: Contrasts, effects: Sequence[Term | None], tolerance: float) -> pd.DataFrame:
    """The effect columns; None stands for a reference level."""
    tests = [(without_interval(0, 0), math.nan) if term is None else _effect(contrasts, term) for term in effects]
    adjusted = holm_by_family([p for _, p in tests], ["" if term is None else term.metric for term in effects])
    rows = []
    for term, (found, _), p in zip(effects, tests, adjusted.tolist(), strict=True):
        if term is None:
            rows.append((0.0, math.nan, math.nan, p, "reference", 0))
            continue
        p = 1.0 if found.low == found.high else p
        judgement = verdict(found, p, tolerance_of(term.metric, tolerance))
        rows.append((found.value, found.low, found.high, p, judgement, len(term.variants) // 2))
    return pd.DataFrame(rows, columns=_EFFECT_COLUMNS)
