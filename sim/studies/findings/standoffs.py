"""A variant's `standoff_rate`, from the games that it played with nobody pushed to act."""

from dataclasses import replace

import pandas as pd

from sim.analysis.columns import Array, Columns
from sim.analysis.metrics import METRICS, MOST_STANDOFFS, STANDOFF_RATE
from sim.analysis.stats.estimate import Estimate
from sim.analysis.stats.sample import sample_from
from sim.analysis.summary import estimate_sample
from sim.engine.compiled.streams import MAIN_STAGE
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Series


def standoff_stage(stage: str) -> str:
    """The stage whose games measure `standoff_rate` for the variants of this one."""
    return "standoff" if stage == MAIN_STAGE else f"{stage}_standoff"


def unpushed_series(run: Run, series: Series) -> Series | None:
    return next((each for each in run.manifest.stage(standoff_stage(series.stage)) if each.name == series.name), None)


def standoff_rate(run: Run, series: Series) -> dict[str, Estimate]:
    """Under the metric's name, or nothing if it was not measured for this series."""
    unpushed = unpushed_series(run, series)
    return {STANDOFF_RATE: share_at_a_limit(run.games(unpushed))} if unpushed else {}


def ended_by_a_limit(games: pd.DataFrame) -> Array:
    return games["reason"].isin(["turn_limit", "quiet"]).to_numpy()


def share_at_a_limit(games: pd.DataFrame) -> Estimate:
    rate = replace(METRICS["turn_limit_rate"], name=STANDOFF_RATE)
    return estimate_sample(sample_from(Columns(games), rate, ended_by_a_limit(games)))


def is_standoff(rate: Estimate | None) -> bool:
    return rate is not None and rate.low > MOST_STANDOFFS
