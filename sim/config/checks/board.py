"""Checks of the board: its tiles, its shape, and room for the starting fish in every deal."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from sim.config.assembly import assemble_board
from sim.config.dealing import Dealing, WorstDeal, home_sea, sea_symbols, with_sea_for
from sim.config.errors import ConfigError, Problem, Where, quoted
from sim.config.layer import Layer
from sim.config.limits import MAX_SIDE, MAX_TILES
from sim.config.model import SEATS, Board, Config, Placed
from sim.config.reading.grids import Turned
from sim.config.schema.catalogue import Key
from sim.config.spelling import normalise, suggest
from sim.config.tiling import layout_text

_LAYOUT, _SPARE = ("board", "layout"), ("board", "spare")
_SHUFFLE, _ROTATE = ("board", "shuffle"), ("board", "rotate")
_WRAP, _PINNED, _TURNS, _MIRROR = (("board", name) for name in ("wrap", "pinned", "turns", "mirror"))
_START, _HOME_ROWS = ("fish", "start"), ("fish", "home_rows")
_LEAST_WRAPPED = 3  # with two columns, the neighbours to the left and the right would be one space


def check_deal(config: Config, layout: Sequence[Sequence[Placed]]) -> None:
    """Refuse a given deal that has too little room for the starting fish. Its tiles are spelled as in the config."""
    board = with_sea_for(config.board, sea_symbols(config))
    for seat, start in zip(SEATS, config.fish.start, strict=True):
        if (sea := home_sea(board, layout, seat, config.fish.home_rows)) < start:
            cause = _too_little_sea(seat, start, config.fish.home_rows, sea, layout)
            raise ConfigError.of(Problem(Where(""), "layout", cause, "Choose another deal, or lower fish.start."))


def check_board(layer: Layer) -> Iterator[Problem]:
    values, tiles = layer.values, layer.names("board", "tiles")
    if len(tiles) > MAX_TILES:
        yield layer.blame([("board", "tiles")], f"the tiles are past the limit of {MAX_TILES:,}.", "Define fewer.")
        return
    yield from _named_tiles(layer)
    entries: dict[Key, list[Placed]] = {
        _LAYOUT: [placed for row in values[_LAYOUT] for placed in row],
        _SPARE: list(values[_SPARE]),
    }
    faces: dict[Key, None] = {}
    for key in filter(layer.is_valid, entries):
        for name in dict.fromkeys(placed.tile for placed in entries[key]):
            faces["board", "tiles", normalise(name)] = None
            if normalise(name) not in tiles and layer.is_valid(("board", "tiles", normalise(name))):
                mend = f"{suggest(name, tiles.values())} A new tile needs a face under board.tiles."
                yield layer.blame([key], f"unknown tile {quoted(name)}.", mend)
        fixed = next((placed for placed in entries[key] if placed.degrees or isinstance(placed, Turned)), None)
        if fixed and values[_ROTATE] and layer.is_valid(_ROTATE):
            cause = f"the turn in {quoted(layout_text([[fixed]]))} would be ignored, since board.rotate is true."
            yield layer.blame([key, _ROTATE], cause, "Set board.rotate to false, or remove the turns.")
    if values[_SPARE] and not values[_SHUFFLE] and layer.is_valid(_SPARE, _SHUFFLE):
        cause = "the spare tiles would never be dealt, since board.shuffle is false."
        yield layer.blame([_SPARE, _SHUFFLE], cause, "Set board.shuffle to true, or board.spare to [].")
    if layer.is_valid(_LAYOUT, _SPARE) and all(face in values and layer.is_valid(face) for face in faces):
        board = assemble_board(layer)
        misfits = [misshapen] if (misshapen := _shape(layer, board, list(faces))) else list(_misfits(layer, board))
        yield from misfits or _home_rows(layer, board, list(faces))


def _named_tiles(layer: Layer) -> Iterator[Problem]:
    tiles = layer.names("board", "tiles")
    named: list[tuple[Key, str]] = [(_PINNED, name) for name in layer.values[_PINNED]]
    named += [((*_TURNS, key), name) for key, name in layer.names(*_TURNS).items()]
    for key, name in named:
        if normalise(name) not in tiles and layer.is_valid(("board", "tiles", normalise(name))):
            yield layer.blame([key], f"unknown tile {quoted(name)}.", suggest(name, tiles.values()))


def _shape(layer: Layer, board: Board, faces: list[Key]) -> Problem | None:
    keys = [_LAYOUT, *faces]
    sizes = {len(board.tiles[placed.tile]): placed.tile for placed in board.pool}
    if len(sizes) > 1:
        found = ", ".join(f"{name} is {size} x {size}" for size, name in sizes.items())
        return layer.blame([*keys, _SPARE], f"the board has tiles of different sizes: {found}.", "Use one size.")
    if max(board.width, board.height) > MAX_SIDE:
        cause = f"a board of {board.width} x {board.height} spaces is past the limit of {MAX_SIDE} x {MAX_SIDE}."
        return layer.blame(keys, cause, "Use fewer or smaller tiles.")
    if board.height == 1:
        return layer.blame(keys, "the board has one row, but each player needs a home row.", "Add a row.")
    if len(board.pool) > MAX_TILES:
        cause = f"{len(board.pool):,} tiles, dealt and spare, are past the limit of {MAX_TILES:,}."
        return layer.blame([_LAYOUT, _SPARE], cause, "Use fewer spare tiles.")
    return None


def _misfits(layer: Layer, board: Board) -> Iterator[Problem]:
    """The options that this shape of board cannot have."""
    if board.wrap and board.width < _LEAST_WRAPPED:
        cause = f"joining the edges needs {_LEAST_WRAPPED} columns of spaces, and the board has {board.width}."
        yield layer.blame([_WRAP, _LAYOUT], cause, "Widen the board, or set board.wrap to false.")
    if board.mirror and len(board.layout) % 2:
        cause = f"a mirrored board needs an even number of rows of tiles, and the layout has {len(board.layout)}."
        yield layer.blame([_MIRROR, _LAYOUT], cause, "Add or remove a row, or set board.mirror to false.")
    if board.mirror and board.pinned:
        cause = "a mirrored board cannot have pinned tiles."
        yield layer.blame([_MIRROR, _PINNED], cause, "Set board.pinned to [], or board.mirror to false.")
    if 2 * (rows := layer.values[_HOME_ROWS]) > board.height:
        cause = f"{rows} home rows on each side would overlap on a board of {board.height} rows."
        yield layer.blame([_HOME_ROWS, _LAYOUT], cause, f"Set fish.home_rows to {board.height // 2} or less.")


def _home_rows(layer: Layer, board: Board, faces: list[Key]) -> Iterator[Problem]:
    keys = [_START, _HOME_ROWS, _LAYOUT, _SPARE, _SHUFFLE, _ROTATE, _PINNED, _TURNS, _MIRROR]
    spaces = [("spaces", name) for name in layer.names("spaces")]
    if not layer.is_valid(*keys, *((*space, "home") for space in spaces if space not in layer.broken)):
        return
    rows = layer.values[_HOME_ROWS]
    homes = (layer.values.get((*space, "symbol"), "") for space in spaces if layer.values.get((*space, "home")))
    board = with_sea_for(board, "".join(homes))
    for seat in SEATS:
        start, worst_deal = layer.values[*_START, seat], _worst_deal(board, seat, rows)
        if worst_deal.sea < start:
            mend = "Lower fish.start, raise fish.home_rows, widen the board, or put more sea on the edges of the tiles."
            yield layer.blame([*keys, *faces], _too_little_sea(seat, start, rows, *worst_deal), mend)
            return


@lru_cache(maxsize=64)
def _worst_deal(board: Board, seat: str, rows: int) -> WorstDeal:
    return Dealing(board).worst_deal(seat, rows)


def _too_little_sea(seat: str, start: int, rows: int, sea: int, layout: Sequence[Sequence[Placed]]) -> str:
    home = "home row has" if rows == 1 else f"{rows} home rows have"
    return (
        f"the {seat} player starts with {start} fish, but their {home} only {sea} sea space(s) "
        f"in the deal {layout_text(layout)}."
    )
