"""The checked, frozen description of a game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from sim.config.bots import BotSpec

SPACES = {".": "sea", "W": "wreck", "B": "birth", "P": "plankton", "?": "surprise"}
EFFECTS = ("grow", "shrink", "birth", "hook_own", "hook_enemy", "spin", "score", "extra_step", "end_turn")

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
    tiles: Mapping[str, Face]
    layout: tuple[tuple[Placed, ...], ...]  # top row first
    spare: tuple[Placed, ...]
    shuffle: bool
    rotate: bool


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
    tokens: Mapping[str, int]
    token_effects: Mapping[str, tuple[str, ...]]
    turn: Turn
    rules: Rules
    win: Win
    run: Run
    bots: Mapping[str, BotSpec]  # the config's own; the built-in ones are BUILTIN_BOTS
