"""Piles in order of promise, by their modelled figures."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from scipy import special

from sim.analysis.columns import Array, Floats
from sim.analysis.goals import Goal
from sim.analysis.metrics import METRICS
from sim.analysis.mixes.model import Predictions

_AS_GOOD = 0.1  # tolerances of expected miss
_DIGITS = 4  # so that no processor's last digits decide between piles


def best_first(figures: Mapping[str, Predictions], goals: Sequence[Goal], changed: Array) -> Array:
    """Rows. Those that are about the likeliest to lie within the ranges lead, by `gain` and then by `changed` tokens.

    The rest follow by how far they are expected to miss. A goal whose metric has no figures is left out.
    """
    goals = [goal for goal in goals if goal.metric in figures]
    ranges = (expected_miss(goal, figures[goal.metric]) for goal in goals if not goal.direction)
    miss = sum(ranges, np.zeros(len(changed))).round(_DIGITS)
    behind = np.where(miss <= miss.min() + _AS_GOOD, 0, miss)
    gains = sum((gain(goal, figures[goal.metric].value) for goal in goals if goal.direction), np.zeros(len(changed)))
    return np.lexsort((miss, changed, -gains.round(_DIGITS), behind))


def gain(goal: Goal, values: Floats) -> Floats:
    """For a goal of `more` or `less`, in tolerances. Higher is better."""
    return values * ((1 if goal.direction == "more" else -1) / METRICS[goal.metric].tolerance)


def expected_miss(goal: Goal, found: Predictions) -> Floats:
    """`Goal.miss`, averaged over what each figure may truly be. So a pile near an end has some."""
    error, total = np.maximum(found.error, 1e-9), np.zeros(len(found.value))
    for outwards, end in zip((-1, 1), goal.bounds, strict=True):
        if math.isfinite(end):
            beyond = outwards * (found.value - end) / error
            total += error * (beyond * special.ndtr(beyond) + np.exp(-(beyond**2) / 2) / math.sqrt(2 * math.pi))
    return total / METRICS[goal.metric].tolerance
