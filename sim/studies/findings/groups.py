"""A stored run's variants, by the bots that played them, and how they differ."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from sim.analysis.comparison import Apart, compare_all
from sim.analysis.fairness import Fairness, fairness
from sim.analysis.stats.estimate import Estimate
from sim.engine.compiled.streams import MAIN_STAGE
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Series
from sim.studies.findings.measured import figures_apart

COMPARISON_FILE = "comparison.csv"


class Difference(NamedTuple):
    """One metric of a variant against a baseline: a row of comparison.csv."""

    metric: str
    before: float
    after: float
    change: Estimate
    verdict: str
    games_needed: int | None
    obstacle: str = ""  # why more games would not settle it: "repeats" or "members"

    @property
    def is_change(self) -> bool:
        return self.verdict in ("higher", "lower")


Differences = dict[str, Difference]  # by metric


@dataclass(frozen=True)
class Group:
    """One pair of bots' series, by the variants' plain names. The first is the baseline."""

    run: Run
    series: dict[str, Series]
    asked: tuple[str, ...] = ()  # metrics that were singled out before any game was played

    @property
    def baseline(self) -> Series:
        return next(iter(self.series.values()))

    @property
    def others(self) -> list[Series]:
        return list(self.series.values())[1:]

    def only(self, *names: str) -> "Group":
        """The first of `names` becomes the baseline."""
        return Group(self.run, {name: self.series[name] for name in names}, self.asked)

    def load(self, name: str) -> pd.DataFrame:
        return self.run.games(self.series[name])

    def fairness(self, name: str) -> Fairness:
        return fairness(self.load(name), self.run.manifest.tolerance)

    @cached_property
    def apart(self) -> Apart:
        """By the series' name."""
        return {series.name: figures_apart(self.run, series) for series in self.series.values()}

    @cached_property
    def comparison(self) -> pd.DataFrame:
        others = map(self.run.games, self.others)
        return compare_all(self.run.games(self.baseline), others, self.run.manifest.tolerance, self.apart, self.asked)

    def differences(self) -> dict[str, Differences]:
        """Of each variant but the baseline."""
        names = {series.name: name for name, series in self.series.items()}
        found: dict[str, Differences] = {}
        for row in self.comparison.to_dict("records") if self.others else ():
            change = Estimate(row["difference"], row["low"], row["high"], row["n"])
            difference = Difference(
                row["metric"],
                row["baseline_value"],
                row["value"],
                change,
                row["verdict"],
                row["games_needed"],
                row["obstacle"],
            )
            found.setdefault(names[row["variant"]], {})[difference.metric] = difference
        return found


def groups(run: Run, stage: str = MAIN_STAGE) -> list[Group]:
    """The lead pair's group, then those of the panel's other bots."""
    by_bots: dict[tuple[str, str], dict[str, Series]] = {}
    for series in run.manifest.stage(stage):
        by_bots.setdefault(series.bots, {})[series.config.name] = series
    return [Group(run, series) for series in by_bots.values()]
