"""How a board is dealt. The engine, the checks, the search for deals and OpenSpiel all go by this."""

import itertools
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from sim.config.frozen import FrozenMap
from sim.config.model import SEATS, TURNS, Board, Config, Face, Placed
from sim.config.tiling import layout_text, turned

Layout = tuple[tuple[Placed, ...], ...]


class WorstDeal(NamedTuple):
    sea: int
    layout: Layout


class Dealing:
    """The places are filled in reading order. Each gets an entry of the box, and then one of that entry's turns."""

    def __init__(self, board: Board) -> None:
        self.board = board
        pool, total = board.pool, sum(map(len, board.layout))
        self.first_place = total // 2 if board.mirror else 0
        self.places = total - self.first_place
        others = pool[: self.first_place] + pool[total:] if board.shuffle else ()
        self.box = pool[self.first_place : total] + others
        self.pinned = tuple(place for place in range(self.places) if self.box[place].tile in board.pinned)
        self._fixed = frozenset(self.pinned if board.shuffle else range(self.places))
        self._loose = [placed for place, placed in enumerate(self.box) if place not in self._fixed]
        self._open_places = self.places - len(self._fixed)

    def turns(self, placed: Placed) -> tuple[int, ...]:
        """The degrees that an entry of the box may get, each equally likely."""
        return self.board.turns.get(placed.tile, TURNS) if self.board.rotate else (placed.degrees,)

    def chances(self, dealt: Sequence[Placed]) -> dict[Placed, float]:
        """What the next place may get after these, with its probability. Empty once all places are dealt."""
        if len(dealt) >= self.places:
            return {}
        if len(dealt) in self._fixed:
            left = Counter([self.box[len(dealt)]])
        else:
            taken = (placed for place, placed in enumerate(dealt) if place not in self._fixed)
            left = Counter(self._loose) - Counter(Placed(each.tile) if self.board.rotate else each for each in taken)
        return {
            Placed(placed.tile, degrees): copies / left.total() / len(self.turns(placed))
            for placed, copies in left.items()
            for degrees in self.turns(placed)
        }

    def complete(self, dealt: Sequence[Placed]) -> Layout:
        """The whole layout, top row first, from what the dealt places got."""
        tiles = list(dealt)
        if self.board.mirror:
            tiles = [Placed(tile, (degrees + 180) % 360) for tile, degrees in reversed(tiles)] + tiles
        across = len(self.board.layout[0])
        return tuple(tuple(tiles[start : start + across]) for start in range(0, len(tiles), across))

    def every(self, most: int) -> list[str] | None:
        """All the deals, or None if there are more than `most` or some are likelier than others."""
        kinds = Counter(self._loose)
        # Where tiles are left out, one with two copies, or with fewer turns, makes its deals likelier.
        unlike = 1 < len(kinds) < len(self._loose) or len({len(self.turns(placed)) for placed in kinds}) > 1
        if unlike and 0 < self._open_places < len(self._loose):
            return None
        found = (
            (order, turns)
            for order in map(self._around_fixed, _orders(kinds, self._open_places))
            for turns in itertools.product(*map(self.turns, order))
        )
        deals = list(itertools.islice(found, most + 1))
        return [self._text(*deal) for deal in deals] if len(deals) <= most else None

    def sample(self, count: int, seed: int) -> list[str]:
        """Deals as they would come at the table. One that comes twice is listed twice."""
        rng, deals = random.Random(seed), []
        for _ in range(count):
            order = self._around_fixed(rng.sample(self._loose, self._open_places))
            turns = [rng.choice(self.turns(each)) if self.board.rotate else each.degrees for each in order]
            deals.append(self._text(order, turns))
        return deals

    def worst_deal(self, seat: str, home_rows: int) -> WorstDeal:
        """The deal that leaves the least sea in a seat's home rows. Exact, without trying deals."""
        board, size, across = self.board, self.board.tile_size, len(self.board.layout[0])
        bottom = seat == SEATS[0] or board.mirror  # a mirrored board gives both seats the same

        def depth(place: int) -> int:
            """How many of the place's rows are home rows."""
            tile_rows_before = (self.places - 1 - place if bottom else place) // across
            return max(0, min(size, home_rows - tile_rows_before * size))

        def least(placed: Placed, rows: int) -> tuple[int, int]:
            return min((_sea(board.tiles[placed.tile], turn, rows, bottom), turn) for turn in self.turns(placed))

        depths = [depth(place) for place in range(self.places) if place not in self._fixed]
        part = home_rows % size
        seas = [(least(placed, size)[0], least(placed, part)[0]) for placed in self._loose]
        whole, partial = _cheapest(seas, depths.count(size), depths.count(part) if part else 0)
        unused = sorted(set(range(len(seas))) - {*whole, *partial})
        queues = {part: iter(partial), size: iter(whole), 0: iter(unused)}
        order = self._around_fixed([self._loose[next(queues[rows])] for rows in depths])
        worst = [least(placed, depth(place)) for place, placed in enumerate(order)]
        dealt = [Placed(placed.tile, turn) for placed, (_, turn) in zip(order, worst, strict=True)]
        return WorstDeal(sum(sea for sea, _ in worst), self.complete(dealt))

    def _around_fixed(self, shuffled: Sequence[Placed]) -> list[Placed]:
        rest = iter(shuffled)
        return [self.box[place] if place in self._fixed else next(rest) for place in range(self.places)]

    def _text(self, order: Sequence[Placed], turns: Sequence[int]) -> str:
        return layout_text(self.complete([Placed(each.tile, turn) for each, turn in zip(order, turns, strict=True)]))


def sea_symbols(config: Config) -> str:
    """Of the spaces that set-up, births and jumps may use."""
    return "." + "".join(space.symbol for space in config.spaces.values() if space.home)


def with_sea_for(board: Board, symbols: str) -> Board:
    """The board as set-up sees it, if these symbols count as sea."""
    table = dict.fromkeys(map(ord, symbols), ".")
    tiles = FrozenMap((name, tuple(row.translate(table) for row in face)) for name, face in board.tiles.items())
    return replace(board, tiles=tiles)


def home_sea(board: Board, layout: Sequence[Sequence[Placed]], seat: str, home_rows: int) -> int:
    """The sea spaces in a seat's home rows, in one deal."""
    bottom, size = seat == SEATS[0], board.tile_size
    rows = zip(layout[::-1] if bottom else layout, range(home_rows, 0, -size), strict=False)
    return sum(_sea(board.tiles[tile], turn, min(left, size), bottom) for row, left in rows for tile, turn in row)


@lru_cache(maxsize=4096)
def _sea(face: Face, degrees: int, rows: int, bottom: bool) -> int:
    face = turned(face, degrees)
    return "".join((face[::-1] if bottom else face)[:rows]).count(".")


def _cheapest(costs: Sequence[tuple[int, int]], first: int, second: int) -> tuple[list[int], list[int]]:
    """So many indices at their first cost, and so many others at their second, for the least sum.

    In the order of the difference between the two costs, some best choice has all of one group before the other.
    """
    order = sorted(range(len(costs)), key=lambda index: costs[index][0] - costs[index][1])
    splits = range(first, len(costs) - second + 1) if first and second else [len(costs) if first else 0]
    options = (
        (
            sorted(order[:split], key=lambda index: (costs[index][0], index))[:first],
            sorted(order[split:], key=lambda index: (costs[index][1], index))[:second],
        )
        for split in splits
    )
    return min(options, key=lambda groups: sum(costs[index][which] for which in (0, 1) for index in groups[which]))


def _orders(kinds: Counter[Placed], places: int) -> Iterator[tuple[Placed, ...]]:
    """Each different way to fill the places; copies of a tile are not told apart."""
    if not places:
        yield ()
        return
    for placed in kinds:
        for rest in _orders(kinds - Counter([placed]), places - 1):
            yield placed, *rest
