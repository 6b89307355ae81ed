"""Checks between settings: each value may be fine, and still they make no game."""

from collections.abc import Collection, Iterator

from sim.config.assembly import DEFAULT_BOT_KIND, assemble_board
from sim.config.board import layout_text
from sim.config.bots import BUILTIN_BOTS
from sim.config.errors import Problem, quoted
from sim.config.grids import Turned
from sim.config.home_rows import worst_deal
from sim.config.layer import Layer
from sim.config.limits import MAX_SIDE, MAX_TILES, MAX_TOKEN_KINDS
from sim.config.model import SEATS, Board, Placed
from sim.config.names import normalise, suggest
from sim.config.schema import Key

_LAYOUT, _SPARE = ("board", "layout"), ("board", "spare")
_SHUFFLE, _ROTATE = ("board", "shuffle"), ("board", "rotate")
_START, _SMALL, _MIN_FISH = ("fish", "start"), ("fish", "supply", "small"), ("win", "min_fish")


def check(layer: Layer, bot_names: Collection[str]) -> Iterator[Problem]:
    yield from _board(layer)
    yield from _fish(layer)
    yield from _tokens(layer)
    yield from _own_bots(layer)
    yield from _seated_bots(layer, bot_names)


def _board(layer: Layer) -> Iterator[Problem]:
    values, tiles = layer.values, layer.names("board", "tiles")
    if len(tiles) > MAX_TILES:
        yield layer.blame([("board", "tiles")], f"the tiles are past the limit of {MAX_TILES:,}.", "Define fewer.")
        return
    entries: dict[Key, list[Placed]] = {
        _LAYOUT: [placed for row in values[_LAYOUT] for placed in row],
        _SPARE: list(values[_SPARE]),
    }
    faces: dict[Key, None] = {}
    for key in filter(layer.sound, entries):
        for name in dict.fromkeys(placed.tile for placed in entries[key]):
            faces["board", "tiles", normalise(name)] = None
            if normalise(name) not in tiles and layer.sound(("board", "tiles", normalise(name))):
                mend = f"{suggest(name, tiles.values())} A new tile needs a face under board.tiles."
                yield layer.blame([key], f"unknown tile {quoted(name)}.", mend)
        fixed = next((placed for placed in entries[key] if placed.degrees or isinstance(placed, Turned)), None)
        if fixed and values[_ROTATE] and layer.sound(_ROTATE):
            cause = f"the turn in {quoted(layout_text([[fixed]]))} would be ignored, since board.rotate is true."
            yield layer.blame([key, _ROTATE], cause, "Set board.rotate to false, or remove the turns.")
    if values[_SPARE] and not values[_SHUFFLE] and layer.sound(_SPARE, _SHUFFLE):
        cause = "the spare tiles would never be dealt, since board.shuffle is false."
        yield layer.blame([_SPARE, _SHUFFLE], cause, "Set board.shuffle to true, or board.spare to [].")
    if layer.sound(_LAYOUT, _SPARE) and all(face in values and layer.sound(face) for face in faces):
        board = assemble_board(layer)
        misshapen = _shape(layer, board, list(faces))
        yield from [misshapen] if misshapen else _home_rows(layer, board, list(faces))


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


def _home_rows(layer: Layer, board: Board, faces: list[Key]) -> Iterator[Problem]:
    if not layer.sound(_START, _SHUFFLE, _ROTATE):
        return
    for seat in SEATS:
        start, worst = layer.values[*_START, seat], worst_deal(board, seat)
        if worst.sea < start:
            cause = (
                f"the {seat} player starts with {start} fish, but their home row has only {worst.sea} sea space(s) "
                f"in the deal {layout_text(worst.layout)}."
            )
            mend = "Lower fish.start, widen the board, or put more sea on the edges of the tiles."
            yield layer.blame([_START, _LAYOUT, _SPARE, _SHUFFLE, _ROTATE, *faces], cause, mend)
            return


def _fish(layer: Layer) -> Iterator[Problem]:
    starts, smalls = ([layer.values[*key, seat] for seat in SEATS] for key in (_START, _SMALL))
    min_fish = layer.values[_MIN_FISH]
    alike = starts[0] == starts[1] and smalls[0] == smalls[1]
    players = ["each player"] if alike else [f"the {seat} player" for seat in SEATS]
    for player, start, small in zip(players, starts, smalls, strict=False):
        if start > small and layer.sound(_START, _SMALL):
            cause = f"{player} starts with {start} fish, but has only {small} small fish in the supply."
            yield layer.blame([_START, _SMALL], cause, "Lower fish.start, or raise fish.supply.small.")
        if start < min_fish and layer.sound(_START, _MIN_FISH):
            cause = f"{player} starts with {start} fish, and so has already lost by win.min_fish, which is {min_fish}."
            yield layer.blame([_START, _MIN_FISH], cause, "Raise fish.start, or lower win.min_fish.")


def _tokens(layer: Layer) -> Iterator[Problem]:
    kinds = layer.names("token_effects")
    if len(kinds) > MAX_TOKEN_KINDS:
        cause = f"{len(kinds)} kinds of token, the inherited ones included, are past the limit of {MAX_TOKEN_KINDS}."
        yield layer.blame([("token_effects",)], cause, "Define fewer.")
        return
    for key, name in layer.names("tokens").items():
        if key not in kinds and layer.sound(("token_effects", key)):
            mend = f"{suggest(name, kinds.values())} A new token needs its effects under token_effects."
            yield layer.blame([("tokens", key)], f"unknown token {quoted(name)}.", mend)


def _own_bots(layer: Layer) -> Iterator[Problem]:
    tuned = {key[:3] for key in layer.values if key[0] == "bots"}
    for key in layer.names("bots"):
        if key in BUILTIN_BOTS:
            mend = f"Give yours another name, and start from this one with 'kind: {key}'."
            yield layer.blame([("bots", key)], f"'{key}' is a built-in bot and cannot be redefined.", mend)
        kind = layer.values.get(("bots", key, "kind"), DEFAULT_BOT_KIND)
        for part in ("weights", "nodes"):
            if BUILTIN_BOTS[kind].kind == "random" and ("bots", key, part) in tuned:
                keys = [("bots", key, part), ("bots", key, "kind")]
                yield layer.blame(keys, f"a random bot would ignore its {part}.", "Remove that, or change the kind.")


def _seated_bots(layer: Layer, known: Collection[str]) -> Iterator[Problem]:
    for seat in SEATS:
        name = layer.values["run", "bots", seat]
        if name not in known and layer.sound(("bots", normalise(name))):
            yield layer.blame([("run", "bots")], f"unknown bot {quoted(name)}.", suggest(name, known))
