"""Boards and tiles, ready to draw. A space is one unit, and y counts down from the top row."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

from sim.config import Config, board_rows, parse_layout
from sim.report.html.art import badges, looks, space_art, symbol_art
from sim.report.rulebook import kinds_on_tiles, mark_sentence, space_sentence, turn_words

_MARKS = {
    "shelter": "A frame: a shelter",
    "closed": "Closed to all fish",
    "limited": "Closed to some sizes",
    "once": "Works once in the game",
    "once_per_player": "Works once for each player",
    "wrap": "The left and right edges are joined",
}


class Drawing(NamedTuple):
    width: int
    height: int
    tile_size: int
    features: list[tuple[int, int, str]]  # x, y and picture of each space that is not plain sea
    wraps: bool = False

    @property
    def edge(self) -> float:
        """The margin for the names of rows and columns."""
        return max(0.45, 0.058 * max(self.width, self.height))

    @property
    def seam(self) -> float:
        """The margin for the arrows at joined edges."""
        return 0.22 * self.wraps


class TilePlace(NamedTuple):
    x: int
    y: int
    tile: str
    degrees: int
    spaces: str  # "a4 to c6"
    turn: str


class KeyLine(NamedTuple):
    art: str
    text: str


def draw_face(config: Config, rows: Sequence[str]) -> Drawing:
    art = symbol_art(config)
    spaces = [(x, y, art[symbol]) for y, row in enumerate(rows) for x, symbol in enumerate(row)]
    return Drawing(len(rows[0]), len(rows), config.board.tile_size, [space for space in spaces if space[2] != "sea"])


def draw_deal(config: Config, layout: str) -> Drawing:
    return draw_face(config, board_rows(config.board, parse_layout(layout)))._replace(wraps=config.board.wrap)


def tile_places(config: Config, layout: str) -> list[TilePlace]:
    """Where each tile of a deal goes, in reading order."""
    side, height, places = config.board.tile_size, config.board.height, []
    for row, entries in enumerate(parse_layout(layout)):
        for column, (tile, degrees) in enumerate(entries):
            x, y = column * side, row * side
            spaces = f"{ascii_lowercase[x]}{height - y - side + 1} to {ascii_lowercase[x + side - 1]}{height - y}"
            places.append(TilePlace(x, y, tile, degrees, spaces, turn_words(degrees)))
    return places


def corner_of(config: Config, space: str) -> tuple[int, int]:
    return ascii_lowercase.index(space[0]), config.board.height - int(space[1:])


def arrow(config: Config, step: str) -> str:
    """A step such as `a1-a2`, as an SVG path that keeps clear of the middles of both spaces."""
    start, end = (complex(*corner_of(config, space)) + 0.5 + 0.5j for space in step.split("-"))
    way = (end - start) / abs(end - start)
    tip = end - 0.12 * way
    points = start + 0.3 * way, tip, tip - (0.2 + 0.16j) * way, tip, tip - (0.2 - 0.16j) * way
    return "".join(f"{verb}{at.real:.2f} {at.imag:.2f}" for verb, at in zip("MLMLL", points, strict=True))


def legend(config: Config) -> list[KeyLine]:
    """Each kind of space that the tiles have, each sign on them, and each mark that a fish can have."""
    kinds = [kind for kind in kinds_on_tiles(config) if kind != "sea"]
    marks = {"wrap"} if config.board.wrap else set()
    for kind, look in looks(config).items():
        if kind in kinds:
            marks |= {look.entry, look.uses, "shelter" * look.shelter}
    spaces = [KeyLine(space_art(config, kind), space_sentence(config, kind)) for kind in kinds]
    signs = [KeyLine(f"mark-{mark}", f"{text}.") for mark, text in _MARKS.items() if mark in marks]
    return spaces + signs + [KeyLine(badge.id, mark_sentence(config, name)) for name, badge in badges(config).items()]
