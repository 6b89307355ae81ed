"""Commands that a report suggests."""

from sim.report.document import Step
from sim.studies.findings.base import Findings
from sim.studies.request.form import for_shell


def lbf(*words: str) -> str:
    return " ".join(["lbf", *map(for_shell, words)])


def on_the_same_game(findings: Findings, advice: str, study: str, *flags: str) -> list[Step]:
    """Another study of the game that was asked about. There is none if no file holds that game."""
    asked = findings.run.manifest.configs
    if not asked or not (path := asked[0]["path"]):
        return []
    return [Step(advice, lbf(study, path, *(word for text in findings.sets for word in ("--set", text)), *flags))]


def print_and_play(findings: Findings, file: str) -> Step:
    return Step("Print it, and try it at the table:", lbf("print", str(findings.run.path / file)), lbf("print", file))
