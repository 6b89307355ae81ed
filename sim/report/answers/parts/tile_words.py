"""What each tile does by its place and turn, in words and pictures."""

import math
from collections.abc import Sequence

import pandas as pd

from sim.analysis.metrics import FAIR_SCORE, HEADLINE
from sim.report.document import Block, Grid, Intervals, Point, Section
from sim.report.words import figure, listed
from sim.studies.layouts.findings import TileEffect

_EFFECTS_IN_TERMINAL, _EFFECTS_ON_PAGE = 3, 16


def strongest_effects(effects: Sequence[TileEffect], score: str) -> str:
    clear = [each for each in _largest(effects, _EFFECTS_IN_TERMINAL) if each.is_clear]
    if not clear:
        return "No tile, in any place or turn, has an effect that these games can show."
    told = [f"{_term(each)} ({figure(HEADLINE, each.effect.value, is_change=True)} points)" for each in clear]
    return f"The tiles that move {score} most, by their bottom left space: {listed(told)}."


def effects_sections(effects: Sequence[TileEffect]) -> list[Section]:
    if not effects:
        return []
    points = [
        Point(
            _term(each),
            each.effect,
            "undecided" if not each.is_clear else "higher" if each.effect.value > 0 else "lower",
        )
        for each in _largest(effects, _EFFECTS_ON_PAGE)
    ]
    in_order = sorted(effects, key=lambda each: (each.tile, -1 if each.degrees is None else each.degrees))
    cells = {(_tile(each), each.place): FAIR_SCORE + each.effect.value for each in in_order}
    tiles, places = list(dict.fromkeys(map(_tile, in_order))), sorted({each.place for each in effects})
    grid = pd.DataFrame([[cells.get((tile, place), math.nan) for place in places] for tile in tiles], tiles, places)
    noise = max((each.effect.half_width for each in effects if each.effect.half_width > 0), default=0)
    blocks: list[Block] = [
        "How the deals with a tile in some place differ from all deals. A place is named by its bottom left space; "
        "a tile without @ stands for all its turns. Verdicts allow for the number of tiles and places, but the "
        "largest of many effects are partly lucky.",
        Intervals("The largest effects", HEADLINE, points, reference=0, are_changes=True),
        Grid("Each effect, added to an even 50%", HEADLINE, "Tile", "Place", grid, FAIR_SCORE, noise),
    ]
    return [Section("What each tile does, by place and turn", blocks)]


def _tile(effect: TileEffect) -> str:
    return effect.tile if effect.degrees is None else f"{effect.tile}@{effect.degrees}"


def _term(effect: TileEffect) -> str:
    return f"{_tile(effect)} at {effect.place}"


def _largest(effects: Sequence[TileEffect], count: int) -> list[TileEffect]:
    return sorted(effects, key=lambda each: (not each.is_clear, -abs(each.effect.value)))[:count]
