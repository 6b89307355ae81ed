"""A sweep's average effects: of each setting, of one more of each token, and of two settings together.

A setting's levels are a user's values, of any type. They are told apart by their text and never left to pandas, which
would make NaN of null and 1.0 of 1.
"""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

import pandas as pd

from sim.analysis.average_effects import main_effects, token_effects
from sim.analysis.metrics import METRICS
from sim.analysis.stats.estimate import Estimate
from sim.config import value_of, value_text
from sim.studies.findings.groups import Group
from sim.studies.findings.measured import figures
from sim.studies.findings.panel import Conclusion
from sim.studies.findings.same_games import SameGames
from sim.studies.request.grid import TOKENS, Settings, point_name

_SETTINGS_FILE, _TOKENS_FILE = EFFECT_FILES = "effects.csv", "token_effects.csv"
_MOST_CROSSINGS = 3


class SettingEffects(NamedTuple):
    reference: str  # the level that the others are measured from, as KEY=VALUE
    levels: list[Conclusion]


@dataclass(frozen=True)
class Averages:
    settings: Mapping[str, SettingEffects]  # by key
    tokens: Sequence[Conclusion]  # of one more in place of another
    tables: Mapping[str, pd.DataFrame]

    @property
    def conclusions(self) -> list[Conclusion]:
        return [*(each for setting in self.settings.values() for each in setting.levels), *self.tokens]


class Crossing(NamedTuple):
    """One metric's plain mean for each pair of levels of two settings."""

    metric: str
    down: str
    across: str
    means: pd.DataFrame  # labelled by the levels' texts; NaN where nothing was played
    noise: float  # the widest half-interval of one variant


def averages(group: Group, same: SameGames) -> Averages:
    """Over the whole grid: a point that is the same game as another counts with that one's games."""

    def load(name: str) -> pd.DataFrame:
        return group.load(same.played_as(name))

    details, tolerance = group.run.manifest.details, group.run.manifest.tolerance
    points: dict[str, Settings] = details["points"]
    varied = [key for key in details["varied"] if len(_levels(points, key)) > 1]
    mixed = [key for key in next(iter(points.values())) if key not in details["varied"]]
    settings: dict[str, SettingEffects] = {}
    tokens: list[Conclusion] = []
    tables = {}
    if varied:
        present = {key: value_of(group.baseline.config, key) for key in varied}
        table = main_effects(_frame(points, varied + mixed), load, list(METRICS), present, tolerance, only=varied)
        tables[_SETTINGS_FILE] = table
        for key in varied:
            found = [_effect(point_name({key: row["level"]}), row) for row in _rows(table) if row["setting"] == key]
            reference = next(each.subject for each in found if each.verdict == "reference")
            settings[key] = SettingEffects(reference, [each for each in found if each.verdict != "reference"])
    if moving := [key.removeprefix(TOKENS) for key in mixed if len(_levels(points, key)) > 1]:
        counts = _frame(points, mixed).rename(columns=lambda key: key.removeprefix(TOKENS))
        labels = [point_name({key: point[key] for key in details["varied"]}) for point in points.values()]
        table = token_effects(counts, load, list(METRICS), labels, tolerance)
        tables[_TOKENS_FILE] = table = table[table["token"].isin(moving)]
        tokens = [_effect(f"one more {row['token']}", row) for row in _rows(table)]
    return Averages(settings, tokens, tables)


def crossings(group: Group, metric: str, same: SameGames) -> Iterator[Crossing]:
    points: dict[str, Settings] = group.run.manifest.details["points"]
    texts = {name: {key: value_text(value) for key, value in point.items()} for name, point in points.items()}
    first = next(iter(texts.values()))
    if all(sum(ours[key] != first[key] for key in first) <= 1 for ours in texts.values()):
        return  # as with --singly
    found = {name: figures(group.run, group.series[same.played_as(name)], [metric])[metric] for name in points}
    noise = max((each.half_width for each in found.values() if each.half_width > 0), default=0)
    keys = [key for key in first if len(_levels(points, key)) > 1]
    for down, across in itertools.islice(itertools.combinations(keys, 2), _MOST_CROSSINGS):
        cells: dict[tuple[str, str], list[float]] = {}
        for name, ours in texts.items():
            if found[name].n:
                cells.setdefault((ours[down], ours[across]), []).append(found[name].value)
        rows, columns = _levels(points, down), _levels(points, across)
        means = [[fmean(cells.get((row, column), [float("nan")])) for column in columns] for row in rows]
        yield Crossing(metric, down, across, pd.DataFrame(means, rows, columns), noise)


def _levels(points: Mapping[str, Settings], key: str) -> list[str]:
    """Numbers in order; anything else as it was given."""
    distinct = list(dict.fromkeys(value_text(point[key]) for point in points.values()))
    return sorted(distinct, key=int) if all(level.isdecimal() for level in distinct) else distinct


def _frame(points: Mapping[str, Settings], keys: list[str]) -> pd.DataFrame:
    return pd.DataFrame([[point[key] for key in keys] for point in points.values()], list(points), keys, dtype=object)


def _rows(table: pd.DataFrame) -> list[dict[str, Any]]:
    columns = {str(name): column.tolist() for name, column in table.items()}
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _effect(subject: str, row: Mapping[str, Any]) -> Conclusion:
    found = Estimate(row["effect"], row["effect_low"], row["effect_high"], row["pairs"])
    return Conclusion(subject, row["metric"], row["verdict"], found)
