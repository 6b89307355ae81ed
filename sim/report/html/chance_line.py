"""The line of winning chances under a replay's board."""

from typing import NamedTuple

import numpy as np

from sim.report.turning import turning_phrase, turning_point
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
    sentence = f"At action {at + 1:,} {turning_phrase(recording.chances, recording.winner, at)}."
    return ChanceLine(points, at + 1, round(across[at], 2), round(down[at], 1), sentence)
