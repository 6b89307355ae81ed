"""What `lbf playtests` finds."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from sim.analysis.people.disagreement import Disagreement, disagreements
from sim.analysis.people.figures import pace, people_estimates
from sim.analysis.people.likeness import Likeness, likenesses, most_alike
from sim.analysis.people.seats import Fixture, edges, fixture
from sim.analysis.stats.estimate import BLANK, Estimate
from sim.analysis.summary import SUMMARY_COLUMNS, summary_rows
from sim.config import BUILTIN_BOTS, Config, change, normalise
from sim.config.frozen import FrozenMap
from sim.config.limits import SECONDS_PER_TURN
from sim.engine.compiled.streams import MAIN_STAGE
from sim.playtest_sheets import LeftOut, Place, Remark
from sim.runner.store.folder import Run
from sim.studies.shared.judging.common_findings import Findings
from sim.studies.shared.judging.measured import Measured, measure

FIT_STAGE = "fit"
PEOPLE_FILE, DISAGREEMENT_FILE, FIT_FILE, REMARKS_FILE = "people.csv", "disagreement.csv", "fit.csv", "remarks.csv"
FITTED_FILE = "fitted.yaml"
FILES = (PEOPLE_FILE, DISAGREEMENT_FILE, FIT_FILE, REMARKS_FILE, FITTED_FILE, f"{FIT_STAGE}_games.csv")
GROUP = "group"  # the fitted bot's name
_NUMBERS = ("turns", "minutes", "first_captures", "second_captures")
KEPT_COLUMNS = ("winner", "first", "second", "reason", *_NUMBERS)


@dataclass(frozen=True)
class Tested:
    """One variant, as people played it and as bots do."""

    games: pd.DataFrame
    people: Mapping[str, Estimate]
    bots: Measured
    is_against_a_bot: bool
    edge: str | None
    fixture: Fixture | None


@dataclass(frozen=True, kw_only=True)
class PlaytestFindings(Findings):
    sheet: str
    tested: Mapping[str, Tested]
    disagreements: Sequence[Disagreement]
    likenesses: Sequence[Likeness]
    closest: Likeness
    pace: Estimate  # seconds a turn, in games between people
    fitted: Config
    ignored: Sequence[str]
    notes: Sequence[str]
    remarks: Sequence[Remark]
    left_out: Sequence[LeftOut] | None  # a run of 1.1 has them among its remarks alone


def rung_name(variant: str, bot: str) -> str:
    return f"{variant} [{bot}]"


def find(run: Run) -> PlaytestFindings:
    details, usual = run.manifest.details, {series.name: series for series in run.manifest.stage(MAIN_STAGE)}
    people = {name: pd.DataFrame(details["people"][name]).astype(dict.fromkeys(_NUMBERS, float)) for name in usual}
    tested = {
        name: Tested(
            games,
            people_estimates(games),
            measure(run, usual[name]),
            name in details["against_bots"],
            edge,
            fixture(games),
        )
        for (name, games), edge in zip(people.items(), edges(list(people.values())), strict=True)
    }
    differing = disagreements({name: (games, run.games(usual[name])) for name, games in people.items()})
    fitting = {series.name: series for series in run.manifest.stage(FIT_STAGE)}
    alike = likenesses(
        list(people.values()),
        {
            bot: [[run.games(fitting[rung_name(name, rung)]) for rung in rungs] for name in people]
            for bot, rungs in details["candidates"].items()
        },
    )
    between_people = [each.games[["minutes", "turns"]] for each in tested.values() if not each.is_against_a_bot]
    closest, seconds = most_alike(alike), pace(pd.concat(between_people)) if between_people else BLANK
    remarks = [Remark(Place(source, row), column, text) for source, row, column, text in details["remarks"]]
    left_out = [LeftOut(Place(source, row), why) for source, row, why in details.get("left_out", ())]
    return PlaytestFindings(
        run=run,
        sheet=details["sheet"],
        tested=tested,
        disagreements=differing,
        likenesses=alike,
        closest=closest,
        pace=seconds,
        fitted=_fitted(run.manifest.series[0].config, closest, seconds),
        ignored=details["ignored"],
        notes=details["notes"],
        remarks=remarks,
        left_out=left_out if "left_out" in details else None,
        checked=list(usual.values()),
        tables=_tables(tested, differing, alike, details["remarks"]),
    )


def _fitted(config: Config, closest: Likeness, seconds: Estimate) -> Config:
    """It gains only what the sheet shows."""
    if SECONDS_PER_TURN[0] <= seconds.value <= SECONDS_PER_TURN[1]:
        config = change(config, {"run.seconds_per_turn": round(seconds.value, 1)})
    if math.isnan(closest.mistakes.value):
        return config
    spec = replace({**BUILTIN_BOTS, **config.bots}[closest.bot], mistakes=round(closest.mistakes.value, 3))
    others = {name: bot for name, bot in config.bots.items() if normalise(name) != GROUP}
    return replace(
        config,
        bots=FrozenMap((others | {GROUP: spec}).items()),
        run=replace(config.run, bots=(GROUP, GROUP)),
    )


def _tables(
    tested: Mapping[str, Tested],
    differing: Sequence[Disagreement],
    alike: Sequence[Likeness],
    remarks: Sequence[Sequence[object]],
) -> dict[str, pd.DataFrame]:
    summary = [row for name, each in tested.items() for row in summary_rows(name, each.people)]
    fits = [
        (
            each.bot,
            each.mistakes.value,
            *((each.mistakes.low, each.mistakes.high) if each.fits else (math.nan,) * 2),
            each.mistakes.n,
            each.p_fit,
        )
        for each in alike
    ]
    return {
        PEOPLE_FILE: pd.DataFrame(summary, columns=SUMMARY_COLUMNS),
        DISAGREEMENT_FILE: pd.DataFrame(
            [(*each, each.verdict) for each in differing], columns=[*Disagreement._fields, "verdict"]
        ),
        FIT_FILE: pd.DataFrame(fits, columns=["bot", "mistakes", "low", "high", "n", "p_fit"]),
        REMARKS_FILE: pd.DataFrame(remarks, columns=["sheet", "row", "column", "remark"]),
    }
