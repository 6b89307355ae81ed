"""Who is ahead as the games go on."""

import math
from typing import NamedTuple

import numpy as np

from sim.analysis.columns import Array
from sim.config.limits import MAX_TURNS
from sim.report.chart.scale import Scale, Tick
from sim.report.html.evidence.trace import Trace

STANDINGS = ("first-won", "first-ahead", "level", "drawn", "second-ahead", "second-won")
_MOST_MOMENTS = 100
_SHARE_ENDED = 0.9  # of games, by the right edge


class LeadChart(NamedTuple):
    areas: dict[str, str]  # each standing's outline, as SVG points in a square of 100
    across: list[Tick]
    up: list[Tick]


def standings(trace: Trace, moments: Array) -> dict[str, Array]:
    """The share of games in each standing, after each of these turns."""
    clock = trace.game * (MAX_TURNS + 1) + trace.numbers("turn")
    asked = np.arange(len(trace))[:, None] * (MAX_TURNS + 1) + np.minimum(moments, MAX_TURNS)
    lead = trace.lead[clock.searchsorted(asked, side="right") - 1]
    over, winner_sign = trace.games.numbers("turns")[:, None] <= moments, trace.winner_sign[:, None]
    found = (
        over & (winner_sign > 0),
        ~over & (lead > 0),
        ~over & (lead == 0),
        over & (winner_sign == 0),
        ~over & (lead < 0),
        over & (winner_sign < 0),
    )
    return {standing: games.mean(axis=0) for standing, games in zip(STANDINGS, found, strict=True)}


def chart(trace: Trace) -> LeadChart:
    last = math.ceil(np.quantile(trace.games.numbers("turns").astype(np.int64), _SHARE_ENDED))
    step = 2 * math.ceil(last / 2 / _MOST_MOMENTS)  # even, so that both players have had as many turns
    moments = np.arange(0, last + step, step)
    across = Scale(0, int(moments[-1]))
    places = [across.at(moment) for moment in moments.tolist()]
    areas, floor = {}, np.full(len(moments), 100.0)
    for standing, shares in standings(trace, moments).items():
        top = floor - 100 * shares
        if shares.any():
            outline = zip([*places, *places[::-1]], [*top, *floor[::-1]], strict=True)
            areas[standing] = " ".join(f"{x:g},{y:z.1f}" for x, y in outline)
        floor = top
    return LeadChart(areas, across.ticks(least_step=1), Scale(0, 1).ticks(percent=True, least_step=0.25))


def winners_deficits(trace: Trace) -> Array:
    """For each game, the most captures that its winner was behind; 0 for a draw."""
    deficits = np.zeros(len(trace), np.int64)
    np.maximum.at(deficits, trace.game, -trace.lead * trace.winner_sign[trace.game])
    return deficits
