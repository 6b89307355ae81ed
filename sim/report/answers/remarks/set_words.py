"""A config that --set has changed keeps its name in the tables, so the words must not let it pass for the file."""

from sim.report.words import counted, listed
from sim.studies.shared.asking.overrides import renames
from sim.studies.shared.judging.common_findings import Findings

_LONGEST_IN_A_TITLE = 50


def title(findings: Findings) -> str:
    """What headlines call the game that was asked about."""
    name = findings.run.manifest.series[0].config.name
    texts = [each.text for each in findings.overrides if each.changes_game]
    if not texts or renames(findings.sets):
        return name
    told = ", ".join(texts)
    return f"{name} (with {told if len(told) <= _LONGEST_IN_A_TITLE else counted(len(texts), 'change')})"


def set_sentences(findings: Findings) -> list[str]:
    name = findings.run.manifest.series[0].config.name
    kept = [each.text for each in findings.overrides if not each.replaced]
    replaced = [each.text for each in findings.overrides if each.replaced]
    sentences = [f"All of this is with --set {', '.join(kept)}."] if kept else []
    if replaced:
        sentences.append(
            f"{name} itself has --set {listed(replaced)}, but variants that change that setting have their own."
        )
    return sentences
