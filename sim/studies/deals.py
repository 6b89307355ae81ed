"""The deals that a board can have."""

import itertools
import random
from collections import Counter
from collections.abc import Iterator

from sim.config import Board, Placed, layout_text

_TURNS = (0, 90, 180, 270)


def every_deal(board: Board, most: int) -> list[str] | None:
    """All the deals, or None if there are more than `most` or some are likelier than others."""
    places, kinds = sum(map(len, board.layout)), Counter(board.pool)
    if board.shuffle and board.spare and 1 < len(kinds) < len(board.pool):
        return None  # a tile with two copies is left out less often than one with a single copy
    if board.rotate and len(_TURNS) ** places > most:
        return None
    orders = _orders(kinds, places) if board.shuffle else [board.pool[:places]]
    turned = (
        [Placed(placed.tile, turn) for placed, turn in zip(order, turns, strict=True)] if turns else order
        for order in orders
        for turns in (itertools.product(_TURNS, repeat=places) if board.rotate else [()])
    )
    deals = [_text(board, list(tiles)) for tiles in itertools.islice(turned, most + 1)]
    return deals if len(deals) <= most else None


def sampled_deals(board: Board, count: int, seed: int) -> list[str]:
    """Deals as they would come at the table. One that comes twice is listed twice."""
    dice, places = random.Random(seed), sum(map(len, board.layout))
    deals = []
    for _ in range(count):
        tiles = dice.sample(board.pool, places) if board.shuffle else list(board.pool[:places])
        deals.append(
            _text(board, [Placed(each.tile, dice.choice(_TURNS)) for each in tiles] if board.rotate else tiles)
        )
    return deals


def _orders(kinds: Counter[Placed], places: int) -> Iterator[tuple[Placed, ...]]:
    """Each different way to fill the places; copies of a tile are not told apart."""
    if not places:
        yield ()
        return
    for placed in kinds:
        for rest in _orders(kinds - Counter([placed]), places - 1):
            yield placed, *rest


def _text(board: Board, tiles: list[Placed]) -> str:
    across = len(board.layout[0])
    return layout_text([tiles[start : start + across] for start in range(0, len(tiles), across)])
