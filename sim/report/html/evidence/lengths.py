"""A histogram of game lengths."""

import math
from typing import NamedTuple

import numpy as np

from sim.analysis.columns import Array
from sim.report.chart.scale import Scale, Tick, round_step

_MOST_BARS = 50
_LONGEST_SHARE = 0.005  # of games, which may lie beyond the axis, so that a few stalled ones do not squash the rest


class Bar(NamedTuple):
    first_turn: int
    last_turn: int
    games: int
    height: float


class Lengths(NamedTuple):
    bars: list[Bar]
    across: list[Tick]
    up: list[Tick]
    median: float  # its place on the axis
    beyond: int  # games longer than the last bar
    longest: int


def chart(turns: Array, median: float) -> Lengths:
    counts = np.bincount(turns)[1:]
    reach = int(counts.cumsum().searchsorted((1 - _LONGEST_SHARE) * len(turns))) + 1
    # Games mostly end on the winner's turn, so bars of an odd width would zigzag when one seat wins more.
    width = 2 * max(int(round_step(reach / 2 / _MOST_BARS)), 1)
    starts = range(0, max(reach, 5 * width), width)
    games = [int(counts[start : start + width].sum()) for start in starts]
    step = round_step(max(games) / len(turns) / 5)
    up = Scale(0, math.ceil(max(games) / len(turns) / step) * step)
    across = Scale(0.5, len(starts) * width + 0.5)
    return Lengths(
        bars=[Bar(start + 1, start + width, n, up.at(n / len(turns))) for start, n in zip(starts, games, strict=True)],
        across=across.ticks(least_step=1),
        up=up.ticks(percent=True, least_step=step),
        median=across.at(median),
        beyond=len(turns) - sum(games),
        longest=len(counts),
    )
