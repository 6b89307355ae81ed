"""From a request to its result: check, play, find, tell, write. Every face comes through here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

from sim.analysis.goals import Goal
from sim.bots.plugins import Plugin
from sim.config import ConfigError
from sim.config.export import rules_key
from sim.errors import RunError
from sim.report.document import Report
from sim.report.publish import PAGE, USUAL_FILES, Parts, all_tables, publish
from sim.report.studies import report_on
from sim.report.terminal.answer import introductions
from sim.report.verdicts import goal_sentence
from sim.run_file import VERDICTS
from sim.runner.frames import plain_frame
from sim.runner.store.folder import Run
from sim.studies.execute import continues_earlier_release, execute, reopened
from sim.studies.findings.base import Findings
from sim.studies.findings.measured import measure
from sim.studies.registry import STUDIES, study_module
from sim.studies.request.base import Request
from sim.studies.request.options import Formats, OutputOptions
from sim.studies.request.same_games import AllOneGame
from sim.studies.session.observer import Observer


class _Tables(Mapping[str, pd.DataFrame]):
    """By the CSV file's stem. Games are many, so they are read only when asked for."""

    def __init__(self, parts: Mapping[str, Parts]) -> None:
        self._parts = {Path(name).stem: each for name, each in parts.items()}

    def __getitem__(self, name: str) -> pd.DataFrame:
        parts = self._parts[name]()
        return pd.concat(map(plain_frame, parts) if name.endswith("games") else parts, ignore_index=True)

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts)

    def __len__(self) -> int:
        return len(self._parts)

    def __repr__(self) -> str:
        return f"<the tables {', '.join(self)}>"


@dataclass(frozen=True, repr=False)
class Result:
    findings: Findings
    report: Report
    tables: Mapping[str, pd.DataFrame]
    requirements: Sequence[str]  # a sentence for each goal of --require, and each variant; those unmet first
    succeeded: bool  # the study found what it sought, and every requirement is met
    unwritten: Sequence[str]  # why some files could not be replaced

    @property
    def answer(self) -> str:
        return "\n".join([*self.report.answer, *self.report.cautions, *self.requirements])

    @property
    def results(self) -> pd.DataFrame:
        """The table of results.csv."""
        return self.tables["results"]

    @property
    def folder(self) -> Path:
        return self.findings.run.path

    @property
    def page(self) -> Path:
        return self.folder / PAGE

    def __repr__(self) -> str:
        return f"{self.answer}\nReport: {self.page}"

    def check_written(self) -> None:
        if self.unwritten:
            advice = "That file is out of date. Run the same command again; no game is lost."
            raise RunError("\n".join([*self.unwritten, advice]))


def carry_out(request: Request, options: OutputOptions, formats: Formats, observer: Observer) -> Result:
    """Raises ConfigError before anything is written. Stopped in any way, it keeps the games that are finished."""
    planned = partial(study_module(type(request)).plan, request)
    try:
        remarks = request.check()
    except AllOneGame:
        if not continues_earlier_release(request, planned(), options):
            raise
        remarks = []
    plan = planned()
    for text in introductions(request.configs, request.present):
        observer.note(text)
    for config in request.configs:
        for note in request.advice(config):
            observer.note(f"Note: {note}")
    for note in remarks:
        observer.note(f"Note: {note}")
    with execute(request, plan, options, observer, request.command_line(formats), USUAL_FILES) as run:
        return _conclude(run, formats, request.plugin_bots, request.required)


def rebuild(path: Path, formats: Formats, plugins: Mapping[str, Plugin], observer: Observer) -> Result:
    """The reports of a stored run, written again from its games."""
    with reopened(path, plugins, observer) as run:
        return _conclude(run, formats, plugins, ())


def _conclude(run: Run, formats: Formats, plugins: Mapping[str, Plugin], required: Sequence[Goal]) -> Result:
    if (command := run.manifest.command) not in STUDIES:
        raise ConfigError(f"{run.path} was made by the command {command!r}, which this lbf lacks. Upgrade lbf.")
    findings: Findings = study_module(STUDIES[command]).find(run)
    report = report_on(findings)
    tables = all_tables(findings, report)
    run.manifest.question, run.manifest.answer = report.question, [*report.answer, *report.cautions]  # `publish` saves
    run.manifest.details[VERDICTS] = {rules_key(config): verdict for config, verdict in report.results.verdicts}
    concerned = dict.fromkeys(series for goal in required for series in findings.checked_for(goal.metric))
    checked = [
        (each, goal)
        for each in map(partial(measure, run), concerned)
        for goal in required
        if each.series in findings.checked_for(goal.metric)
    ]
    checked.sort(key=lambda check: check[0].status(check[1]) == "met")
    return Result(
        findings,
        report,
        _Tables(tables),
        requirements=[f"Required of {each.name}: {goal_sentence(goal, each)}." for each, goal in checked],
        succeeded=findings.succeeded and all(each.status(goal) == "met" for each, goal in checked),
        unwritten=publish(report, run, tables, formats, plugins),
    )
