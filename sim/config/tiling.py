"""Geometry: turning tiles, the notation of a deal, and the board that it makes."""

from collections.abc import Sequence

from sim.config.errors import ConfigError, Invalid, Where
from sim.config.model import CURRENTS, Board, Face, Placed
from sim.config.reading import grids
from sim.config.reading.tree import Text

_ARROWS = "".join(CURRENTS)  # clockwise
_ARROWS_TURNED = str.maketrans(_ARROWS, _ARROWS[1:] + _ARROWS[0])


def turned(face: Face, degrees: int) -> Face:
    """The face after a clockwise turn by a multiple of 90 degrees. Its currents turn with it."""
    for _ in range(degrees // 90 % 4):
        face = tuple("".join(column).translate(_ARROWS_TURNED) for column in zip(*reversed(face), strict=True))
    return face


def layout_text(layout: Sequence[Sequence[Placed]]) -> str:
    """A deal with every turn written out: `blue@90 red@0/yellow@180 green@270`."""
    return "/".join(" ".join(f"{tile}@{degrees}" for tile, degrees in row) for row in layout)


def parse_layout(text: str) -> tuple[tuple[Placed, ...], ...]:
    try:
        rows = grids.layout(Text(text, Where("")))
    except Invalid as invalid:
        raise ConfigError.of(invalid.at(Where(""), "layout")) from None
    return tuple(tuple(Placed(*entry) for entry in row) for row in rows)


def board_rows(board: Board, layout: Sequence[Sequence[Placed]]) -> tuple[str, ...]:
    """The whole board of one deal as rows of space symbols, top row first."""
    rows: list[str] = []
    for entries in layout:
        faces = [turned(board.tiles[tile], degrees) for tile, degrees in entries]
        rows += ["".join(parts) for parts in zip(*faces, strict=True)]
    return tuple(rows)
