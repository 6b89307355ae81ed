"""Findings into words. The study NAME has NAME_words.py here, with `tell(findings)`, which returns its Report."""

from dataclasses import replace
from importlib import import_module

from sim.report.answers.remarks.cautions import caution_sentence
from sim.report.answers.remarks.club_words import training_sentences
from sim.report.answers.remarks.minute_words import with_minutes
from sim.report.answers.remarks.one_bot_words import single_deal_warning
from sim.report.answers.remarks.panel_words import with_panel
from sim.report.answers.remarks.set_words import set_sentences
from sim.report.answers.remarks.unused_words import unused_sentences
from sim.report.document import Report
from sim.studies.shared.judging.common_findings import Findings
from sim.studies.shared.judging.unused import unused_parts


def report_on(findings: Findings) -> Report:
    """The study's own words, then what is said alike for all studies."""
    report: Report = import_module(f"{__name__}.{findings.run.manifest.command}_words").tell(findings)
    report = with_minutes(report, findings.run)
    if findings.panel:
        report = with_panel(report, findings.panel, findings.run.manifest.tolerance)
    unused = unused_sentences(unused_parts(findings.run, report.shown))
    manifest, training = findings.run.manifest, () if report.tells_training else training_sentences(findings.run)
    remarks = [*single_deal_warning(manifest, report.shown), *unused, *training, *set_sentences(findings)]
    return replace(report, answer=[*report.answer, *remarks, *map(caution_sentence, manifest.cautions)])
