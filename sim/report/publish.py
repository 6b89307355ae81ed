"""Writing a report's files into its run's folder."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path

import pandas as pd

from sim.bots.plugins import Plugin
from sim.disk import FileInUse, write_text
from sim.engine.compiled.streams import MAIN_STAGE
from sim.report.document import Report
from sim.report.html import render_report
from sim.report.sheets.spreadsheets import write_csv, write_workbook
from sim.report.sheets.summaries import summary_and_variants, usage_table
from sim.runner.store.folder import Run
from sim.runner.store.manifest import CONFIRM_STAGE
from sim.studies.shared.asking.venue import Formats
from sim.studies.shared.judging.common_findings import Findings
from sim.studies.shared.judging.conclusions import PANEL_FILE
from sim.studies.shared.judging.spreads import deal_spreads, spread_files, spread_table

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
