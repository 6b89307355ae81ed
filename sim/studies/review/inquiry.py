"""What a question is made of: checks, each of which reads one figure from the games of some trials."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd

from sim.analysis.stats.estimate import Estimate
from sim.runner.match import NOTHING_HELD, Held
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Series
from sim.studies.review.norms import NORMS, Norm


@dataclass(frozen=True)
class Trial:
    """A match that a review plays. Checks that name equal trials share its games."""

    label: str
    bots: tuple[str, str]  # of the cast
    weight: int = field(compare=False)  # about its games in a usual review; of equal trials, the largest counts
    changes: Mapping[str, object] = field(default_factory=dict, compare=False)  # to the game's settings
    held: Held = NOTHING_HELD
    traced: bool = False

    def series_name(self, variant: str) -> str:
        return f"{variant} [{self.label}]" if self.label else variant


USUAL_PLAY = Trial("", ("club", "club"), 10_000, traced=True)
GLIMPSE = replace(USUAL_PLAY, weight=1_000)  # for what needs few of those games


class Sighting(NamedTuple):
    """A game to watch."""

    series: Series
    game: int


class Reading(NamedTuple):
    estimate: Estimate
    sighting: Sighting | None = None
    detail: Any = None  # whatever else the words for this kind of check need


class Bench:
    """One variant's games in one stage of a review."""

    def __init__(self, run: Run, variant: str, stage: str) -> None:
        self.run, self._variant, self._stage = run, variant, stage
        self._series = {series.name: series for series in run.manifest.stage(stage)}

    def has(self, *trials: Trial) -> bool:
        return all(trial.series_name(self._variant) in self._series for trial in trials)

    def series(self, trial: Trial) -> Series:
        return self._series[trial.series_name(self._variant)]

    def games(self, trial: Trial) -> pd.DataFrame:
        return self.run.games(self.series(trial))

    @cached_property
    def usual_events(self) -> pd.DataFrame:
        return self.run.events(self.series(USUAL_PLAY))

    def noted(self, topic: str, work_out: Callable[[], Any]) -> Any:
        """For JSON that is slow to work out: it is kept in run.json."""
        notes, key = self.run.manifest.details.setdefault(topic, {}), f"{self._stage} {self._variant}"
        if key not in notes:
            notes[key] = work_out()
        return notes[key]


@dataclass(frozen=True, eq=False)
class Check:
    kind: str  # of NORMS
    subject: str  # as in review.csv
    trials: tuple[Trial, ...]
    read: Callable[[Bench], Reading | None]  # None if the games show that it does not apply
    thing: str = ""  # the space, token, rule, bot or turn that it is about

    def norm(self, tolerance: float) -> Norm:
        norm = NORMS[self.kind]
        return norm._replace(low=0.5 - tolerance, high=0.5 + tolerance) if self.kind == "seat" else norm
