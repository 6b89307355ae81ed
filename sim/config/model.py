"""The checked, frozen description of a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sim.config.bots import BotSpec

SPACES = {".": "sea", "W": "wreck", "B": "birth", "P": "plankton", "?": "surprise"}
EFFECTS = ("grow", "shrink", "birth", "hook_own", "hook_enemy", "spin", "score", "extra_step", "end_turn")
SEATS = ("first", "second")
STANDARD_TILES = ("blue", "red", "yellow", "green")
STANDARD_TOKENS = ("fisherman", "plankton", "birth", "spin", "blank")

Scalar = int | bool | str | None
Face = tuple[str, ...]  # rows of space symbols, top row first: (".?.", "BWP", ".W.")


class PerSeat(NamedTuple):
    first: int
    second: int


class Placed(NamedTuple):
    """A tile by name, turned clockwise by 0, 90, 180 or 270 degrees."""

    tile: str
    degrees: int = 0


@dataclass(frozen=True)
class Board:
    tiles: Mapping[str, Face]  # a tile that is never dealt may be of another size
    layout: tuple[tuple[Placed, ...], ...]  # top row first
    spare: tuple[Placed, ...]
    shuffle: bool
    rotate: bool

    @property
    def pool(self) -> tuple[Placed, ...]:
        """All that a deal draws from: the layout's entries in reading order, then the spare tiles."""
        return (*(placed for row in self.layout for placed in row), *self.spare)

    @property
    def tile_size(self) -> int:
        return len(self.tiles[self.layout[0][0].tile])

    @property
    def width(self) -> int:
        """In spaces."""
        return len(self.layout[0]) * self.tile_size

    @property
    def height(self) -> int:
        """In spaces."""
        return len(self.layout) * self.tile_size


@dataclass(frozen=True)
class Supply:
    small: PerSeat
    medium: PerSeat
    big: PerSeat


@dataclass(frozen=True)
class Fish:
    start: PerSeat
    placing: str
    supply: Supply


@dataclass(frozen=True)
class Turn:
    steps: PerSeat
    opening_steps: int | None
    backtrack: bool


@dataclass(frozen=True)
class Rules:
    plankton: str
    birth: str
    wrecks: str
    empty_pile: str
    fisherman_takes: str
    fisherman_scores: bool
    spin: str


@dataclass(frozen=True)
class Win:
    captures: PerSeat
    min_fish: int
    turn_limit: int
    at_limit: str


@dataclass(frozen=True)
class Run:
    games: int | None  # None leaves the number to the command
    seed: int
    bots: tuple[str, str]


@dataclass(frozen=True)
class Config:
    name: str
    description: str
    board: Board
    fish: Fish
    tokens: Mapping[str, int]  # the same names as token_effects, in an order that no file can change
    token_effects: Mapping[str, tuple[str, ...]]
    turn: Turn
    rules: Rules
    win: Win
    run: Run
    bots: Mapping[str, BotSpec]  # the config's own; the built-in ones are BUILTIN_BOTS
    builtin: str = field(default="base", compare=False)  # the nearest built-in that it descends from
    remarks: tuple[str, ...] = field(default=(), compare=False)  # notes on how its files were found
