"""The faces that `lbf design` may give the tiles, one move at a time."""

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from sim.config import Board, Config, ConfigError, Face, change, turned
from sim.config.model import TURNS

SEA = "."
Faces = Mapping[str, Face]  # of the tiles that differ from the present ones


@dataclass(frozen=True)
class Redrawing:
    board: Board
    tiles: tuple[str, ...]  # those that may change
    addable: str  # symbols
    removable: str
    twins: bool

    def moves(self, faces: Faces) -> Iterator[Faces]:
        """Two spaces of a tile swapped, or one added, removed or replaced."""
        for tile in self.tiles:
            for face in self._neighbours(faces.get(tile, self.board.tiles[tile])):
                moved = {**faces, tile: face}
                yield {
                    name: moved[name] for name in self.tiles if name in moved and moved[name] != self.board.tiles[name]
                }

    def edits(self, faces: Faces) -> int:
        return sum(len(changed_spaces(self.board.tiles[tile], face)) for tile, face in faces.items())

    def identity(self, faces: Faces) -> frozenset[tuple[str, Face]]:
        """Equal for tiles that make the same game: a face that is dealt in any turn has no right way up."""

        def as_dealt(tile: str, face: Face) -> Face:
            return _upright(face) if self.board.rotate and tile not in self.board.turns else face

        now = ((tile, as_dealt(tile, face)) for tile, face in faces.items())
        return frozenset((tile, face) for tile, face in now if face != as_dealt(tile, self.board.tiles[tile]))

    def keeps_faces_apart(self, faces: Faces) -> bool:
        """Whether no new face is another tile's, in any turn. Tiles that were alike may stay so."""
        if self.twins:
            return True
        dealt = {
            placed.tile: _upright(faces.get(placed.tile, self.board.tiles[placed.tile])) for placed in self.board.pool
        }
        return all(list(dealt.values()).count(dealt[tile]) == 1 for tile in faces)

    def _neighbours(self, face: Face) -> Iterator[Face]:
        cells, side = "".join(face), len(face)
        changes = [
            {here: cells[there], there: cells[here]}
            for here, there in itertools.combinations(range(len(cells)), 2)
            if cells[here] != cells[there]
        ]
        changes += [
            {here: new}
            for here, old in enumerate(cells)
            for new in SEA + self.addable
            if old != new and old in SEA + self.removable
        ]
        for each in changes:
            text = "".join(each.get(here, old) for here, old in enumerate(cells))
            yield tuple(text[start : start + side] for start in range(0, len(text), side))


def changed_spaces(old: Face, new: Face) -> list[tuple[int, int]]:
    """Row and column, from the top left."""
    return [
        (row, column) for row, line in enumerate(new) for column in range(len(line)) if line[column] != old[row][column]
    ]


def changed_or_none(config: Config, overrides: Mapping[str, object]) -> Config | None:
    """None if that is no game."""
    try:
        return change(config, overrides)
    except ConfigError:
        return None


def with_faces(config: Config, faces: Faces) -> Config | None:
    if not faces:
        return config
    return changed_or_none(config, {"board": {"tiles": {tile: list(face) for tile, face in faces.items()}}})


def _upright(face: Face) -> Face:
    return min(turned(face, degrees) for degrees in TURNS)
