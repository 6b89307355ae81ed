"""A board's shape as tables in the Rules record."""

from collections.abc import Iterable

import numpy as np

from sim.config import Config
from sim.engine.codes import DOWN, EAST, FIRST, LEFT, NONE, QUARTERS, RIGHT, SECOND, UP, WEST
from sim.engine.compiled.bits import WORD_BITS
from sim.engine.compiled.records import Array
from sim.engine.state import Rules

_OFFSETS = {UP: (-1, 0), EAST: (0, 1), DOWN: (1, 0), WEST: (0, -1)}  # in a picture, whose top row comes first
_DIAGONALS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def encode_geometry(rules: Rules, config: Config) -> None:
    """The ways that the sizes move must be encoded already."""
    board, rows = config.board, config.fish.home_rows
    rules.spaces, rules.width, rules.wrap = board.width * board.height, board.width, board.wrap
    rules.words = -(-rules.spaces // WORD_BITS)
    picture = np.arange(rules.spaces).reshape(board.height, board.width)[::-1]
    rules.row[picture], rules.column[picture] = np.divmod(picture, board.width)
    _add(rules.outer_zone[:, FIRST], picture[-1])
    _add(rules.outer_zone[:, SECOND], picture[0])
    _add(rules.whole_board, picture)
    _add(rules.west_edge, picture[:, 0])
    _add(rules.east_edge, picture[:, -1])
    _add(rules.home_zone[:, FIRST], picture[-rows:])
    _add(rules.home_zone[:, SECOND], picture[:rows])
    _encode_neighbours(rules, picture, board.wrap)
    _encode_tiles(rules, picture, board.tile_size)


def _encode_neighbours(rules: Rules, picture: Array, wrap: bool) -> None:
    height, width = picture.shape
    framed = np.pad(picture, 1, constant_values=NONE)
    if wrap:
        framed[1:-1, 0], framed[1:-1, -1] = picture[:, -1], picture[:, 0]

    def shifted(down: int, right: int) -> Array:
        return framed[1 + down : 1 + down + height, 1 + right : 1 + right + width]

    def sets(offsets: Iterable[tuple[int, int]]) -> Array:
        found = np.zeros((rules.words, rules.spaces), np.int64)
        for offset in offsets:
            exists = shifted(*offset) != NONE
            word, bit = np.divmod(shifted(*offset)[exists], WORD_BITS)
            found[word, picture[exists]] |= 1 << bit
        return found

    for direction, offset in _OFFSETS.items():
        rules.beside[picture, direction] = shifted(*offset)
    _add(rules.edge, np.flatnonzero((rules.beside[: rules.spaces] == NONE).any(axis=1)))
    straight, diagonal = sets(_OFFSETS.values()), sets(_DIAGONALS)
    rules.adjacent[: rules.words, : rules.spaces] = straight
    by_size = (straight[..., None] & rules.goes_straight) | (diagonal[..., None] & rules.goes_diagonally)
    rules.neighbours[: rules.words, : rules.spaces] = by_size


def _encode_tiles(rules: Rules, picture: Array, size: int) -> None:
    height, width = picture.shape
    tiles = [tile for row in np.vsplit(picture, height // size) for tile in np.hsplit(row, width // size)]
    bottoms = np.zeros(rules.words, np.int64)
    _add(bottoms, picture[size - 1 :: size])
    rules.tile_bottoms = bottoms[0]
    rules.tiles, rules.tile_spaces = len(tiles), size * size
    for number, tile in enumerate(tiles):
        rules.tile_of[tile] = number
        rules.corner[number] = tile[-1, 0]
        # Where a space goes is found by turning the picture of the destinations the other way.
        rules.turned[RIGHT, tile] = np.rot90(tile, 1)
        rules.turned[LEFT, tile] = np.rot90(tile, -1)
        _add(rules.tile_area[:, number], tile)
    for quarters in range(QUARTERS):
        rules.face_offset[quarters, : size * size] = np.rot90(picture[-size:, :size], quarters).ravel()


def _add(words: Array, spaces: Array) -> None:
    word, bit = np.divmod(spaces.ravel(), WORD_BITS)
    np.bitwise_or.at(words, word, 1 << bit)
