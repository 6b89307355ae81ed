"""What each tile does by its place and turn, in words and pictures."""

from typing import Any

import pandas as pd

from sim.analysis.metrics import FAIR_SCORE, HEADLINE
from sim.analysis.stats.estimate import ALPHA, Estimate
from sim.config import Board
from sim.report.document import Block, Grid, Intervals, Point, Section
from sim.report.words import figure, listed

_EFFECTS_IN_TERMINAL, _EFFECTS_ON_PAGE = 3, 16


def _place(row: Any, board: Board) -> str:
    """By its bottom left space, as a spin names it."""
    column, rank = row.column * board.tile_size, (len(board.layout) - 1 - row.row) * board.tile_size + 1
    return f"{chr(ord('a') + column)}{rank}"


def _tile(row: Any) -> str:
    return f"{row.tile}" if pd.isna(row.degrees) else f"{row.tile}@{int(row.degrees)}"


def _term(row: Any, board: Board) -> str:
    return f"{_tile(row)} at {_place(row, board)}"


def _largest(effects: pd.DataFrame, count: int) -> list[Any]:
    return sorted(effects.to_records(), key=lambda row: (not row.p_adjusted < ALPHA, -abs(row.effect)))[:count]


def strongest_effects(effects: pd.DataFrame, board: Board, score: str) -> str:
    clear = [row for row in _largest(effects, _EFFECTS_IN_TERMINAL) if row.p_adjusted < ALPHA]
    if not clear:
        return "No tile, in any place or turn, has an effect that these games can show."
    told = [f"{_term(row, board)} ({figure(HEADLINE, row.effect, is_change=True)} points)" for row in clear]
    return f"The tiles that move {score} most, by their bottom left space: {listed(told)}."


def effects_sections(effects: pd.DataFrame, board: Board) -> list[Section]:
    if not len(effects):
        return []
    points = [
        Point(
            _term(row, board),
            Estimate(row.effect, row.low, row.high, row.n),
            "undecided" if not row.p_adjusted < ALPHA else "higher" if row.effect > 0 else "lower",
        )
        for row in _largest(effects, _EFFECTS_ON_PAGE)
    ]
    records = effects.sort_values(["tile", "degrees"], na_position="first").to_records()
    rows = [(_tile(row), _place(row, board), FAIR_SCORE + row.effect) for row in records]
    cells = pd.DataFrame(rows, columns=["tile", "place", "score"])
    grid = cells.pivot(index="tile", columns="place", values="score").reindex(cells["tile"].unique())
    noise = float((effects["high"] - effects["low"]).max() / 2)
    blocks: list[Block] = [
        "How the deals with a tile in some place differ from all deals. A place is named by its bottom left space; "
        "a tile without @ stands for all its turns. Verdicts allow for the number of tiles and places, but the "
        "largest of many effects are partly lucky.",
        Intervals("The largest effects", HEADLINE, points, reference=0, are_changes=True),
        Grid("Each effect, added to an even 50%", HEADLINE, "Tile", "Place", grid, FAIR_SCORE, noise),
    ]
    return [Section("What each tile does, by place and turn", blocks)]
