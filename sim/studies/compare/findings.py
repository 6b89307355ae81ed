"""What `lbf compare` finds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from sim.analysis.metrics import HEADLINE
from sim.runner.store.folder import Run
from sim.studies.shared.judging.common_findings import Findings
from sim.studies.shared.judging.conclusions import ask_panel, change_conclusions, fairness_conclusions
from sim.studies.shared.judging.groups import COMPARISON_FILE, Shifts, groups
from sim.studies.shared.judging.measured import Measured, measure
from sim.studies.shared.judging.same_games import SameGames, same_games_in


@dataclass(frozen=True, kw_only=True)
class CompareFindings(Findings):
    baseline: Measured
    variants: Sequence[Measured]
    shifts: Mapping[str, Shifts]  # by variant
    same: SameGames


def find(run: Run) -> CompareFindings:
    played = groups(run)
    baseline, *variants = (measure(run, series, [HEADLINE]) for series in played[0].series.values())
    return CompareFindings(
        run=run,
        baseline=baseline,
        variants=variants,
        shifts=played[0].shifts(),
        same=same_games_in(run),
        tables={COMPARISON_FILE: pd.concat([group.comparison for group in played])},
        checked=[series for group in played for series in group.others],
        panel=ask_panel(played, lambda group: [*fairness_conclusions(group), *change_conclusions(group)]),
    )
