"""A sweep's average effects: of each setting, and of one more of each token."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from sim.analysis.average_effects import main_effects, token_effects
from sim.analysis.metrics import FAIR_SCORE, HEADLINE, METRICS
from sim.analysis.stats.estimate import Estimate
from sim.analysis.summary import estimate
from sim.config import value_of
from sim.report.blocks import changes_plot
from sim.report.document import Block, Grid, Point, Section, Table
from sim.report.verdicts import label
from sim.report.words import figure, listed, setting
from sim.studies.grid import TOKENS, point_name
from sim.studies.lineup import Group
from sim.studies.panel import Conclusion

_SETTINGS_FILE, _TOKENS_FILE = EFFECT_FILES = "effects.csv", "token_effects.csv"
_MOST_IN_TERMINAL = 12
_MOST_HEAT_MAPS = 3


class Effects:
    """The files get every metric; sentences and plots keep to `shown`."""

    def __init__(self, group: Group, shown: Sequence[str]) -> None:
        self._group, self._shown, self._tolerance = group, shown, group.run.manifest.tolerance
        self._bots = group.baseline.bots
        details = group.run.manifest.details
        self._points = pd.DataFrame.from_dict(details["points"], orient="index", dtype=object)
        self._varied = [key for key in details["varied"] if self._points[key].astype(str).nunique() > 1]
        mixed = [key for key in self._points.columns if key not in details["varied"]]
        self._settings = self._tokens = pd.DataFrame()
        if self._varied:
            self._settings = self._setting_effects(mixed)
        if mixed and len(self._points[mixed].drop_duplicates()) > 1:
            counts = self._points[mixed].rename(columns=lambda key: key.removeprefix(TOKENS))
            labels = [str(row) for row in self._points[details["varied"]].to_numpy().tolist()]
            found = token_effects(counts, group.load, list(METRICS), labels, self._tolerance)
            self._tokens = found[found["token"].map(counts.nunique()) > 1]

    def _setting_effects(self, mixed: list[str]) -> pd.DataFrame:
        present = {key: value_of(self._group.baseline.config, key) for key in self._varied}
        grid = self._points[self._varied + mixed]
        return main_effects(grid, self._group.load, list(METRICS), present, self._tolerance, only=self._varied)

    def tables(self) -> dict[str, pd.DataFrame]:
        tables = {_SETTINGS_FILE: self._settings, _TOKENS_FILE: self._tokens}
        return {name: table for name, table in tables.items() if len(table)}

    def conclusions(self) -> Iterator[Conclusion]:
        for table in (self._settings, self._tokens):
            for row in table.to_records():
                if row.metric in self._shown and row.verdict != "reference":
                    subject = (
                        point_name({row.setting: row.level}) if table is self._settings else f"one more {row.token}"
                    )
                    yield Conclusion(subject, row.metric, row.verdict, _effect(row))

    def brief(self) -> list[str | Table]:
        by_subject: dict[str, dict[str, str]] = {}
        for each in self.conclusions():
            change = figure(each.metric, each.estimate.value, is_change=True)
            by_subject.setdefault(each.subject, {})[each.metric] = f"{change} {each.verdict}"
        if not by_subject:
            return []
        rows = [(subject, *(cells[metric] for metric in self._shown)) for subject, cells in by_subject.items()]
        table = Table(
            ("Average effect", *(label(metric, self._bots, opening=True) for metric in self._shown)),
            rows[:_MOST_IN_TERMINAL],
        )
        notes = ["Rates change in percentage points."]
        if len(self._settings):
            notes.append(f"Effects are against {listed(self._references())}.")
        if len(self._tokens):
            notes.append("A token comes in place of another; one fewer does the opposite.")
        if len(rows) > _MOST_IN_TERMINAL:
            notes.append(f"The report has {len(rows) - _MOST_IN_TERMINAL} more.")
        return [table, " ".join(notes)]

    def sections(self) -> list[Section]:
        sections = []
        for key, reference in zip(self._varied, self._references(), strict=True):
            rows = self._settings[(self._settings["setting"] == key) & (self._settings["verdict"] != "reference")]
            told = f"The change from {reference}, averaged over the other settings of the sweep."
            names = [point_name({key: level}) for level in rows["level"]]
            sections.append(Section(f"What {key} does", [told, *self._plots(rows.assign(name=names))]))
        if len(self._tokens):
            told = (
                "The change when one token of this kind takes the place of one of another, averaged over all such "
                "pairs of mixes. One fewer does the same the other way."
            )
            plots = self._plots(self._tokens.assign(name=self._tokens["token"]))
            sections.append(Section("What one more of each token does", [told, *plots]))
        if heat_maps := list(self._heat_maps()):
            luck = figure(self._shown[0], heat_maps[0].noise, is_change=True).lstrip("+")
            told = (
                f"Each cell is the plain mean of the variants in it. Luck alone moves a variant's figure by as much as "
                f"{luck}{' points' * METRICS[self._shown[0]].is_rate}, and one in twenty by more, so look for "
                "patterns, not at single cells."
            )
            sections.append(Section("Two settings together", [told, *heat_maps]))
        return sections

    def _references(self) -> list[str]:
        if not self._varied:
            return []
        rows = self._settings[self._settings["verdict"] == "reference"].drop_duplicates("setting")
        return [point_name({row.setting: row.level}) for row in rows.to_records()]

    def _plots(self, rows: pd.DataFrame) -> Iterator[Block]:
        for metric in self._shown:
            points = [
                Point(row["name"], _effect(row), row.verdict) for row in rows[rows["metric"] == metric].to_records()
            ]
            yield changes_plot(metric, self._bots, points, self._tolerance)

    def _heat_maps(self) -> Iterator[Grid]:
        metric, points = self._shown[0], self._points.map(setting)
        keys = [key for key in points.columns if points[key].nunique() > 1]
        is_combined = (points != points.iloc[0]).sum(axis="columns").max() > 1  # not so with --singly
        if not is_combined:
            return
        found = {name: estimate(self._group.load(name), metric) for name in points.index}
        values = pd.Series({name: each.value for name, each in found.items()})
        noise = max((each.half_width for each in found.values() if each.half_width > 0), default=0)
        for down, across in itertools.islice(itertools.combinations(keys, 2), _MOST_HEAT_MAPS):
            cells = values.groupby([points[down], points[across]]).mean().unstack()
            cells = cells.reindex(index=_in_order(points[down]), columns=_in_order(points[across]))
            centre = FAIR_SCORE if metric == HEADLINE else None
            yield Grid(
                f"{label(metric, self._bots, opening=True)} by {down} and {across}",
                metric,
                down,
                across,
                cells,
                centre,
                noise,
            )


def _in_order(levels: pd.Series) -> list[str]:
    distinct = levels.unique().tolist()
    return sorted(distinct, key=int) if all(level.isdigit() for level in distinct) else distinct


def _effect(row: Any) -> Estimate:
    return Estimate(row.effect, row.effect_low, row.effect_high, row.pairs)
