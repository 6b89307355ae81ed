"""What a rulebook is made of, and the phrases that its chapters share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from sim.config import Config, Dealing, load_builtin
from sim.config.limits import DEFAULT_GAME
from sim.report.grammar import listed

BOX = DEFAULT_GAME
_TURNS = {0: "not turned", 90: "a quarter turn clockwise", 180: "a half turn", 270: "a quarter turn anticlockwise"}


class Fact(NamedTuple):
    """One setting in a few words, so that `subject value (was other value)` reads well."""

    key: str  # dotted, with no seat; a space or a house rule is one fact, with all the keys below its own
    subject: str
    value: str
    exact: object = None  # what else tells two configs apart, where the words are only a summary
    seats: tuple[str, ...] = ()  # the value for each seat, if the setting has one
    absent: str | None = None  # the value in a variant that lacks this key, where that is more than not being there
    source: object = None  # the setting's own value, where other settings bear on the words too


class Rule(NamedTuple):
    text: str  # whole sentences, or nothing where there is nothing to tell, as for an option that is off
    facts: Sequence[Fact] = ()
    is_invented: bool = False  # no boxed game has it
    is_drawn: bool = False  # a picture of the tiles tells it better

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(fact.key for fact in self.facts)


class Chapter(NamedTuple):
    title: str
    rules: Sequence[Rule]


def option(is_on: object, text: str, *facts: Fact) -> Rule:
    """An invented rule that is told only when it is in force."""
    return Rule(text if is_on else "", facts, is_invented=True)


def boxed_game() -> Config:
    """What players know, and so what a variant is told against."""
    return load_builtin(BOX)


def turn_words(degrees: int) -> str:
    return _TURNS[degrees]


def per_seat(key: str, subject: str, pair: Sequence[Any]) -> Fact:
    first, second = map(str, pair)
    value = first if first == second else f"{first} for the first player and {second} for the second"
    return Fact(key, subject, value, seats=(first, second))


def each_player(pair: Sequence[Any], say: Callable[[Any], str]) -> str:
    """A sentence's start, from what `say` tells of a seat: `Each player has 3`, `The first player has 3; the ...`"""
    first, second = map(say, pair)
    return f"Each player {first}" if first == second else f"The first player {first}; the second {second}"


def sizes_words(config: Config, sizes: Iterable[str], joint: str = "and") -> str:
    """Those that the game has figures of, or nothing."""
    present = [size for size in config.sizes_in_use if size in sizes]
    return listed(present, joint) if present else ""


def dealt_tiles(config: Config) -> list[str]:
    """Those that a deal can have, in the order in which they are written."""
    box = {placed.tile for placed in Dealing(config.board).box}
    return list(dict.fromkeys(placed.tile for placed in config.board.pool if placed.tile in box))


def kinds_on_tiles(config: Config) -> list[str]:
    """The kinds of space that a deal can have, in the order of `Config.space_kinds`."""
    symbols = {symbol for tile in dealt_tiles(config) for row in config.board.tiles[tile] for symbol in row}
    return list(dict.fromkeys(kind for symbol, kind in config.space_kinds.items() if symbol in symbols))
