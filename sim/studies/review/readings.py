"""Ways to read a figure that several questions share."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from sim.analysis.columns import Array, Columns
from sim.analysis.metrics import HEADLINE, METRICS
from sim.analysis.stats.estimate import Estimate
from sim.analysis.stats.sample import sample_from
from sim.analysis.summary import estimate, estimate_sample
from sim.studies.review.inquiry import USUAL_PLAY, Bench, Check, Reading, Sighting, Trial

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
