"""Parts of sentences. Effects and conditions bring their own words from `sim.config.effects`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from sim.config import Config
from sim.config.effects import CONDITIONS, EFFECTS
from sim.config.model import Size
from sim.report.grammar import listed, ordinal
from sim.report.rulebook.statements import Fact

_TURNS = {0: "not turned", 90: "a quarter turn clockwise", 180: "a half turn", 270: "a quarter turn anticlockwise"}


def effects_clause(effects: Sequence[str], has_tile: bool = True) -> str:
    """`you count one capture (twice), then the fish grows one size`"""
    clauses = []
    for name, repeats in groupby(effects):
        times = len(list(repeats))
        again = "" if times == 1 else " (twice)" if times == 2 else f" ({times} times)"
        clauses.append(EFFECTS[name].words.format(tile="the tile" if has_tile else "the board") + again)
    return ", then ".join(clauses) or "nothing happens"


def conditions_clause(conditions: Mapping[str, Any]) -> str:
    """`it is turn 9 or later and the step captured a fish`, or nothing."""
    clauses = [_condition(name, conditions[name]) for name in CONDITIONS if name in conditions]
    return listed(clauses) if clauses else ""


def _condition(name: str, value: Any) -> str:
    condition = CONDITIONS[name]
    if condition.takes == "switch":
        return condition.words if value else condition.unless
    if condition.series:
        return condition.series.format(multiples=", ".join(ordinal(value * times) for times in (1, 2, 3)) + " ...")
    told = str(value) if condition.takes != "sizes" else listed(value, "or") if value else "of no size"
    words = condition.words.replace(" a {value}", " an {value}") if told[0].lower() in "aeiou" else condition.words
    return words.format(value=told)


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


def passes_wrecks(size: Size) -> bool:
    """A diagonal step never enters a wreck."""
    return size.wrecks and size.moves != "diagonal"


def all_effects(config: Config) -> set[str]:
    """Those of the pile's tokens, the invented spaces and the house rules."""
    lists = [config.token_effects[name] for name, count in config.tokens.items() if count]
    lists += [space.effects for space in config.spaces.values()] + [rule.do for rule in config.house_rules.values()]
    return {effect for effects in lists for effect in effects}


def dealt_tiles(config: Config) -> list[str]:
    return list(dict.fromkeys(placed.tile for placed in config.board.pool))


def kinds_on_tiles(config: Config) -> list[str]:
    """The kinds of space that a deal can have, in the order of `Config.space_kinds`."""
    symbols = {symbol for tile in dealt_tiles(config) for row in config.board.tiles[tile] for symbol in row}
    return list(dict.fromkeys(kind for symbol, kind in config.space_kinds.items() if symbol in symbols))
