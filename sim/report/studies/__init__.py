"""Findings into words. The study NAME has NAME.py here, with `tell(findings)`, which returns its Report."""

from dataclasses import replace
from importlib import import_module

from sim.report.club import training_cautions, training_notes, unlearned_warnings
from sim.report.document import Report
from sim.report.flaws import standoff_sentences
from sim.report.remarks import (
    caution_sentence,
    set_cautions,
    set_notes,
    single_deal_warning,
    unused_sentences,
    with_minutes,
    with_panel,
)
from sim.studies.findings.base import Findings
from sim.studies.findings.unused import unused_parts


def report_on(findings: Findings) -> Report:
    """The study's own words, then what is said alike for all studies."""
    report: Report = import_module(f"{__name__}.{findings.run.manifest.command}").tell(findings)
    report = with_minutes(report, findings.run)
    if findings.panel:
        report = with_panel(report, findings.panel, findings.run.manifest.tolerance)
    run, (headline, *answer) = findings.run, report.answer
    warnings = [
        *(() if report.tells_training else unlearned_warnings(run)),
        *(() if report.tells_standoffs else standoff_sentences(run, report.shown)),
    ]
    cautions = [
        *report.cautions,
        *(() if report.tells_training else training_cautions(run)),
        *single_deal_warning(run.manifest, report.shown),
        *unused_sentences(unused_parts(run, report.shown)),
        *set_cautions(findings),
        *map(caution_sentence, run.manifest.cautions),
    ]
    notes = [*report.notes, *(() if report.tells_training else training_notes(run)), *set_notes(findings)]
    configs = {**report.configs, **findings.configs}
    return replace(report, answer=[headline, *warnings, *answer], cautions=cautions, notes=notes, configs=configs)
