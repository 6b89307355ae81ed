"""What `lbf review` finds."""

from collections.abc import Iterable, Mapping, Sequence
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
from sim.studies.review.checks import USUAL_PLAY, Bench, Check, Reading
from sim.studies.review.openings import REPERTOIRE, Favourite, favourites
from sim.studies.review.questions import checks_for
from sim.studies.review.questions.stalling import remedy_checks
from sim.studies.review.thresholds import NORMS, Threshold

Ruling = Literal["ok", "warning", "undecided"]


def is_suspect(first_look: Estimate, norm: Threshold) -> bool:
    """Games that give no interval could never confirm anything."""
    return first_look.half_width >= 0 and (first_look.value < norm.low or first_look.value > norm.high)


def ruling(found: Estimate, norm: Threshold, suspects: int = 0) -> Ruling:
    """With `suspects`, `found` is from the fresh games of one of that many, who share a risk of ALPHA / 2.

    That is half of the risk that is promised, since the same members raise a suspicion and confirm it.
    """
    if found.inside(norm.low, norm.high):
        return "ok"
    if suspects:
        stretch = -float(special.ndtri(ALPHA / 2 / suspects)) / Z
        low, high = (found.value + stretch * (end - found.value) for end in (found.low, found.high))
        if high < norm.low or low > norm.high:
            return "warning"
    return "undecided"


REVIEW_FILE = "review.csv"
REMEDY_STAGE = "remedy"
_COLUMNS = ["question", "subject", "value", "low", "high", "n", "verdict", "variant"]


@dataclass(frozen=True, eq=False)
class Judged:
    question: str
    check: Check
    norm: Threshold
    reading: Reading
    verdict: Ruling
    is_fresh: bool = False  # the first look raised a suspicion, and the reading is from other games

    @property
    def estimate(self) -> Estimate:
        return self.reading.estimate

    @property
    def is_low(self) -> bool:
        return self.estimate.value < self.norm.low

    @property
    def gravity(self) -> tuple[int, float]:
        norm, value = self.norm, self.estimate.value
        kind = norm.gravity_below if self.is_low and norm.gravity_below is not None else norm.gravity
        return kind, max(norm.low - value, value - norm.high)


@dataclass(frozen=True)
class Review:
    """Of one variant."""

    usual: Series  # the club against itself
    source: str | None  # the config as it was typed; None for one that is in no file
    results: Sequence[Judged]
    remedied: Sequence[Judged]  # with a limit on quiet turns; these never warn, as they are of another game
    openings: Sequence[Favourite]
    unread: Sequence[Check]  # those that could warn, had the games ever given the occasion

    @property
    def warnings(self) -> list[Judged]:
        """The worst first."""
        found = (each for each in self.results if each.verdict == "warning")
        return sorted(found, key=lambda each: each.gravity, reverse=True)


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
        bench = Bench(run, name, MAIN_STAGE)
        usual = bench.series(USUAL_PLAY)
        checks = checks_for(usual.config, details["questions"])
        results = judged(run, usual.config, checks)
        read = {each.check for each in results}
        unread = [check for check in checks if check not in read and NORMS[check.kind].judges]
        remedied = [
            Judged("stalling", check, norm := check.norm(run.manifest.tolerance), each, ruling(each.estimate, norm))
            for check, each in _readings(Bench(run, name, REMEDY_STAGE), remedy_checks(usual.config)).items()
        ]
        openings = favourites(bench) if bench.has(REPERTOIRE) else []
        reviews.append(Review(usual, source, results, remedied, openings, unread))
    return ReviewFindings(
        run=run,
        reviews=reviews,
        questions=details["questions"],
        checked=[review.usual for review in reviews],
        tables={REVIEW_FILE: _table(reviews)},
    )


def first_look(run: Run, config: Config, checks: Iterable[Check]) -> tuple[dict[Check, Reading], list[Check]]:
    """The readings, and the checks that need fresh games."""
    readings, tolerance = _readings(Bench(run, config.name, MAIN_STAGE), checks), run.manifest.tolerance
    return readings, [check for check, each in readings.items() if is_suspect(each.estimate, check.norm(tolerance))]


def judged(run: Run, config: Config, checks: Mapping[Check, str]) -> list[Judged]:
    readings, suspects = first_look(run, config, checks)
    fresh, found = _readings(Bench(run, config.name, CONFIRM_STAGE), suspects), []
    for check, reading in (readings | fresh).items():
        norm, is_fresh = check.norm(run.manifest.tolerance), check in fresh
        verdict = ruling(reading.estimate, norm, len(suspects) * is_fresh)
        found.append(Judged(checks[check], check, norm, reading, verdict, is_fresh))
    return found


def _readings(bench: Bench, checks: Iterable[Check]) -> dict[Check, Reading]:
    return {check: reading for check in checks if bench.has(*check.trials) and (reading := check.read(bench))}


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
        for each in (*review.results, *review.remedied)
        for found in [each.estimate]
    ]
    return pd.DataFrame(rows, columns=_COLUMNS)
