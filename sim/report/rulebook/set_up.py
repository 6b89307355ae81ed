"""The rules of the board and of set-up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from sim.config import Config, Dealing, Placed
from sim.config.model import CURRENTS, TURNS
from sim.report.grammar import counted, listed
from sim.report.rulebook.rule import Fact, Rule, dealt_tiles, each_player, option, per_seat, turn_words

_PLACING = {
    "first_then_second": ("first, then second", "The first player places all of theirs, and then the second."),
    "second_then_first": ("second, then first", "The second player places all of theirs, and then the first."),
    "alternate": ("in turns", "They take turns to place one, the first player beginning, as long as they have any."),
}
_ALL_SMALL = "only small fish"


def board_rules(config: Config) -> Iterator[Rule]:
    board, dealing = config.board, Dealing(config.board)
    # On a mirrored board that is not shuffled, the written layout's upper half is never used.
    laid = dealing.complete(dealing.box) if board.mirror and not board.shuffle else board.layout
    yield Rule(
        f"The board has {board.width} by {board.height} spaces. Its tiles{' before the shuffle' * board.shuffle}, "
        f"row by row from the top, which is the second player's side: {_layout(laid)}.",
        [Fact("board.layout", "tiles laid out", _layout(board.layout))],
    )
    for tile in dealt_tiles(config):
        yield _face(config, tile)
    spare = ", ".join(map(_placed, board.spare))
    yield Rule(f"The spare tiles: {spare}." if spare else "", [Fact("board.spare", "spare tiles", spare or "none")])
    places = "the places of the first player's half" if board.mirror else "those places"
    tiles = f"{'one set of ' * board.mirror}these tiles{', the spare ones too,' * bool(spare)}"
    shuffled = f"Shuffle {tiles} and deal them to {places} at random."
    shuffled += " Those left over sit out." * (len(dealing.box) > dealing.places)
    yield Rule(
        shuffled if board.shuffle else "The tiles are not shuffled.",
        [Fact("board.shuffle", "tiles' places", "shuffled" if board.shuffle else "fixed")],
    )
    pinned = listed(sorted(board.pinned)) if board.pinned else "none"
    yield option(
        board.pinned and board.shuffle,
        f"But {pinned} {'stays' if len(board.pinned) == 1 else 'stay'} in place when the tiles are shuffled.",
        Fact("board.pinned", "tiles that stay in place", pinned),
    )
    yield Rule(
        "Turn each tile that is dealt at random." if board.rotate else "The tiles are not turned at random.",
        [Fact("board.rotate", "tiles' turns", "random" if board.rotate else "fixed")],
    )
    for tile in dealt_tiles(config):
        turns = tuple(sorted(board.turns.get(tile, TURNS)))
        told = f"{listed(map(str, turns), 'or')} degrees" if any(turns) else "not at all"
        way = f"only ever turned clockwise by {told}" if any(turns) else "never turned"
        fact = Fact(f"board.turns.{tile}", f"tile {tile} is turned", told, absent="any way")
        yield option(
            turns != TURNS and board.rotate,
            f"But when it is dealt, the tile {tile} is {way}.",
            *[fact] * (turns != TURNS),
        )
    yield option(
        board.mirror,
        "Only the first player's half of the board is dealt. Build a copy of it from a second set of tiles, "
        "and give that, as a whole, a half turn: it is the second player's half.",
        Fact("board.mirror", "the board's halves", "mirrored" if board.mirror else "dealt separately"),
    )
    yield option(
        board.wrap,
        "The left and right edges of the board are joined: a row's two ends are beside each other.",
        Fact("board.wrap", "left and right edges", "joined" if board.wrap else "apart"),
    )


def set_up_rules(config: Config) -> Iterator[Rule]:
    fish, sizes = config.fish, config.sizes_in_use
    supplies = {size: getattr(fish.supply, size) for size in config.sizes}
    owned = each_player((0, 1), lambda seat: f"has {listed(f'{supplies[size][seat]} {size}' for size in sizes)} fish")
    yield Rule(
        f"{owned}. Those not on the board are their supply.",
        [per_seat(f"fish.supply.{size}", f"supply of {size} fish", pair) for size, pair in supplies.items()],
    )
    order, order_sentence = _PLACING[fish.placing]
    yield Rule(
        f"{each_player(fish.start, lambda count: f'places {count} fish')}, on free sea of their own side's home row"
        f"{'s' * (fish.home_rows > 1)}. {order_sentence}",
        [per_seat("fish.start", "fish at the start", fish.start), Fact("fish.placing", "placing order", order)],
    )
    lineups = [_lineup(fish.starting_sizes(seat)) for seat in (0, 1)]
    are_small = set(lineups) == {_ALL_SMALL}
    yield Rule(
        "These fish are small." if are_small else f"{each_player(lineups, 'sets up {}'.format)}.",
        [per_seat("fish.start_as", "sizes at the start", lineups)],
        is_invented=not are_small,
    )
    yield Rule(
        "The first player's home row is the bottom row, and the second player's the top row."
        if fish.home_rows == 1
        else f"Each player may set up in the {fish.home_rows} rows on their own side.",
        [Fact("fish.home_rows", "home rows", str(fish.home_rows))],
        is_invented=fish.home_rows > 1,
    )
    yield Rule("Sea is a plain space, and a space is free if no fish is on it.")


def _layout(rows: Sequence[Sequence[Placed]]) -> str:
    return " / ".join(", ".join(map(_placed, row)) for row in rows)


def _placed(placed: Placed) -> str:
    return f"{placed.tile} ({turn_words(placed.degrees)})" if placed.degrees else placed.tile


def _face(config: Config, tile: str) -> Rule:
    face, kinds = config.board.tiles[tile], config.space_kinds
    spaces = " / ".join(
        ", ".join(f"current {CURRENTS[symbol]}" if symbol in CURRENTS else kinds[symbol] for symbol in row)
        for row in face
    )
    counts = Counter(kinds[symbol] for row in face for symbol in row)
    summary = ", ".join(f"{counts[kind]} {kind}" for kind in dict.fromkeys(kinds.values()) if counts[kind])
    return Rule(
        f"The tile {tile}, row by row from the top: {spaces}.",
        [Fact(f"board.tiles.{tile}", f"tile {tile}", summary, exact=spaces)],
        is_drawn=True,
    )


def _lineup(sizes: Sequence[str]) -> str:
    if set(sizes) == {"small"}:
        return _ALL_SMALL
    return ", then ".join(f"{len(list(same))} {size}" for size, same in groupby(sizes)) + " fish"


def dealing_summary(config: Config) -> str:
    """Beside a picture of the layout."""
    board = config.board
    size = f"{board.width} by {board.height} spaces."
    if not board.shuffle and not board.rotate:
        return f"{size} Every game is played on this board."
    spare = f" with {counted(len(board.spare), 'spare tile')}" if board.spare else ""
    steps = [f"shuffled{spare}"] * board.shuffle + ["turned at random"] * board.rotate
    return f"{size} For each game the tiles are {' and '.join(steps)}, so this is only one of the deals."
