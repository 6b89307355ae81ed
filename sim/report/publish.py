"""Writing a report's files into its run's folder."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

import pandas as pd

from sim.analysis.columns import Columns
from sim.analysis.fairness import fairness_of
from sim.analysis.metrics import METRICS
from sim.analysis.summary import SUMMARY_COLUMNS, estimates_of, in_minutes, summary_rows, usage
from sim.bots.plugins import Plugin
from sim.config import differences, load, value_of
from sim.disk import FileInUse, write_text
from sim.engine.compiled.streams import MAIN_STAGE
from sim.report.document import Report
from sim.report.html import render_report
from sim.report.sheets.spreadsheets import write_csv, write_workbook
from sim.runner.store.folder import Run
from sim.runner.store.manifest import CONFIRM_STAGE, Series
from sim.studies.findings.base import Findings
from sim.studies.findings.panel import PANEL_FILE
from sim.studies.findings.spreads import deal_spreads, spread_files, spread_table
from sim.studies.request.options import Formats

# The columns of variants.csv keep their places, so later metrics come last.
_BEFORE_THE_BOTS = list(METRICS)[: list(METRICS).index("big_fish_rate") + 1]


def summary_and_variants(run: Run, series: Sequence[Series]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """summary.csv and variants.csv. A setting has a column if it differs from `base` in any variant."""
    keys = _differing_keys(series)
    summary, rows = [], []
    for each in series:
        games = Columns(run.games(each))
        found = estimates_of(games)
        found |= in_minutes(found, run.manifest.seconds_per_turn)
        summary += summary_rows(each.name, found)
        rows.append(
            {
                "variant": each.name,
                **{key: value_of(each.config, key) for key in keys},
                "fairness": fairness_of(games, run.manifest.tolerance).verdict,
                **{name: found[name].value for name in _BEFORE_THE_BOTS},
                "first_bot": each.bots[0],
                "second_bot": each.bots[1],
                "games": each.games,
                **{name: estimate.value for name, estimate in found.items()},
            }
        )
    variants = pd.DataFrame(rows)
    for key in keys:  # as they are: beside a null, pandas would turn 1 into 1.0
        variants[key] = pd.Series([row[key] for row in rows], dtype=object)
    return pd.DataFrame(summary, columns=SUMMARY_COLUMNS), variants


def usage_table(run: Run, series: Sequence[Series]) -> pd.DataFrame | None:
    """usage.csv, for the variants whose games counted what came into play, if any did."""
    counted = ((each, run.uses(each)) for each in series)
    tables = [usage(run.games(each), uses) for each, uses in counted if uses is not None and uses.shape[1]]
    return pd.concat(tables, ignore_index=True) if tables else None


def _differing_keys(series: Sequence[Series]) -> list[str]:
    baseline = series[0].config
    changes = [differences(baseline, load("base")), *(differences(each.config, baseline) for each in series[1:])]
    keys = dict.fromkeys(key for changed in changes for key in changed)
    # Where any variant tells the seats apart, the setting has a column for each seat and none for both.
    split = {key for key in keys if f"{key}.first" in keys or f"{key}.second" in keys}
    return list(
        dict.fromkeys(part for key in keys for part in ((f"{key}.first", f"{key}.second") if key in split else (key,)))
    )


PAGE, WORKBOOK = "report.html", "report.xlsx"
USUAL_FILES = ("games.csv", "summary.csv", "variants.csv", "usage.csv", PAGE, WORKBOOK)

Parts = Callable[[], Iterable[pd.DataFrame]]


def publish(
    report: Report, run: Run, tables: Mapping[str, Parts], formats: Formats, plugins: Mapping[str, Plugin]
) -> list[str]:
    """Write every file that can be written. Returns the reasons for those that another program holds open."""
    writers: dict[str, Callable[[Path], None]] = {
        PAGE: lambda path: write_text(path, render_report(report, run, plugins)),
        **{name: partial(write_text, text=text) for name, text in report.configs.items()},
        **{name: partial(_csv, parts=parts, formats=formats) for name, parts in tables.items()},
    }
    # A workbook from an earlier command is kept up to date, so that it cannot contradict the CSV files.
    if formats.xlsx or (WORKBOOK in run.manifest.files and (run.path / WORKBOOK).exists()):
        writers[WORKBOOK] = partial(_workbook, tables=tables, run=run)
    run.record_files(list(writers))
    unwritten = []
    for name, write in writers.items():
        try:
            with run.keeping_edits(name):
                write(run.path / name)
        except FileInUse as error:
            unwritten.append(str(error))
    return unwritten


def all_tables(findings: Findings) -> dict[str, Parts]:
    """Each stage has its own files, so that no pivot table can pool fresh games with the ones that picked them."""
    run = findings.run
    panel = {PANEL_FILE: findings.panel.table()} if findings.panel else {}
    small: dict[str, pd.DataFrame] = {}
    games: dict[str, Parts] = {}
    for stage in dict.fromkeys(series.stage for series in run.manifest.series):
        prefix, series = "" if stage == MAIN_STAGE else f"{stage}_", run.manifest.stage(stage)
        games[f"{prefix}games.csv"] = partial(run.games_alike, series)
        if stage in (MAIN_STAGE, CONFIRM_STAGE):
            small[f"{prefix}summary.csv"], small[f"{prefix}variants.csv"] = summary_and_variants(run, series)
        if spreads := deal_spreads(run, series):
            small[spread_files(stage)[0]] = spread_table(spreads)
        if stage == MAIN_STAGE and (usage := usage_table(run, series)) is not None:
            small["usage.csv"] = usage
    return {name: partial(list, [table]) for name, table in {**small, **findings.tables, **panel}.items()} | games


def _csv(path: Path, parts: Parts, formats: Formats) -> None:
    write_csv(path, parts(), formats.decimal_comma)


def _workbook(path: Path, tables: Mapping[str, Parts], run: Run) -> None:
    for note in write_workbook(path, {Path(name).stem: parts() for name, parts in tables.items()}):
        run.note(note)
