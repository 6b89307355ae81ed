"""Do two changes do more or less together than their sum?

The interaction is both - one - other + baseline. All four play the same game numbers, so its interval allows for the
pairing, and for the members of each variant's club.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from sim.analysis.columns import Columns
from sim.analysis.metrics import DEFAULT_TOLERANCE, HEADLINE
from sim.analysis.significance import Verdict, holm, tolerance_of, verdict
from sim.analysis.stats.contrasts import Contrasts, Term
from sim.analysis.stats.estimate import BLANK, Estimate
from sim.config.modules import ModulePair

# Few, so that they do not drown each other. The mean length stands for the median, as only means add up.
INTERACTION_METRICS = (HEADLINE, "turns", "comeback_rate", "wipeout_rate")
_WEIGHTS = np.array([1.0, -1.0, -1.0, 1.0])
_COLUMNS = [
    *("variant", "module", "other_module", "metric", "baseline_value", "module_change", "other_module_change"),
    *("sum_of_changes", "change_together", "interaction", "low", "high", "p_adjusted", "verdict", "together"),
]


class Interaction(NamedTuple):
    pair: ModulePair
    metric: str
    baseline_value: float
    changes: tuple[float, float]  # of each alone, from the baseline
    excess: Estimate  # the change of both together, less the sum of those two
    p_adjusted: float
    verdict: Verdict

    @property
    def added_up(self) -> float:
        return sum(self.changes)

    @property
    def together(self) -> float:
        return self.added_up + self.excess.value

    @property
    def is_clear(self) -> bool:
        return self.verdict in ("higher", "lower")

    @property
    def reading(self) -> str:
        """Two changes that each shorten the game do more than their sum if it is shorter still."""
        if not self.is_clear:
            return "adds up" if self.verdict == "same" else "undecided"
        return "more" if abs(self.together) > abs(self.added_up) else "less"


def interactions(
    baseline: str,
    pairs: Sequence[ModulePair],
    load: Callable[[str], pd.DataFrame],
    tolerance: float = DEFAULT_TOLERANCE,
) -> list[Interaction]:
    """All pairs and metrics are corrected together: where all only add up, one study in 20 names any."""
    names = list(dict.fromkeys([baseline, *(name for pair in pairs for name in pair)]))
    contrasts = Contrasts(len(names), INTERACTION_METRICS)
    for place, name in enumerate(names):
        contrasts.add(place, Columns(load(name)))
    asked = [(pair, metric) for pair in pairs for metric in INTERACTION_METRICS]
    tests = []
    for pair, metric in asked:
        places = np.array([*map(names.index, pair), 0])
        is_known = contrasts.known(metric)[places].all()
        tests.append(contrasts.estimate(Term(metric, places, _WEIGHTS)) if is_known else (BLANK, math.nan))
    found = []
    for (pair, metric), (excess, _), p in zip(asked, tests, holm([p for _, p in tests]).tolist(), strict=True):
        before, one, other = (contrasts.value(metric, names.index(name)) for name in (baseline, pair.one, pair.other))
        judged = verdict(excess, p, tolerance_of(metric, tolerance))
        found.append(Interaction(pair, metric, before, (one - before, other - before), excess, p, judged))
    return found


def interactions_table(found: Sequence[Interaction]) -> pd.DataFrame:
    rows = [
        (
            *(*each.pair, each.metric, each.baseline_value, *each.changes, each.added_up, each.together),
            *(each.excess.value, each.excess.low, each.excess.high, each.p_adjusted, each.verdict, each.reading),
        )
        for each in found
    ]
    return pd.DataFrame(rows, columns=_COLUMNS)
