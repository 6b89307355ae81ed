"""What the clubs of a run were trained on, and how well that went."""

from collections.abc import Sequence
from typing import NamedTuple

from sim.analysis.learning import Grade, exam_score, grade
from sim.analysis.stats.estimate import Estimate
from sim.bots.learning.brains import Exam
from sim.runner.store.folder import Run


class Schooling(NamedTuple):
    """One set of brains."""

    bot: str  # the first that played with them
    config: str  # the first that they played, which is the one that they learned unless they learned several
    variants: int
    exams: Sequence[Exam]

    @property
    def score(self) -> Estimate:
        return exam_score(self.exams[-1])

    @property
    def grade(self) -> Grade:
        return grade(self.exams, self.score, self.exams[-1].draws / self.exams[-1].games)


def schoolings(run: Run) -> list[Schooling]:
    """Brains that are lost or damaged are left out."""
    seated: dict[str, tuple[str, str]] = {}
    for series in run.manifest.series:
        for bot, course in zip(series.bots, series.courses, strict=True):
            if course:
                seated.setdefault(course, (bot, series.config.name))
    found = ((names, run.brains(course)) for course, names in seated.items())
    return [Schooling(*names, brains.variants, brains.exams) for names, brains in found if brains and brains.exams]
