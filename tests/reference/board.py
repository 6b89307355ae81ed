"""The spaces and what stands on them.

A place is (column, row), counted from 0 at the bottom left. A tile is known by its bottom left place.
"""

from dataclasses import dataclass, field

SEATS = ("first", "second")
SIZES = ("small", "medium", "big", "huge")
KINDS = {".": "sea", "W": "wreck", "B": "birth", "P": "plankton", "?": "surprise"}
STRAIGHT = {"up": (0, 1), "right": (1, 0), "down": (0, -1), "left": (-1, 0)}
DIAGONAL = ((1, 1), (1, -1), (-1, -1), (-1, 1))
ARROWS = {"^": "up", ">": "right", "v": "down", "<": "left"}
TURNED_RIGHT = {"up": "right", "right": "down", "down": "left", "left": "up", None: None}


@dataclass(eq=False)
class Fish:
    seat: str
    size: str
    marks: dict = field(default_factory=dict)  # each with whether its owner has begun a turn since it was given


@dataclass
class Space:
    """All that turns with a tile."""

    kind: str
    flow: str | None = None
    fish: Fish | None = None
    spent_for: set = field(default_factory=set)


def name_of(place):
    return f"{chr(ord('a') + place[0])}{place[1] + 1}"


def other(seat):
    return "second" if seat == "first" else "first"


class Board(dict):
    """Each place's space."""

    def __init__(self, config, layout_text):
        self._options, self._wrap = {**config.spaces, **config.boxed_spaces}, config.board.wrap
        kinds = KINDS | dict.fromkeys(ARROWS, "current") | {space.symbol: name for name, space in config.spaces.items()}
        self.tiles = []
        for tile_row, entries in enumerate(reversed(layout_text.split("/"))):
            for tile_column, entry in enumerate(entries.split()):
                name, _, degrees = entry.partition("@")
                face = config.board.tiles[name]
                self._side = len(face)
                tile = (tile_column * self._side, tile_row * self._side)
                self.tiles.append(tile)
                for row, symbols in enumerate(reversed(face)):
                    for column, symbol in enumerate(symbols):
                        self[tile[0] + column, tile[1] + row] = Space(kinds[symbol], ARROWS.get(symbol))
                for _ in range(int(degrees or 0) // 90):
                    self.turn_right(tile)
        self.width, self.height = (last + 1 for last in max(self))

    def turn_right(self, tile):
        left, bottom = tile
        side = range(self._side)
        turned = {(left + y, bottom + self._side - 1 - x): self[left + x, bottom + y] for x in side for y in side}
        self.update(turned)
        for space in turned.values():
            space.flow = TURNED_RIGHT[space.flow]

    def tile_of(self, place):
        return place[0] - place[0] % self._side, place[1] - place[1] % self._side

    def places_on(self, tile):
        """No tile stands for the whole board."""
        return [place for place in self if tile in (None, self.tile_of(place))]

    def places_of(self, seat, tile=None):
        places = [place for place, space in self.items() if space.fish and space.fish.seat == seat]
        return [place for place in places if tile in (None, self.tile_of(place))]

    def free(self, kind, places):
        return [place for place in places if self[place].kind == kind and not self[place].fish]

    def free_sea(self, places):
        """With all that counts as sea for set-up, births and jumps."""
        kinds = ("sea", *(kind for kind, space in self._options.items() if space.home))
        return [place for kind in kinds for place in self.free(kind, places)]

    @property
    def all_fish(self):
        return [space.fish for space in self.values() if space.fish]

    def find(self, fish):
        return next((place for place, space in self.items() if fish and space.fish is fish), None)

    def move(self, start, end):
        self[start].fish, self[end].fish = None, self[start].fish

    def next_to(self, place, direction):
        """None beyond the edge."""
        column, row = place[0] + direction[0], place[1] + direction[1]
        place = (column % self.width if self._wrap else column, row)
        return place if place in self else None

    def around(self, place, directions=None):
        return {self.next_to(place, direction) for direction in directions or STRAIGHT.values()} - {None}

    def is_wreck(self, place):
        return place is not None and self[place].kind == "wreck"

    def is_open(self, place, size):
        kind = self[place].kind
        return size in self._options[kind].open_to if kind in self._options else kind != "wreck"

    def is_shelter(self, place):
        return self[place].kind in self._options and self._options[self[place].kind].shelter
