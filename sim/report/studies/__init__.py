"""Findings into words. The study NAME has NAME.py here, with `tell(findings)`, which returns its Report."""

from dataclasses import replace
from importlib import import_module

from sim.report.club import training_sentences
from sim.report.document import Report
from sim.report.remarks import (
    caution_sentence,
    set_sentences,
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
    unused = unused_sentences(unused_parts(findings.run, report.shown))
    manifest, training = findings.run.manifest, () if report.tells_training else training_sentences(findings.run)
    remarks = [*single_deal_warning(manifest, report.shown), *unused, *training, *set_sentences(findings)]
    return replace(report, answer=[*report.answer, *remarks, *map(caution_sentence, manifest.cautions)])
