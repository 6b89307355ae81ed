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
from sim.report.chart.picture import PICTURE_FILE, picture_svg
from sim.report.document import Report
from sim.report.html import render_report
from sim.report.results import RESULTS_FILE
from sim.report.sheets.spreadsheets import write_csv
from sim.report.sheets.workbook import WORKBOOK_FILE, has_details, write_workbook
from sim.report.variants import differing_keys
from sim.runner.store.folder import Run
from sim.runner.store.manifest import CONFIRM_STAGE, Series
from sim.studies.findings.base import Findings
from sim.studies.findings.panel import PANEL_FILE
from sim.studies.findings.spreads import deal_spreads, spread_files, spread_table
from sim.studies.findings.standoffs import standoff_rate
from sim.studies.request.options import Formats

# The columns of variants.csv keep their places, so later metrics come last.
_BEFORE_THE_BOTS = list(METRICS)[: list(METRICS).index("big_fish_rate") + 1]


def summary_and_variants(run: Run, series: Sequence[Series]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """summary.csv and variants.csv. A setting has a column if it differs from `base` in any variant."""
    baseline = series[0].config
    keys = differing_keys((each.config for each in series[1:]), baseline, also=differences(baseline, load("base")))
    summary, rows = [], []
    for each in series:
        games = Columns(run.games(each))
        found = estimates_of(games)
        found |= in_minutes(found, run.manifest.seconds_per_turn) | standoff_rate(run, each)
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


PAGE = "report.html"
USUAL_FILES = (RESULTS_FILE, PICTURE_FILE, WORKBOOK_FILE, PAGE, "games.csv", "summary.csv", "variants.csv", "usage.csv")

Parts = Callable[[], Iterable[pd.DataFrame]]


def publish(
    report: Report, run: Run, tables: Mapping[str, Parts], formats: Formats, plugins: Mapping[str, Plugin]
) -> list[str]:
    """Write every file that can be written. Returns the reasons for those that another program holds open."""
    writers: dict[str, Callable[[Path], None]] = {
        PAGE: lambda path: write_text(path, render_report(report, run, plugins, formats.decimal_comma)),
        PICTURE_FILE: lambda path: write_text(path, picture_svg(report)),
        **{name: partial(write_text, text=text) for name, text in report.configs.items()},
        **{name: partial(_csv, parts=parts, formats=formats) for name, parts in tables.items()},
    }
    # A workbook keeps the detailed tables that an earlier command gave it.
    is_detailed = formats.xlsx or has_details(run.path / WORKBOOK_FILE)
    details = {name: parts for name, parts in tables.items() if is_detailed and name != RESULTS_FILE}
    writers[WORKBOOK_FILE] = partial(_workbook, report=report, tables=details, run=run)
    run.record_files(list(writers))
    unwritten = []
    for name, write in writers.items():
        try:
            with run.keeping_edits(name):
                write(run.path / name)
        except FileInUse as error:
            unwritten.append(str(error))
    return unwritten


def all_tables(findings: Findings, report: Report) -> dict[str, Parts]:
    """Each stage has its own files, so that no pivot table can pool fresh games with the ones that picked them."""
    run = findings.run
    panel = {PANEL_FILE: findings.panel.table()} if findings.panel else {}
    small = {RESULTS_FILE: report.results.frame()}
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


def _workbook(path: Path, report: Report, tables: Mapping[str, Parts], run: Run) -> None:
    for note in write_workbook(path, report, {Path(name).stem: parts() for name, parts in tables.items()}):
        run.note(note)
