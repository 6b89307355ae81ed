"""Where people's games differ from the bots' by more than chance."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from sim.analysis.columns import Array, Columns
from sim.analysis.metrics import METRICS
from sim.analysis.people.figures import samples
from sim.analysis.significance import holm
from sim.analysis.stats.estimate import ALPHA
from sim.analysis.stats.sample import Sample, sample_of
from sim.analysis.summary import estimate_sample

# Each asks something that the others do not, since every further test makes a real difference harder to find.
COMPARED = ("first_score", "draw_rate", "turns", "margin", "wipeout_rate", "rule_win_rate", "quiet_rate")
_SHUFFLES = 20_000


class Disagreement(NamedTuple):
    variant: str
    metric: str
    people: float
    bots: float
    n: int
    p_adjusted: float

    @property
    def verdict(self) -> str:
        """Never `same`: a few games cannot show that."""
        return ("higher" if self.people > self.bots else "lower") if self.p_adjusted < ALPHA else "undecided"


def disagreements(tables: Mapping[str, tuple[pd.DataFrame, pd.DataFrame]]) -> list[Disagreement]:
    """From each variant's games by people and by bots. Holm's correction runs over all that are returned."""
    found = []
    for variant, (people, bots) in tables.items():
        known, columns = samples(people), Columns(bots)
        for name in filter(known.__contains__, COMPARED):
            ours, theirs = known[name], sample_of(columns, METRICS[name])
            if ours.n and theirs.n and (ours.values.any() or theirs.values.any()):
                slack = estimate_sample(theirs).floor
                p = math.nan if theirs.is_of_repeats else permutation_p(_counted(ours), _counted(theirs), slack)
                found.append(Disagreement(variant, name, ours.value, theirs.value, ours.n, p))
    adjusted = holm([each.p_adjusted for each in found])
    return [each._replace(p_adjusted=float(p)) for each, p in zip(found, adjusted, strict=True)]


def permutation_p(ours: Array, theirs: Array, slack: float = 0) -> float:
    """Two-sided, for the mean. It holds for any number of games and any shape of their values.

    Only a difference beyond `slack` counts: another club's members might have moved the bots' mean by that much.
    """
    values, counts = np.unique(np.concatenate([ours, theirs]).astype(float), return_counts=True)
    dealt = np.random.default_rng(0).multivariate_hypergeometric(counts, len(ours), _SHUFFLES)
    totals, seen = np.einsum("ij,j->i", dealt, values), ours.sum(dtype=float)
    margin = slack * len(ours)
    as_far = int(min(np.count_nonzero(totals <= seen + margin), np.count_nonzero(totals >= seen - margin)))
    return min(1.0, 2 * (as_far + 1) / (_SHUFFLES + 1))


def _counted(sample: Sample) -> Array:
    return sample.values if sample.per is None else sample.values[sample.per != 0]
