"""The line of winning chances under a replay's board."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sim.runner.replay import Recording

_MOST_POINTS = 400


class ChanceLine(NamedTuple):
    points: str  # for SVG, in a square of 100
    turning_point: int | None  # the number of actions played by then
    x: float
    y: float
    sentence: str


def chance_line(recording: Recording) -> ChanceLine | None:
    if recording.chances is None or len(recording.chances) < 2:
        return None
    chances = np.asarray(recording.chances, float)
    across, down = 100 * np.arange(1, len(chances) + 1) / len(chances), 100 * (1 - chances)
    at = turning_point(recording.chances, recording.winner)
    kept = np.linspace(0, len(chances) - 1, min(len(chances), _MOST_POINTS)).round().astype(int).tolist()
    drawn = sorted({*kept, *([] if at is None else [at - 1, at])})
    points = " ".join([f"0,{down[0]:.1f}", *(f"{across[each]:.2f},{down[each]:.1f}" for each in drawn)])
    if at is None:
        return ChanceLine(points, None, 0, 0, "")
    before, after = (each if recording.winner == "first" else 1 - each for each in chances[at - 1 : at + 1])
    sentence = f"At action {at + 1:,} the {recording.winner} player's chances go from {before:.0%} to {after:.0%}."
    return ChanceLine(points, at + 1, round(across[at], 2), round(down[at], 1), sentence)


def turning_point(chances: Sequence[float], winner: str) -> int | None:
    """The index of the action that gained the winner most, from the last time that they were not the favourite."""
    if winner == "draw":
        return None
    own = np.asarray(chances, float) if winner == "first" else 1 - np.asarray(chances, float)
    start = int(np.flatnonzero(own[:-1] <= 0.5).max(initial=0))
    gains = np.diff(own[start:])
    return start + 1 + int(gains.argmax()) if gains.max() > 0 else None
