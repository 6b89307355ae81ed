"""Variants in order of how well they meet the goals, and which of them cannot be told from the best."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from sim.analysis.columns import Columns
from sim.analysis.comparison import Apart
from sim.analysis.fairness import stalling
from sim.analysis.goals import Goal, Line, Status, anchored, tie_breakers
from sim.analysis.metrics import HEADLINE, METRICS
from sim.analysis.stats.contrasts import Contrasts, Term
from sim.analysis.stats.estimate import ALPHA, Estimate, Z
from sim.analysis.stats.sample import sample_of
from sim.analysis.summary import estimate_sample

_DIGITS = 9  # so that rounding error breaks no ties


class _Entry(NamedTuple):
    """Sorts best first."""

    stalled: bool
    miss: float
    off_centre: float
    position: int
    estimates: dict[str, Estimate]


def rank(
    names: Sequence[str],
    load: Callable[[str], pd.DataFrame],
    goals: Sequence[Goal],
    apart: Apart | None = None,
    looks: int = 1,
) -> pd.DataFrame:
    """Best first. Each goal's metric has the columns METRIC, METRIC_low and METRIC_high. Ties keep their order.

    The first name is the baseline, for goals with a direction. A goal for a metric that has games of its own needs
    `apart`. `looks` is how often these games may have been ranked before play stopped.
    """
    if not goals:
        raise ValueError("A ranking needs at least one goal.")
    metrics = list(dict.fromkeys(goal.metric for goal in goals))
    contrasts = Contrasts(len(names), metrics)
    entries = []
    for position, name in enumerate(names):
        games = Columns(load(name))
        contrasts.add(position, games)
        found = {
            metric: apart[name][metric]
            if apart and METRICS[metric].has_own_games
            else estimate_sample(sample_of(games, METRICS[metric]))
            for metric in metrics
        }
        if not position:
            goals = anchored(goals, found)
        miss = round(sum(goal.miss(found[goal.metric].value) for goal in goals), _DIGITS)
        off_centre = round(sum(goal.off_centre(found[goal.metric].value) for goal in tie_breakers(goals)), _DIGITS)
        entries.append(_Entry(HEADLINE in metrics and bool(stalling(games)), miss, off_centre, position, found))
    entries.sort()
    # Any of the others could have come out on top by luck, so the risk is shared out among them.
    risk = ALPHA / max(1, len(names) - 1) / looks
    rows = []
    for place, entry in enumerate(entries, start=1):
        tied = place == 1 or not _behind(entry, entries[0], goals, contrasts, risk)
        figures = [figure for found in entry.estimates.values() for figure in (found.value, found.low, found.high)]
        rows.append((names[entry.position], place, entry.miss, _status(entry, goals), tied, entry.stalled, *figures))
    figure_columns = [metric + suffix for metric in metrics for suffix in ("", "_low", "_high")]
    columns = ["variant", "rank", "miss", "goals_status", "tied_with_best", "stalled", *figure_columns]
    return pd.DataFrame(rows, columns=columns)


def _status(entry: _Entry, goals: Sequence[Goal]) -> Status:
    statuses = {goal.status(entry.estimates[goal.metric]) for goal in goals}
    if entry.stalled or "failed" in statuses:
        return "failed"
    return "undecided" if "undecided" in statuses else "met"


def _behind(entry: _Entry, best: _Entry, goals: Sequence[Goal], contrasts: Contrasts, risk: float) -> bool:
    """Whether the games show that the entry is truly worse than the best, by the measure that ordered them."""
    if entry.stalled != best.stalled or math.isinf(entry.miss):
        return entry.stalled != best.stalled or math.isfinite(best.miss)
    pair = np.array([entry.position, best.position])

    def value(of: _Entry, metric: str) -> float:
        return of.estimates[metric].value if METRICS[metric].has_own_games else contrasts.value(metric, of.position)

    ours, theirs = ([value(each, goal.metric) for goal in goals] for each in (entry, best))

    def clear_gap(our_lines: list[Line], their_lines: list[Line]) -> bool:
        gap = sum(map(Line.at, our_lines, ours)) - sum(map(Line.at, their_lines, theirs))
        if gap <= 0:
            return False
        slopes = np.array([(our.slope, -their.slope) for our, their in zip(our_lines, their_lines, strict=True)])
        terms = [Term(goal.metric, pair, weights) for goal, weights in zip(goals, slopes, strict=True) if weights.any()]
        paired = [term for term in terms if not METRICS[term.metric].has_own_games]
        # A metric with games of its own has an error that is unrelated to the others.
        reaches = [
            abs(weight) * _reach(each.estimates[metric], downwards=weight > 0)
            for metric in entry.estimates
            if METRICS[metric].has_own_games
            for weight, each in zip(
                sum((term.weights for term in terms if term.metric == metric), np.zeros(2)), (entry, best), strict=True
            )
            if weight
        ]
        return contrasts.p_above(gap, paired, math.hypot(*reaches) / Z) < risk

    def clearly_worse(lines: list[list[Line]]) -> bool:
        # The best may truly lie on another side of a goal than it seems to, so the gap must hold for each side.
        our_lines, seen = _highest_lines(lines, ours), _highest_lines(lines, theirs)
        sides = [[*seen[:at], line, *seen[at + 1 :]] for at, options in enumerate(lines) for line in options]
        return all(clear_gap(our_lines, their_lines) for their_lines in sides)

    if entry.miss > best.miss and clearly_worse([goal.miss_lines() for goal in goals]):
        return True
    centre_decides = (not best.miss or len(goals) == 1) and entry.off_centre > best.off_centre
    breakers = tie_breakers(goals)
    lines = [goal.off_centre_lines() if goal in breakers else [Line(0, 0)] for goal in goals]
    return centre_decides and clearly_worse(lines)


def _reach(found: Estimate, downwards: bool) -> float:
    return found.value - found.low if downwards else found.high - found.value


def _highest_lines(lines: list[list[Line]], values: list[float]) -> list[Line]:
    return [max(options, key=partial(Line.at, value=value)) for options, value in zip(lines, values, strict=True)]
