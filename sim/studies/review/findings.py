"""What `lbf review` finds."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import pandas as pd
from scipy import special

from sim.analysis.stats.estimate import ALPHA, Estimate, Z
from sim.config import Config
from sim.engine.compiled.streams import MAIN_STAGE
from sim.runner.store.folder import Run
from sim.runner.store.manifest import CONFIRM_STAGE, Series
from sim.studies.findings.base import Findings
from sim.studies.review.checks import USUAL_PLAY, Check, Measurement, StageGames
from sim.studies.review.openings import OPENING_GAMES, CommonOpening, common_openings
from sim.studies.review.questions import checks_for
from sim.studies.review.questions.stalling import hunger_checks, remedy_checks
from sim.studies.review.thresholds import THRESHOLDS, Threshold

Verdict = Literal["ok", "warning", "undecided"]


def is_suspect(first_look: Estimate, threshold: Threshold) -> bool:
    """Games that give no interval could never confirm anything."""
    return first_look.half_width >= 0 and (first_look.value < threshold.low or first_look.value > threshold.high)


def verdict_on(found: Estimate, threshold: Threshold, suspects: int = 0) -> Verdict:
    """With `suspects`, `found` is from the fresh games of one of that many, who share a risk of ALPHA / 2.

    That is half of the risk that is promised, since the same members raise a suspicion and confirm it.
    """
    if found.inside(threshold.low, threshold.high):
        return "ok"
    if suspects:
        stretch = -float(special.ndtri(ALPHA / 2 / suspects)) / Z
        low, high = (found.value + stretch * (end - found.value) for end in (found.low, found.high))
        if high < threshold.low or low > threshold.high:
            return "warning"
    return "undecided"


REVIEW_FILE = "review.csv"
REMEDY_STAGE = "remedy"
_COLUMNS = ["question", "subject", "value", "low", "high", "n", "verdict", "variant"]


@dataclass(frozen=True, eq=False)
class CheckResult:
    question: str
    check: Check
    threshold: Threshold
    measurement: Measurement
    verdict: Verdict
    is_fresh: bool = False  # the first look raised a suspicion, and the reading is from other games

    @property
    def estimate(self) -> Estimate:
        return self.measurement.estimate

    @property
    def is_low(self) -> bool:
        return self.estimate.value < self.threshold.low

    @property
    def severity(self) -> tuple[int, float]:
        threshold, value = self.threshold, self.estimate.value
        kind = threshold.severity_below if self.is_low and threshold.severity_below is not None else threshold.severity
        return kind, max(threshold.low - value, value - threshold.high)


@dataclass(frozen=True)
class Review:
    """Of one variant."""

    usual: Series  # the club against itself
    source: str | None  # the config as it was typed; None for one that is in no file
    results: Sequence[CheckResult]
    remedied: Sequence[CheckResult]  # with a limit on quiet turns; these never warn, as they are of another game
    hungry: Sequence[CheckResult]  # likewise with the house rule hunger, where that limit leaves stand-offs
    openings: Sequence[CommonOpening]
    unread: Sequence[Check]  # those that could warn, had the games ever given the occasion

    @property
    def warnings(self) -> list[CheckResult]:
        """The worst first."""
        found = (each for each in self.results if each.verdict == "warning")
        return sorted(found, key=lambda each: each.severity, reverse=True)


@dataclass(frozen=True, kw_only=True)
class ReviewFindings(Findings):
    reviews: Sequence[Review]
    questions: Sequence[str]


def copy_name(number: int) -> str:
    """Where a config that is in no file is saved, for the commands that the report suggests."""
    return f"reviewed-{number + 1}.yaml"


def find(run: Run) -> ReviewFindings:
    details, reviews = run.manifest.details, []
    for name, source in zip(details["reviewed"], details["sources"], strict=True):
        stage_games = StageGames(run, name, MAIN_STAGE)
        usual = stage_games.series(USUAL_PLAY)
        checks = checks_for(usual.config, details["questions"])
        results = check_results(run, usual.config, checks)
        read = {each.check for each in results}
        unread = [check for check in checks if check not in read and THRESHOLDS[check.kind].judges]
        unread = [check for check in unread if check.kind != "standoff"]  # an earlier release did not look
        remedied, hungry = (remedy_results(run, usual.config, each) for each in (remedy_checks, hunger_checks))
        openings = common_openings(stage_games) if stage_games.has(OPENING_GAMES) else []
        reviews.append(Review(usual, source, results, remedied, hungry, openings, unread))
    return ReviewFindings(
        run=run,
        reviews=reviews,
        questions=details["questions"],
        checked=[review.usual for review in reviews],
        tables={REVIEW_FILE: _table(reviews)},
    )


def first_look(run: Run, config: Config, checks: Iterable[Check]) -> tuple[dict[Check, Measurement], list[Check]]:
    """The readings, and the checks that need fresh games."""
    measurements, tolerance = _measurements(StageGames(run, config.name, MAIN_STAGE), checks), run.manifest.tolerance
    return measurements, [
        check for check, each in measurements.items() if is_suspect(each.estimate, check.threshold(tolerance))
    ]


def check_results(run: Run, config: Config, checks: Mapping[Check, str]) -> list[CheckResult]:
    measurements, suspects = first_look(run, config, checks)
    fresh, found = _measurements(StageGames(run, config.name, CONFIRM_STAGE), suspects), []
    for check, measurement in (measurements | fresh).items():
        threshold, is_fresh = check.threshold(run.manifest.tolerance), check in fresh
        verdict = verdict_on(measurement.estimate, threshold, len(suspects) * is_fresh)
        found.append(CheckResult(checks[check], check, threshold, measurement, verdict, is_fresh))
    return found


def remedy_results(run: Run, config: Config, checks_of: Callable[[Config], Iterable[Check]]) -> list[CheckResult]:
    found = _measurements(StageGames(run, config.name, REMEDY_STAGE), checks_of(config))
    return [
        CheckResult("stalling", check, threshold, each, verdict_on(each.estimate, threshold))
        for check, each in found.items()
        for threshold in [check.threshold(run.manifest.tolerance)]
    ]


def ends_standoffs(results: Iterable[CheckResult]) -> bool:
    return any(each.check.kind == "standoff" and each.verdict == "ok" for each in results)


def _measurements(stage_games: StageGames, checks: Iterable[Check]) -> dict[Check, Measurement]:
    return {
        check: measurement
        for check in checks
        if stage_games.has(*check.matchups) and (measurement := check.read(stage_games))
    }


def _table(reviews: Sequence[Review]) -> pd.DataFrame:
    rows = [
        (
            each.question,
            each.check.subject,
            found.value,
            found.low,
            found.high,
            found.n,
            each.verdict,
            review.usual.name,
        )
        for review in reviews
        for each in (*review.results, *review.remedied, *review.hungry)
        for found in [each.estimate]
    ]
    return pd.DataFrame(rows, columns=_COLUMNS)
