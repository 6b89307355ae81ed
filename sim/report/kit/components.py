"""The pieces that a variant needs, and which of them the box lacks."""

from collections import Counter
from typing import NamedTuple

from sim.config import SEATS, Config, Dealing, Face, turned
from sim.config.model import TURNS
from sim.report.rulebook import turn_words


class Components(NamedTuple):
    tiles: Counter[str]
    tokens: Counter[str]
    fish: Counter[tuple[str, str]]  # by seat and size
    markers: Counter[tuple[str, str]]  # for used-up spaces, by kind and by seat, or "" for both
    stand_ins: tuple[str, ...] = ()  # sentences on tiles of the box that go by another name or turn


def components(config: Config) -> Components:
    supply = config.fish.supply
    fish = {(seat, size): getattr(supply, size)[at] for at, seat in enumerate(SEATS) for size in config.sizes_in_use}
    return Components(_tiles(config), +Counter(config.tokens), +Counter(fish), _markers(config))


def lacking(config: Config, box: Config) -> Components:
    needed, owned = components(config), components(box)
    alike = [name for name in owned.tokens if config.token_effects.get(name) == box.token_effects[name]]
    tokens = needed.tokens - Counter({name: owned.tokens[name] for name in alike})
    tiles, unused, stand_ins = needed.tiles.copy(), list(owned.tiles.elements()), []
    # A tile that keeps its name has the first claim on the box's.
    for name in sorted(needed.tiles.elements(), key=lambda name: name not in owned.tiles):
        if match := _boxed_twin(config.board.tiles[name], box, unused):
            twin, degrees = match
            unused.remove(twin)
            tiles[name] -= 1
            if match != (name, 0):
                stand_ins.append(f"For the tile {name}, use the box's {twin}, {turn_words(degrees)}.")
    return Components(+tiles, tokens, needed.fish - owned.fish, needed.markers - owned.markers, tuple(stand_ins))


def _boxed_twin(face: Face, box: Config, unused: list[str]) -> tuple[str, int] | None:
    found = ((name, turn) for turn in TURNS for name in unused if turned(box.board.tiles[name], turn) == face)
    return next(found, None)


def _tiles(config: Config) -> Counter[str]:
    """A mirrored board needs a second copy of whatever may be dealt."""
    dealing = Dealing(config.board)
    tiles = Counter(placed.tile for placed in dealing.box)
    if config.board.mirror:
        tiles += Counter({name: min(count, dealing.places) for name, count in tiles.items()})
    return tiles


def _markers(config: Config) -> Counter[tuple[str, str]]:
    """Enough for the deal that has the most such spaces."""
    board, dealing = config.board, Dealing(config.board)
    uses = {"plankton": config.rules.plankton} | {name: space.uses for name, space in config.spaces.items()}
    markers: Counter[tuple[str, str]] = Counter()
    for symbol, kind in config.space_kinds.items():
        if uses.get(kind, "unlimited") != "unlimited":
            counts = sorted(("".join(board.tiles[tile]).count(symbol) for tile, _ in dealing.box), reverse=True)
            most = sum(counts[: dealing.places]) * (2 if board.mirror else 1)
            markers.update({(kind, seat): most for seat in (("",) if uses[kind] == "once" else SEATS)})
    return +markers
