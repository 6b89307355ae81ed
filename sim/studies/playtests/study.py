"""`lbf playtests`: bots play the people's variants, deals and opponents at each share of mistakes, and are compared."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from sim.analysis.people.bot_fit import BotFit, best_fit, bot_fits
from sim.analysis.people.disagreement import Disagreement, disagreements
from sim.analysis.people.figures import SeatBoundPlayer, edges, pace, people_estimates, seat_bound_player
from sim.analysis.stats.estimate import BLANK, Estimate
from sim.analysis.summary import SUMMARY_COLUMNS, summary_rows
from sim.config import BUILTIN_BOTS, Config, Dealing, change, normalise, rules_dict
from sim.config.frozen import FrozenMap
from sim.config.limits import SECONDS_PER_TURN
from sim.engine.compiled.streams import MAIN_STAGE
from sim.playtest_sheets import LeftOut, Place, Remark
from sim.runner.match import digest
from sim.runner.store.folder import Run
from sim.studies.findings.base import Findings
from sim.studies.findings.measured import Measured, measure
from sim.studies.playtests.groups import Group
from sim.studies.playtests.request import PlaytestsRequest
from sim.studies.session.session import Order, Plan, StudySession

FIT_STAGE = "fit"
PEOPLE_FILE, DISAGREEMENT_FILE, FIT_FILE, REMARKS_FILE = "people.csv", "disagreement.csv", "fit.csv", "remarks.csv"
FITTED_FILE = "fitted.yaml"
FILES = (PEOPLE_FILE, DISAGREEMENT_FILE, FIT_FILE, REMARKS_FILE, FITTED_FILE, f"{FIT_STAGE}_games.csv")
GROUP = "group"  # the fitted bot's name
_NUMBERS = ("turns", "minutes", "first_captures", "second_captures")
KEPT_COLUMNS = ("winner", "first", "second", "reason", *_NUMBERS)


@dataclass(frozen=True)
class PlayedVariant:
    """One variant, as people played it and as bots do."""

    games: pd.DataFrame
    people: Mapping[str, Estimate]
    bots: Measured
    is_against_a_bot: bool
    edge: str | None
    seat_bound_player: SeatBoundPlayer | None


@dataclass(frozen=True, kw_only=True)
class PlaytestFindings(Findings):
    sheet: str
    tested: Mapping[str, PlayedVariant]
    disagreements: Sequence[Disagreement]
    bot_fits: Sequence[BotFit]
    closest: BotFit
    pace: Estimate  # seconds a turn, in games between people
    fitted: Config
    ignored: Sequence[str]
    notes: Sequence[str]
    remarks: Sequence[Remark]
    left_out: Sequence[LeftOut] | None  # a run of 1.1 has them among its remarks alone


def fit_series_name(variant: str, bot: str) -> str:
    return f"{variant} [{bot}]"


def find(run: Run) -> PlaytestFindings:
    details, usual = run.manifest.details, {series.name: series for series in run.manifest.stage(MAIN_STAGE)}
    people = {name: pd.DataFrame(details["people"][name]).astype(dict.fromkeys(_NUMBERS, float)) for name in usual}
    tested = {
        name: PlayedVariant(
            games,
            people_estimates(games),
            measure(run, usual[name]),
            name in details["against_bots"],
            edge,
            seat_bound_player(games),
        )
        for (name, games), edge in zip(people.items(), edges(list(people.values())), strict=True)
    }
    differing = disagreements({name: (games, run.games(usual[name])) for name, games in people.items()})
    fitting = {series.name: series for series in run.manifest.stage(FIT_STAGE)}
    alike = bot_fits(
        list(people.values()),
        {
            bot: [[run.games(fitting[fit_series_name(name, level)]) for level in levels] for name in people]
            for bot, levels in details["candidates"].items()
        },
    )
    between_people = [each.games[["minutes", "turns"]] for each in tested.values() if not each.is_against_a_bot]
    closest, seconds = best_fit(alike), pace(pd.concat(between_people)) if between_people else BLANK
    remarks = [Remark(Place(source, row), column, text) for source, row, column, text in details["remarks"]]
    left_out = [LeftOut(Place(source, row), why) for source, row, why in details.get("left_out", ())]
    return PlaytestFindings(
        run=run,
        sheet=details["sheet"],
        tested=tested,
        disagreements=differing,
        bot_fits=alike,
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


def _fitted(config: Config, closest: BotFit, seconds: Estimate) -> Config:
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
    tested: Mapping[str, PlayedVariant],
    differing: Sequence[Disagreement],
    alike: Sequence[BotFit],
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


_MOST_DEALS = 250
_LONGEST_NAME = 40  # a folder's name is cut a little further on


def plan(request: PlaytestsRequest) -> Plan:
    grouping, sheet = request.grouping, request.sheet
    left_out = sorted([*sheet.left_out, *grouping.left_out])
    remarks = sorted([*sheet.remarks, *grouping.remarks, *(each.remark() for each in left_out)])

    def play(session: StudySession) -> None:
        # The sheet is kept in the run, so that `lbf report` needs no file that may since have changed.
        session.details.update(
            sheet=Path(request.file).name,
            people={
                group.name: {column: [getattr(entry, column) for entry in group.entries] for column in KEPT_COLUMNS}
                for group in grouping.groups
            },
            against_bots=[group.name for group in grouping.groups if any(group.opponents)],
            candidates={bot: [player.name for player in levels] for bot, levels in request.candidates.items()},
            ignored=list(sheet.ignored),
            notes=[*sheet.notes, *grouping.notes],
            remarks=[[*remark.place, remark.column, remark.text] for remark in remarks],
            left_out=[[*each.place, each.why] for each in left_out],
        )
        usual: list[Order] = []
        fitting: list[Order] = []
        for group in grouping.groups:
            config, deals, games = group.config, _deals(group), request.games_for(group)
            pair = request.seated(group, request.pair[0])
            is_unnamed = session.is_of_earlier_release and rules_dict(config) not in map(rules_dict, request.configs)
            shared = [request.present] * is_unnamed
            usual.append(
                Order(
                    group.name,
                    config,
                    pair,
                    games,
                    layouts=deals,
                    traced=not usual,
                    shared=shared,
                    seeks_standoffs=True,
                )
            )
            for player in (player for levels in request.candidates.values() for player in levels):
                name, pair = fit_series_name(group.name, player.name), request.seated(group, player)
                fitting.append(Order(name, config, pair, math.ceil(games / 2), FIT_STAGE, deals, shared=shared))
        session.expect(sum(order.games for order in usual + fitting))
        session.play(usual)
        session.play(fitting, "Fitting")

    # The rows are no part of the run's identity, so a sheet that has grown reuses the bots' games.
    families = [[config] for config in request.configs]
    return Plan(_folder_name(request), play, families, FILES, identity=Path(request.file).name)


def _folder_name(request: PlaytestsRequest) -> str:
    """A sheet in another folder, or a choice of worksheets, adds a mark, so that no two share a run's folder."""
    stem, here, folder = request.path.stem, request.folder.resolve(), request.path.parent.resolve()
    name = stem if "playtest" in stem.lower() else f"{stem}-playtests"
    if folder == here and not request.worksheets:
        return name
    folder = folder.relative_to(here) if folder.is_relative_to(here) else folder
    return f"{name[:_LONGEST_NAME]}-{digest([folder.as_posix(), sorted(map(normalise, request.worksheets))])[:6]}"


def _deals(group: Group) -> tuple[str, ...]:
    """The people's deals, as often as they played them, and random ones for the games that name none."""
    deals = [entry.layout for entry in group.entries]
    if not any(deals):
        return ()
    random.Random(0).shuffle(deals)
    deals = (deals if all(deals) else deals * max(_MOST_DEALS // len(deals), 1))[:_MOST_DEALS]
    fresh = iter(Dealing(group.config.board).sample(len(deals), seed=0))
    return tuple(deal or next(fresh) for deal in deals)
