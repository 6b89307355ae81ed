"""The checked, frozen description of a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sim.config.bots import BotSpec
from sim.config.frozen import FrozenMap

SPACES = {".": "sea", "W": "wreck", "B": "birth", "P": "plankton", "?": "surprise"}
CURRENTS = {"^": "up", ">": "right", "v": "down", "<": "left"}
BUILTIN_KINDS = (*SPACES.values(), "current")
BOXED_SPACES = ("birth", "plankton", "surprise")  # the built-in kinds that have options under `spaces`
SIZES = ("small", "medium", "big", "huge")
TURNS = (0, 90, 180, 270)
SEATS = ("first", "second")
STANDARD_TILES = ("blue", "red", "yellow", "green")
STANDARD_TOKENS = ("fisherman", "plankton", "birth", "spin", "blank")

Scalar = int | bool | str | None
Face = tuple[str, ...]  # rows of space symbols, top row first: (".?.", "BWP", ".W.")


class PerSeat(NamedTuple):
    first: int
    second: int


class SizesPerSeat(NamedTuple):
    first: tuple[str, ...]
    second: tuple[str, ...]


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
    wrap: bool = False
    pinned: tuple[str, ...] = ()
    turns: Mapping[str, tuple[int, ...]] = field(default_factory=FrozenMap)  # only of tiles that lack some turn
    mirror: bool = False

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
class FishFilter:
    """Which fish. One matches when all the keys that are not None hold."""

    whose: str | None = None
    size: tuple[str, ...] | None = None
    on: str | None = None
    marked: str | None = None
    where: str | None = None
    row: str | None = None
    flanked: bool | None = None

    def given(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value is not None}


@dataclass(frozen=True)
class FishCount(FishFilter):
    at_least: int | None = None
    at_most: int | None = None


@dataclass(frozen=True)
class EffectCall:
    """An effect with its arguments."""

    name: str
    which: FishFilter | None = None  # with None, it acts on the fish
    all: bool = False
    mark: str | None = None
    for_enemy: bool = False

    @classmethod
    def of(cls, entry: "EffectEntry") -> "EffectCall":
        return cls(entry) if isinstance(entry, str) else entry

    def plain(self) -> str | dict[str, Any]:
        """As a config writes it."""
        which = self.which.given() if self.which else {}
        given = {"as": self.mark, **which, "all": self.all or None, "for": "enemy" if self.for_enemy else None}
        arguments = {
            key: list(each) if isinstance(each, tuple) else each for key, each in given.items() if each is not None
        }
        return {self.name: arguments} if arguments else self.name

    def __str__(self) -> str:
        return flow_text(self.plain())


EffectEntry = str | EffectCall  # one without arguments is always its bare name
Effects = tuple[EffectEntry, ...]


def flow_text(value: object) -> str:
    """Plain data on one line, as it is written in a config."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name}: {flow_text(each)}" for name, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(flow_text, value))}]"
    return "null" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


@dataclass(frozen=True)
class Space:
    symbol: str
    open_to: tuple[str, ...]
    shelter: bool
    effects: Effects = ()
    uses: str = "unlimited"
    home: bool = False


@dataclass(frozen=True)
class Mark:
    stuck: bool
    safe: bool
    worth: int
    lasts: str


@dataclass(frozen=True)
class Size:
    eats: tuple[str, ...]
    moves: str
    wrecks: bool
    cost: int
    worth: int


@dataclass(frozen=True)
class HouseRule:
    when: str
    conditions: Mapping[str, object]  # its `if`, in the order of CONDITIONS
    do: Effects
    cost: int = 1
    uses: str = "unlimited"


@dataclass(frozen=True)
class Supply:
    small: PerSeat
    medium: PerSeat
    big: PerSeat
    huge: PerSeat


@dataclass(frozen=True)
class FishSettings:
    start: PerSeat
    placing: str
    supply: Supply
    start_as: SizesPerSeat
    home_rows: int

    def starting_sizes(self, seat: int) -> tuple[str, ...]:
        """The size of each starting fish, in the order of placing."""
        return (self.start_as[seat] + SIZES[:1] * self.start[seat])[: self.start[seat]]


@dataclass(frozen=True)
class TurnSettings:
    steps: PerSeat
    opening_steps: int | None
    backtrack: bool
    pie: bool


@dataclass(frozen=True)
class RuleOptions:
    plankton: str
    birth: str
    wrecks: str
    empty_pile: str
    fisherman_takes: str
    fisherman_scores: bool
    spin: str
    growth: str
    lost_figures: str
    ganging_up: bool
    kept_tokens: tuple[str, ...]


@dataclass(frozen=True)
class WinSettings:
    captures: PerSeat
    min_fish: int
    turn_limit: int
    at_limit: str
    quiet_turns: int | None


@dataclass(frozen=True)
class RunSettings:
    games: int | None  # None leaves the number to the command
    seed: int
    bots: tuple[str, str]
    seconds_per_turn: float | None = None  # gives lengths in minutes, and changes no game


@dataclass(frozen=True)
class Config:
    name: str
    description: str
    board: Board
    spaces: Mapping[str, Space]  # the invented ones
    boxed_spaces: Mapping[str, Space]  # each of BOXED_SPACES; what they do is the engine's, and not in `effects`
    fish: FishSettings
    sizes: Mapping[str, Size]
    marks: Mapping[str, Mark]
    tokens: Mapping[str, int]  # the same names as token_effects, in an order that no file can change
    token_effects: Mapping[str, Effects]
    turn: TurnSettings
    rules: RuleOptions
    house_rules: Mapping[str, HouseRule]  # in the order in which they fire
    win: WinSettings
    run: RunSettings
    bots: Mapping[str, BotSpec]  # the config's own; the built-in ones are BUILTIN_BOTS
    builtin: str = field(default="base", compare=False)  # the nearest built-in that it descends from
    remarks: tuple[str, ...] = field(default=(), compare=False)  # notes on how its files were found
    is_invented: bool = field(default=False, compare=False)  # it needs more than the box's rules and their options

    @property
    def space_kinds(self) -> dict[str, str]:
        """The kind of space that each symbol stands for."""
        return SPACES | dict.fromkeys(CURRENTS, "current") | {each.symbol: name for name, each in self.spaces.items()}

    @property
    def all_spaces(self) -> dict[str, Space]:
        """Every kind that can be a shelter, be closed to a size or be used up."""
        return {**self.boxed_spaces, **self.spaces}

    @property
    def actions(self) -> list[str]:
        """The house rules that a player may choose in place of a step."""
        return [name for name, rule in self.house_rules.items() if rule.when == "action"]

    @property
    def has_die(self) -> bool:
        return any("die" in rule.conditions for rule in self.house_rules.values())

    @property
    def sizes_in_use(self) -> tuple[str, ...]:
        return SIZES if any(self.fish.supply.huge) else SIZES[:-1]
