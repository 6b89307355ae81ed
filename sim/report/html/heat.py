"""Colours for heat maps. All are light enough to carry dark text, and none relies on red against green."""

import math
from typing import NamedTuple

import numpy as np

from sim.analysis.metrics import METRICS
from sim.report.document import Grid
from sim.report.formatting import figure

_PALE = (250, 250, 247)
_BLUE = (74, 150, 214)
_ORANGE = (240, 150, 50)
_VIOLET = (160, 125, 210)
_LEAST_REACH = 2  # times the tolerance or the noise; a narrower scale would paint noise in strong colours


class Shade(NamedTuple):
    text: str
    colour: str


class ShadedGrid(NamedTuple):
    columns: list[str]
    rows: list[tuple[str, list[Shade | None]]]
    key: list[Shade]
    is_cut: bool


def rising(share: float) -> str:
    """From pale at 0 to full colour at 1."""
    return _blend(_VIOLET, share)


def diverging(lean: float) -> str:
    """From orange at -1 to blue at 1: the second and the first player's colours."""
    return _blend(_BLUE if lean > 0 else _ORANGE, abs(lean))


def shade_grid(grid: Grid, limit: int) -> ShadedGrid:
    shown = grid.values.iloc[:limit, :limit]
    values = shown.to_numpy(dtype=float, na_value=math.nan)
    known = values[np.isfinite(values)]
    if not len(known):
        known = np.array([grid.centre or 0.0])
    least_reach = _LEAST_REACH * max(METRICS[grid.metric].tolerance, grid.noise)
    origin = float(known.min()) if grid.centre is None else grid.centre
    reach = max(float(np.abs(known - origin).max()), least_reach)
    paint = rising if grid.centre is None else diverging

    def shade(value: float) -> Shade:
        return Shade(figure(grid.metric, value), paint((value - origin) / reach))

    ends = [origin, float(known.max())] if grid.centre is None else [origin - reach, origin, origin + reach]
    return ShadedGrid(
        columns=[str(label) for label in shown.columns],
        rows=[
            (str(label), [shade(value) if math.isfinite(value) else None for value in row])
            for label, row in zip(shown.index, values.tolist(), strict=True)
        ],
        key=[shade(end) for end in ends],
        is_cut=shown.shape != grid.values.shape,
    )


def _blend(colour: tuple[int, int, int], share: float) -> str:
    return "#" + "".join(f"{round(pale + (full - pale) * share):02x}" for pale, full in zip(_PALE, colour, strict=True))
