"""What did each variant change, against a baseline that played the same game numbers?"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from sim.analysis.columns import Columns, by_variant, on_common_games
from sim.analysis.metrics import DEAL_SPREAD, DEFAULT_TOLERANCE, METRICS, metrics_of
from sim.analysis.significance import (
    check_tolerance,
    families,
    games_to_narrow,
    holm_by_family,
    practical_games,
    tolerance_of,
    verdict,
)
from sim.analysis.stats.estimate import ALPHA, Estimate, Z
from sim.analysis.stats.members import NO_MEMBERS, MemberError
from sim.analysis.stats.paired import difference
from sim.analysis.stats.sample import Sample, sample_of

COMPARISON_COLUMNS = [
    *("variant", "baseline", "metric", "baseline_value", "value", "difference", "low", "high"),
    *("p_adjusted", "verdict", "n", "games_needed", "obstacle"),
]

Apart = Mapping[str, Mapping[str, Estimate]]  # by variant, the figures of the metrics that have games of their own


class _Test(NamedTuple):
    variant: str
    metric: str
    baseline_value: float
    value: float
    pairs: int
    change: Estimate
    p: float
    members: MemberError

    @property
    def is_fixed(self) -> bool:
        """Whether the rules leave no doubt, as for a rate that neither variant can have."""
        return self.change.low == self.change.high and METRICS[self.metric].kind != "quantile"


def compare(games: pd.DataFrame, other_games: pd.DataFrame, tolerance: float = DEFAULT_TOLERANCE) -> pd.DataFrame:
    """How each variant in `other_games` differs from the baseline `games`, as in comparison.csv.

    Games are paired by number; those that only one side has are left out. `tolerance` is that of `first_score`.
    """
    return compare_all(games, [other_games], tolerance)


def compare_all(
    baseline_games: pd.DataFrame,
    others: Iterable[pd.DataFrame],
    tolerance: float = DEFAULT_TOLERANCE,
    apart: Apart | None = None,
    asked: Sequence[str] = (),
) -> pd.DataFrame:
    """As `compare`, for tables that are loaded one at a time and corrected together.

    Each metric in `asked` is corrected by itself.
    """
    check_tolerance(tolerance)
    baseline = Columns(baseline_games)
    baseline_name = baseline.variant()
    tests = list(_tests(baseline, others, apart or {}))
    names = [test.metric for test in tests]
    adjusted = holm_by_family([math.nan if test.is_fixed else test.p for test in tests], names, asked)
    open_tests = np.ones(len(tests))
    for family in families(names, asked):
        open_tests[family] = max(1, int(np.count_nonzero(adjusted[family] >= ALPHA)))
    rows = []
    for test, p, critical in zip(
        tests, adjusted.tolist(), (-special.ndtri(ALPHA / 2 / open_tests)).tolist(), strict=True
    ):
        change, allowed = test.change, tolerance_of(test.metric, tolerance)
        p = 1.0 if test.is_fixed else p
        found = verdict(change, p, allowed)
        needed, obstacle = _games_needed(test, allowed, critical) if found == "undecided" else (None, "")
        figures = test.baseline_value, test.value, change.value, change.low, change.high
        rows.append((test.variant, baseline_name, test.metric, *figures, p, found, change.n, needed, obstacle))
    return pd.DataFrame(rows, columns=COMPARISON_COLUMNS).astype({"games_needed": "Int64"})


def _tests(baseline: Columns, others: Iterable[pd.DataFrame], apart: Apart) -> Iterator[_Test]:
    before = apart.get(baseline.variant(), {})
    (baseline,) = on_common_games(baseline)
    whole_baseline: dict[str, Sample] = {}
    for table in others:
        if not len(Columns(table)):
            raise ValueError("A table to compare has no games.")
        for variant, games in by_variant(table):
            ours, theirs = on_common_games(games, baseline)
            known = whole_baseline if theirs is baseline else {}
            for name, metric in metrics_of(ours, theirs).items():
                if name not in known:
                    known[name] = sample_of(theirs, metric)
                sample = sample_of(ours, metric)
                yield _Test(variant, name, known[name].value, sample.value, len(ours), *difference(sample, known[name]))
            for name, after in apart.get(variant, {}).items():
                if name in before:
                    change = after.minus(before[name])
                    count = len(ours) if name == DEAL_SPREAD else change.n
                    yield _Test(
                        variant, name, before[name].value, after.value, count, change, change.p_against_zero, NO_MEMBERS
                    )


def _games_needed(test: _Test, tolerance: float, critical: float) -> tuple[int | None, str]:
    """The games that would settle an open row if the difference stays put, or else what stands in the way.

    They are the fewer of those that would show `same` and that would show a change.
    """
    change, pairs, members = test.change, test.pairs, test.members
    if math.isnan(change.low):
        return None, "repeats" * change.is_of_repeats
    down, up = change.value - change.low, change.high - change.value
    for_same = max(
        games_to_narrow(pairs, up, tolerance - change.value, change.floor),
        games_to_narrow(pairs, down, tolerance + change.value, change.floor),
    )
    by_luck = math.sqrt(max((down if change.value > 0 else up) ** 2 - members.reach() ** 2, 0))
    reach = math.hypot(by_luck * critical / Z, members.reach(critical))
    needed = min(for_same, games_to_narrow(pairs, reach, abs(change.value), members.floor(critical)))
    return practical_games(needed, pairs), "members" * (math.isinf(needed) and change.floor > 0)
