"""Ways to read a figure that several questions share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from sim.analysis.columns import Array, Columns
from sim.analysis.metrics import HEADLINE, METRICS
from sim.analysis.stats.estimate import Estimate
from sim.analysis.stats.sample import sample_from
from sim.analysis.summary import estimate, estimate_sample
from sim.runner.match import NOTHING_HELD, Held
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Series
from sim.studies.review.thresholds import NORMS, Threshold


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

    def norm(self, tolerance: float) -> Threshold:
        norm = NORMS[self.kind]
        return norm._replace(low=0.5 - tolerance, high=0.5 + tolerance) if self.kind == "seat" else norm


Picker = Callable[[pd.DataFrame], Array]


def figure_of(games: Columns, kind: str, values: Array, per: Array | None = None) -> Estimate:
    """A "rate", "score" or "mean" of a value for each game, with an interval that covers members and repeats."""
    like = METRICS[{"rate": "first_win_rate", "score": HEADLINE, "mean": "turns"}[kind]]
    return estimate_sample(sample_from(games, replace(like, ceiling=None), values, per))


def typical(bench: Bench, trial: Trial, telling: Array | None = None) -> Sighting:
    """Of the games that show the point, the one of median length. `telling` may cover just the first games."""
    turns = bench.games(trial)["turns"].to_numpy()
    numbers = np.flatnonzero(telling) if telling is not None and telling.any() else np.arange(len(turns))
    return Sighting(bench.series(trial), int(numbers[np.argsort(turns[numbers], kind="stable")[len(numbers) // 2]]))


def metric_check(kind: str, subject: str, metric: str, pick: Picker | None = None, trial: Trial = USUAL_PLAY) -> Check:
    def read(bench: Bench) -> Reading | None:
        games = bench.games(trial)
        found = estimate(games, metric)
        return Reading(found, typical(bench, trial, pick(games) if pick else None)) if found.n else None

    return Check(kind, subject, (trial,), read)


class Duel:
    """A bot against another, on the same deals from both seats."""

    def __init__(
        self, bot: str, weight: int, rival: str = "club", changes: Mapping[str, object] | None = None, note: str = ""
    ) -> None:
        trial = partial(Trial, weight=weight // 2, changes=changes or {})
        self.trials = tuple(trial(f"{a} v {b}{note}", (a, b)) for a, b in ((bot, rival), (rival, bot)))

    def games(self, bench: Bench) -> pd.DataFrame:
        """With the bot's `points`, its `lead` in captures at the end, and whether it `struck_first`."""
        sides = []
        for trial, seat, sign in zip(self.trials, ("first", "second"), (1, -1), strict=True):
            games = bench.games(trial)
            lead = games["first_captures"].astype(int) - games["second_captures"].astype(int)
            points = (games["winner"] == seat) + (games["winner"] == "draw") / 2
            sides.append(games.assign(points=points, lead=sign * lead, struck_first=games["first_to_capture"] == seat))
        return pd.concat(sides, ignore_index=True)

    def sighting(self, bench: Bench, telling: "pd.Series[bool]") -> Sighting:
        first, second = np.split(telling.to_numpy(), [bench.series(self.trials[0]).games])
        return typical(bench, self.trials[0], first) if first.any() else typical(bench, self.trials[1], second)

    def score(self, bench: Bench) -> Reading:
        """The game to watch is a loss if the bot nearly always loses, and otherwise a win."""
        games = self.games(bench)
        found = figure_of(Columns(games), "score", games["points"].to_numpy())
        return Reading(found, self.sighting(bench, games["points"] == float(found.value > 0.25)))
