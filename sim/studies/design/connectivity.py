"""Does some deal wall off a part of the board?"""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from sim.analysis.columns import Array
from sim.config import Config, Dealing, turned
from sim.config.model import TURNS
from sim.config.possibilities import Movement
from sim.engine.notation import deal_codes, face_names

_MOST_SPACES = 250_000  # over all the deals that are looked at


class Connectivity:
    """Looks at every deal, or at a sample if there are too many."""

    def __init__(self, present: Config, seed: int) -> None:
        board, dealing = present.board, Dealing(present.board)
        most = _MOST_SPACES // (board.width * board.height)
        self._deals = np.array(deal_codes(board, dealing.every(most) or dealing.sample(most, seed)))
        # Wrecks are there to stop grown fish, so those may be shut out of a nook as long as a tile's side.
        self._allowed = {
            size: max(self.cut_off(present, size), 0 if present.sizes[size].wrecks else board.tile_size)
            for size in present.sizes_in_use
        }

    def is_worse_in(self, config: Config) -> bool:
        """Whether it cuts off more spaces than the present tiles do, for a fish of any size."""
        return any(self.cut_off(config, size) > allowed for size, allowed in self._allowed.items())

    def cut_off(self, config: Config, size: str) -> int:
        """In the worst deal, how many of the spaces that this size may stand on lie outside the largest region."""
        symbols, movement = self._boards(config), Movement.of(config, size)
        standing = ~np.isin(symbols, [*map(ord, movement.closed)])
        passable = standing | ((symbols == ord("W")) & movement.through_wrecks)
        steps = [way for way in movement.directions if way > (0, 0)]  # a link serves both ways
        regions = _regions(passable, steps, config.board.wrap)
        sizes = np.bincount(regions.ravel(), standing.ravel())
        return int((standing.sum(axis=(1, 2)) - sizes[regions].max(axis=(1, 2))).max())

    def _boards(self, config: Config) -> Array:
        """The symbols' codes, by deal, row and column."""
        board = config.board
        faces = [turned(board.tiles[name], degrees) for name in face_names(board) for degrees in TURNS]
        cells = np.array([[[ord(symbol) for symbol in row] for row in face] for face in faces])
        tiles = cells[self._deals.reshape(len(self._deals), len(board.layout), -1)]
        return np.asarray(tiles.transpose(0, 1, 3, 2, 4).reshape(-1, board.height, board.width))


def _regions(passable: Array, steps: list[tuple[int, int]], wraps: bool) -> Array:
    """A number for each space, which those that are joined share."""
    numbers = np.arange(passable.size).reshape(passable.shape)
    starts, ends = [], []
    for down, across in steps:
        beyond = np.roll(numbers, (-down, -across), axis=(1, 2))
        joined = passable & passable.ravel()[beyond]
        if down:
            joined[:, -1] = False
        if across and not wraps:
            joined[:, :, -1 if across > 0 else 0] = False
        starts.append(numbers[joined])
        ends.append(beyond[joined])
    links = np.concatenate(starts), np.concatenate(ends)
    graph = sparse.coo_matrix((np.ones(len(links[0]), np.int8), links), shape=(passable.size, passable.size))
    return np.asarray(connected_components(graph, directed=False)[1].reshape(passable.shape))
