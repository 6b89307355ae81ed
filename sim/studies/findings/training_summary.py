"""What the clubs of a run were trained on, and how well that went."""

from collections.abc import Sequence
from typing import NamedTuple

from sim.analysis.learning import Grade, exam_score, grade
from sim.analysis.stats.estimate import Estimate
from sim.bots.network.weights import Exam
from sim.runner.match import POOLED_STAGE
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Series


class TrainingSummary(NamedTuple):
    """One ensemble of networks."""

    bot: str  # the first that played with them
    config: str  # the first that they played, which is the one that they learned unless they learned several
    variants: int
    exams: Sequence[Exam]

    @property
    def score(self) -> Estimate:
        return exam_score(self.exams[-1])

    @property
    def grade(self) -> Grade:
        found = grade(self.exams, self.score, self.exams[-1].draws / self.exams[-1].games)
        return "level" if found in ("learned", "rising") and not self.exams[-1].is_passed else found


def has_failed_check(run: Run, series: Series) -> bool:
    """Whether a club that played it did not beat tactician in its last check."""
    ensembles = (run.ensemble(schedule) for schedule in series.schedules if schedule)
    return any(each and each.exams and not each.exams[-1].is_passed for each in ensembles)


def training_summaries(run: Run) -> list[TrainingSummary]:
    """Networks that are lost or damaged are left out, as are those that only fed a model."""
    seated: dict[str, tuple[str, str]] = {}
    for series in run.manifest.series:
        for bot, schedule in zip(series.bots, series.schedules, strict=True):
            if schedule and series.stage != POOLED_STAGE:
                seated.setdefault(schedule, (bot, series.config.name))
    found = ((names, run.ensemble(schedule)) for schedule, names in seated.items())
    return [
        TrainingSummary(*names, ensemble.variants, ensemble.exams)
        for names, ensemble in found
        if ensemble and ensemble.exams
    ]
