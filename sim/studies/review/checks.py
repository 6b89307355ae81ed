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
from sim.studies.review.thresholds import THRESHOLDS, Threshold


@dataclass(frozen=True)
class Matchup:
    """A match that a review plays. Checks that name equal matchups share its games."""

    label: str
    bots: tuple[str, str]  # roles, as in `players_by_role`
    weight: int = field(compare=False)  # about its games in a usual review; of equal matchups, the largest counts
    changes: Mapping[str, object] = field(default_factory=dict, compare=False)  # to the game's settings
    held: Held = NOTHING_HELD
    traced: bool = False
    seeks_standoffs: bool = False

    def series_name(self, variant: str) -> str:
        return f"{variant} [{self.label}]" if self.label else variant


USUAL_PLAY = Matchup("", ("club", "club"), 10_000, traced=True, seeks_standoffs=True)
FEW_USUAL_GAMES = replace(USUAL_PLAY, weight=1_000)  # for what needs few of those games


class ExampleGame(NamedTuple):
    """A game to watch."""

    series: Series
    game: int


class Measurement(NamedTuple):
    estimate: Estimate
    example: ExampleGame | None = None
    detail: Any = None  # whatever else the words for this kind of check need


class StageGames:
    """One variant's games in one stage of a review."""

    def __init__(self, run: Run, variant: str, stage: str) -> None:
        self.run, self._variant, self._stage = run, variant, stage
        self._series = {series.name: series for series in run.manifest.stage(stage)}

    def has(self, *matchups: Matchup) -> bool:
        return all(matchup.series_name(self._variant) in self._series for matchup in matchups)

    def series(self, matchup: Matchup) -> Series:
        return self._series[matchup.series_name(self._variant)]

    def games(self, matchup: Matchup) -> pd.DataFrame:
        return self.run.games(self.series(matchup))

    @cached_property
    def usual_events(self) -> pd.DataFrame:
        return self.run.events(self.series(USUAL_PLAY))

    def cached(self, topic: str, work_out: Callable[[], Any]) -> Any:
        """For JSON that is slow to work out: it is kept in run.json."""
        notes, key = self.run.manifest.details.setdefault(topic, {}), f"{self._stage} {self._variant}"
        if key not in notes:
            notes[key] = work_out()
        return notes[key]


@dataclass(frozen=True, eq=False)
class Check:
    kind: str  # a key of THRESHOLDS
    subject: str  # as in review.csv
    matchups: tuple[Matchup, ...]
    read: Callable[[StageGames], Measurement | None]  # None if the games show that it does not apply
    thing: str = ""  # the space, token, rule, bot or turn that it is about

    def threshold(self, tolerance: float) -> Threshold:
        threshold = THRESHOLDS[self.kind]
        return threshold._replace(low=0.5 - tolerance, high=0.5 + tolerance) if self.kind == "seat" else threshold


Picker = Callable[[pd.DataFrame], Array]


def estimate_of(games: Columns, kind: str, values: Array, per: Array | None = None) -> Estimate:
    """A "rate", "score" or "mean" of a value for each game, with an interval that covers members and repeats."""
    like = METRICS[{"rate": "first_win_rate", "score": HEADLINE, "mean": "turns"}[kind]]
    return estimate_sample(sample_from(games, replace(like, ceiling=None), values, per))


def typical_game(stage_games: StageGames, matchup: Matchup, relevant: Array | None = None) -> ExampleGame:
    """Of the games that show the point, the one of median length. `relevant` may cover just the first games."""
    turns = stage_games.games(matchup)["turns"].to_numpy()
    numbers = np.flatnonzero(relevant) if relevant is not None and relevant.any() else np.arange(len(turns))
    return ExampleGame(
        stage_games.series(matchup), int(numbers[np.argsort(turns[numbers], kind="stable")[len(numbers) // 2]])
    )


def metric_check(
    kind: str, subject: str, metric: str, pick: Picker | None = None, matchup: Matchup = USUAL_PLAY
) -> Check:
    def read(stage_games: StageGames) -> Measurement | None:
        games = stage_games.games(matchup)
        found = estimate(games, metric)
        return (
            Measurement(found, typical_game(stage_games, matchup, pick(games) if pick else None)) if found.n else None
        )

    return Check(kind, subject, (matchup,), read)


class Duel:
    """A bot against another, on the same deals from both seats."""

    def __init__(
        self, bot: str, weight: int, rival: str = "club", changes: Mapping[str, object] | None = None, note: str = ""
    ) -> None:
        matchup = partial(Matchup, weight=weight // 2, changes=changes or {})
        self.matchups = tuple(matchup(f"{a} v {b}{note}", (a, b)) for a, b in ((bot, rival), (rival, bot)))

    def games(self, stage_games: StageGames) -> pd.DataFrame:
        """With the bot's `points`, its `lead` in captures at the end, and whether it `struck_first`."""
        sides = []
        for matchup, seat, sign in zip(self.matchups, ("first", "second"), (1, -1), strict=True):
            games = stage_games.games(matchup)
            lead = games["first_captures"].astype(int) - games["second_captures"].astype(int)
            points = (games["winner"] == seat) + (games["winner"] == "draw") / 2
            sides.append(games.assign(points=points, lead=sign * lead, struck_first=games["first_to_capture"] == seat))
        return pd.concat(sides, ignore_index=True)

    def example(self, stage_games: StageGames, relevant: "pd.Series[bool]") -> ExampleGame:
        first, second = np.split(relevant.to_numpy(), [stage_games.series(self.matchups[0]).games])
        return (
            typical_game(stage_games, self.matchups[0], first)
            if first.any()
            else typical_game(stage_games, self.matchups[1], second)
        )

    def score(self, stage_games: StageGames) -> Measurement:
        """The game to watch is a loss if the bot nearly always loses, and otherwise a win."""
        games = self.games(stage_games)
        found = estimate_of(Columns(games), "score", games["points"].to_numpy())
        return Measurement(found, self.example(stage_games, games["points"] == float(found.value > 0.25)))
