"""Pieces to cut out, set in rows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sim.config import Config
from sim.config.limits import DIE_FACES
from sim.report.grammar import capital, counted
from sim.report.html.art import badges, space_art
from sim.report.html.boards import Drawing, draw_face
from sim.report.kit.components import Components, Track
from sim.report.kit.paper import POINT, WIDTH, batches, wrapped
from sim.report.rulebook import token_meaning

TOKEN = 36  # millimetres, as are all of these
_CELL, _TRACK_NAME = 11, 55  # a track's cell, and the room for its name
_POINTER = 9
MARK = 2.5  # the length of a cut mark, and so the room that it needs beside a piece
_COUNTER_SHARE, _MARKER_SHARE, _BADGE_SHARE = 0.75, 0.6, 0.4  # of a space
_HEADING, _CAPTION = 9, 5
_TOKEN_POINTS = (9, 8, 7, 6, 5, 4, 3.5, 3)


class Piece(NamedTuple):
    width: float
    height: float
    name: str
    text: str = ""  # a token's effect, or which part of a large tile this is
    art: str = ""
    drawing: Drawing | None = None
    points: float = 0  # the size of a token's type
    units: Sequence[int] = ()  # what a cell counts for, in each row of a track


class Strip(NamedTuple):
    """A row of pieces of one kind. Only tiles lie apart; the others share their cuts."""

    kind: str
    heading: str
    pieces: Sequence[Piece]

    @property
    def height(self) -> float:
        around = 2 * MARK + _CAPTION * (self.kind == "tile")
        return max(piece.height for piece in self.pieces) + around + _HEADING * bool(self.heading)


class PieceSet(NamedTuple):
    kind: str
    summary: str  # "4 tiles, 90 mm square"
    pieces: Sequence[Piece]

    def strips(self) -> Iterator[Strip]:
        widest = max(piece.width for piece in self.pieces)
        across = WIDTH // (widest + 2 * MARK) if self.kind == "tile" else (WIDTH - 2 * MARK) // widest
        for batch in batches(self.pieces, int(across)):
            yield Strip(self.kind, "" if batch.start else self.summary, self.pieces[batch])


def groups(config: Config, parts: Components, space: float) -> list[PieceSet]:
    counter, marker = space * _COUNTER_SHARE, space * _MARKER_SHARE
    tiles = [piece for name in parts.tiles.elements() for piece in _tile(config, name, space)]
    tokens = [_card(name, token_meaning(config, name)) for name in parts.tokens.elements()]
    fish = [Piece(counter, counter, size, art=f"{seat}-{size}") for seat, size in parts.fish.elements()]
    markers = [Piece(marker, marker, seat, art=space_art(config, kind)) for kind, seat in parts.markers.elements()]
    art, badge = badges(config), space * _BADGE_SHARE
    worn = [Piece(badge, badge, name, art=art[name].id) for name in parts.badges.elements()]
    cards = [_card(name, _rule_card(seat)) for name, seat in parts.cards]
    faces = [Piece(_POINTER * 2, _POINTER * 2, str(face + 1)) for face in range(DIE_FACES * parts.has_die)]
    tracks = [_track(track, seat) for track in parts.tracks for seat in track.seats]
    pointers = [Piece(_POINTER, _POINTER, "") for track in tracks for _ in track.units]
    found = [
        PieceSet("tile", _summary(parts.tiles.total(), "tile", space * config.board.tile_size), tiles),
        PieceSet("token", _summary(len(tokens), "token", TOKEN), tokens),
        PieceSet("fish", _summary(len(fish), "fish counter", counter), fish),
        PieceSet("marker", f"{_summary(len(markers), 'marker', marker)}, for spaces that are used up", markers),
        PieceSet("badge", f"{_summary(len(worn), 'badge', badge)}, for fish that have a mark", worn),
        PieceSet("token", f"{_summary(len(cards), 'card', TOKEN)}, for house rules that are used up", cards),
        PieceSet("face", f"{counted(len(faces), 'number')}, to draw blind if you have no die", faces),
        PieceSet("pointer", f"{_summary(len(pointers), 'pointer', _POINTER)}, one for each row of a track", pointers),
        PieceSet("track", f"{counted(len(tracks), 'track')}, for keeping count", tracks),
    ]
    return [group for group in found if group.pieces]


def _summary(count: int, noun: str, side: float) -> str:
    return f"{counted(count, noun)}, {side:.4g} mm square"


def _tile(config: Config, name: str, space: float) -> Iterator[Piece]:
    """A tile too large for a page keeps its scale, and comes in parts."""
    face = config.board.tiles[name]
    cuts = batches(face, int((WIDTH - 2 * MARK) // space))
    for row, down in enumerate(cuts, 1):
        for column, across in enumerate(cuts, 1):
            drawing = draw_face(config, [spaces[across] for spaces in face[down]])
            part = f"part: row {row}, column {column}" * (len(cuts) > 1)
            yield Piece(drawing.width * space, drawing.height * space, name, part, drawing=drawing)


def _track(track: Track, seat: str) -> Piece:
    units = [10**digit for digit in reversed(range(track.digits))]
    owner = f"{seat} player" if seat else ""
    return Piece(_TRACK_NAME + 10 * _CELL, _CELL * len(units), capital(track.name), owner, units=units)


def _rule_card(seat: str) -> str:
    return f"turn this face down when the house rule is used up for {f'the {seat} player' if seat else 'both players'}"


def _card(name: str, clause: str) -> Piece:
    text, inside = f"{capital(clause)}.", TOKEN - 4

    def fits(points: float) -> bool:
        lines = 1.25 * len(wrapped(capital(name), inside, 1.25 * points)) + len(wrapped(text, inside, points))
        return (lines + 0.5) * 1.15 * points * POINT <= inside

    return Piece(TOKEN, TOKEN, capital(name), text, points=next(filter(fits, _TOKEN_POINTS), _TOKEN_POINTS[-1]))
