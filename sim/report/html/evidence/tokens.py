"""How often each token is drawn, and how its drawers fare."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from sim.analysis.columns import Array
from sim.analysis.metrics import FAIR_SCORE, METRICS
from sim.analysis.stats.estimate import Estimate
from sim.analysis.stats.sample import sample_from
from sim.analysis.summary import estimate_sample
from sim.report.document import Cell, Intervals, Point, Table
from sim.report.formatting import figure, interval
from sim.report.grammar import counted
from sim.report.html.evidence.outcomes import ANY_RATE
from sim.report.html.evidence.trace import Trace

_DRAWS = replace(METRICS["tokens_drawn"], ceiling=None)


def draws_a_game(trace: Trace, token: str) -> Estimate:
    return estimate_sample(sample_from(trace.games, _DRAWS, _per_game(trace, trace.equals("token", token))))


def drawn_by_winner(trace: Trace, token: str) -> Estimate:
    """The share of its draws that the winner made. Draws in one game share its result, so games are the sample."""
    winner_sign = trace.winner_sign[trace.game]
    drawn = trace.equals("token", token) & (winner_sign != 0)
    by_winner = drawn & (trace.equals("seat", "first") == (winner_sign > 0))
    return estimate_sample(
        sample_from(trace.games, _DRAWS, _per_game(trace, by_winner), _per_game(trace, drawn))
    ).clipped(0, 1)


def draws_table(trace: Trace, pile: Mapping[str, int]) -> Table:
    found = {token: draws_a_game(trace, token) for token, count in pile.items() if count}
    rows: list[list[str | Cell]] = [
        [token, Cell(figure(_DRAWS.name, each.value), each.value), Cell(interval(_DRAWS.name, each), each.low)]
        for token, each in found.items()
    ]
    return Table(("Token", "Draws a game", "95% interval"), rows)


def drawer_wins(trace: Trace, pile: Mapping[str, int]) -> Intervals:
    found = {token: drawn_by_winner(trace, token) for token, count in pile.items() if count}
    points = [Point(token, each, f"in {counted(each.n, 'game')}") for token, each in found.items()]
    return Intervals("Who drew it, won: an association, not a cause", ANY_RATE, points, FAIR_SCORE)


def _per_game(trace: Trace, chosen: Array) -> Array:
    return np.bincount(trace.game[chosen], minlength=len(trace))
