"""From a Config to the Rules record."""

from collections.abc import Iterable, Sequence

import numpy as np

from sim.config.model import EFFECTS, SPACES, Board, Config, Placed
from sim.engine.compiled.bits import WORD_BITS
from sim.engine.compiled.records import Array
from sim.engine.state import FIRST, LEFT, NONE, PLACINGS, QUARTERS, RIGHT, SECOND, Rules


def token_names(config: Config) -> list[str]:
    """The kinds in the pile, in the engine's order: sorted, so that the order of keys in a file cannot matter."""
    return sorted(name for name, count in config.tokens.items() if count)


def face_names(board: Board) -> list[str]:
    """The tiles that can be dealt, in the engine's order."""
    return sorted({placed.tile for placed in board.pool})


def encode_tiles(board: Board, tiles: Iterable[Placed]) -> list[int]:
    index = {name: number for number, name in enumerate(face_names(board))}
    return [index[placed.tile] * QUARTERS + placed.degrees // 90 for placed in tiles]


def encode_rules(config: Config) -> Rules:
    rules = Rules.new()
    _encode_switches(rules, config)
    _encode_tokens(rules, config)
    _encode_box(rules, config.board)
    _encode_geometry(rules, config.board)
    return rules


def _encode_switches(rules: Rules, config: Config) -> None:
    supply = config.fish.supply
    rules.start[:] = config.fish.start
    rules.supply[:] = np.transpose([supply.small, supply.medium, supply.big])
    rules.placing = PLACINGS.index(config.fish.placing)
    rules.steps[:] = config.turn.steps
    rules.opening_steps = config.turn.opening_steps or config.turn.steps.first
    rules.backtrack = config.turn.backtrack
    rules.plankton_once = config.rules.plankton == "once_per_player"
    rules.birth_anywhere = config.rules.birth == "anywhere"
    rules.straight_wrecks = config.rules.wrecks == "straight"
    rules.reshuffle = config.rules.empty_pile == "reshuffle"
    rules.hook_by_choice = config.rules.fisherman_takes == "choice"
    rules.hooks_score = config.rules.fisherman_scores
    rules.spin_any_tile = config.rules.spin == "any_tile"
    rules.goal[:] = config.win.captures
    rules.min_fish = config.win.min_fish
    rules.turn_limit = config.win.turn_limit
    rules.most_captures_wins = config.win.at_limit == "most_captures"


def _encode_tokens(rules: Rules, config: Config) -> None:
    names = token_names(config)
    rules.token_kinds = len(names)
    rules.pile_size = sum(config.tokens.values())
    for token, name in enumerate(names):
        effects = [EFFECTS.index(effect) for effect in config.token_effects[name]]
        rules.pile[token] = config.tokens[name]
        rules.effect_count[token] = len(effects)
        rules.effects[token, : len(effects)] = effects


def _encode_box(rules: Rules, board: Board) -> None:
    rules.shuffle, rules.rotate = board.shuffle, board.rotate
    rules.boxed = len(board.pool)
    rules.box[: rules.boxed] = encode_tiles(board, board.pool)
    rules.tile_spaces = board.tile_size**2
    symbols = list(SPACES)
    for face, name in enumerate(face_names(board)):
        rules.faces[face, : rules.tile_spaces] = [symbols.index(symbol) for symbol in "".join(board.tiles[name])]


def _encode_geometry(rules: Rules, board: Board) -> None:
    size = board.tile_size
    rules.spaces = board.width * board.height
    rules.words = -(-rules.spaces // WORD_BITS)
    picture = np.arange(rules.spaces).reshape(board.height, board.width)[::-1]  # top row first, like a layout
    rules.row[picture], rules.column[picture] = np.divmod(picture, board.width)
    _add(rules.home_row[FIRST], picture[-1].tolist())
    _add(rules.home_row[SECOND], picture[0].tolist())

    framed = np.pad(picture, 1, constant_values=NONE)
    for direction, shifted in enumerate((framed[:-2, 1:-1], framed[2:, 1:-1], framed[1:-1, :-2], framed[1:-1, 2:])):
        rules.beside[picture, direction] = shifted
    for space, neighbours in enumerate(rules.beside[: rules.spaces].tolist()):
        _add(rules.adjacent[:, space], [neighbour for neighbour in neighbours if neighbour != NONE])

    tiles = [tile for row in np.vsplit(picture, board.height // size) for tile in np.hsplit(row, board.width // size)]
    rules.tiles = len(tiles)
    for number, tile in enumerate(tiles):
        rules.tile_of[tile] = number
        rules.corner[number] = tile[-1, 0]
        # Where a space goes is found by turning the picture of the destinations the other way.
        rules.turned[RIGHT, tile] = np.rot90(tile, 1)
        rules.turned[LEFT, tile] = np.rot90(tile, -1)
        _add(rules.tile_area[:, number], tile.ravel().tolist())
    for quarters in range(QUARTERS):
        rules.face_offset[quarters, : size * size] = np.rot90(picture[-size:, :size], quarters).ravel()


def _add(words: Array, spaces: Sequence[int]) -> None:
    unsigned = words.view(np.uint64)
    for space in spaces:
        unsigned[space // WORD_BITS] |= np.uint64(1 << space % WORD_BITS)
