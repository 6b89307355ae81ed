"""`--vary KEY=VALUES`: the axes of a sweep."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sim.config.assembly import lookup
from sim.config.chain import module_named
from sim.config.errors import ConfigError, Invalid, Problem, Problems, Where, quoted, shorten
from sim.config.export import seats_text, value_of
from sim.config.layer import NOWHERE
from sim.config.limits import MAX_VARIANTS
from sim.config.loading import change
from sim.config.model import BUILTIN_KINDS, SEATS, Config, Placed, Scalar
from sim.config.modules import MODULES, Module, ModuleChoice
from sim.config.reading import grids, readers
from sim.config.reading.interpreting import split_flag
from sim.config.reading.numbers import read_any_whole
from sim.config.reading.tree import Node, Pairs, Text
from sim.config.schema.catalogue import Key, Setting
from sim.config.schema.keys import descend
from sim.config.schema.paths import NAMED_SECTIONS, RULE_SECTIONS, SETTINGS, is_boxed_space, is_invention, pattern_of
from sim.config.spelling import normalise, suggest, unquoted

_NUMBERS = "Write whole numbers as a list (1,3,5), a range (0..4) or a range with a step (10..50:10)."


class Axis(NamedTuple):
    key: str
    values: tuple[Scalar, ...]


def parse_vary(
    texts: Sequence[str], config: Config, *, whole_grid: bool = True, find: Callable[[str], Module] = module_named
) -> list[Axis]:
    """Values of the right type pass even if they make no game: a sweep lists and skips those.

    The grid's size is limited only if the whole of it is to be played.
    """
    problems = Problems()
    axes: dict[Key, Axis] = {}
    for text in texts:
        try:
            typed, values = split_flag(text, "win.captures=3..6")
            key = _rule_key(typed, config)
            for other, axis in axes.items():
                if key[: len(other)] == other[: len(key)]:
                    raise Invalid(f"{axis.key} is varied twice.", "Put all of its values in one --vary.")
            text_of_values = unquoted(values)
            found = _module_choices(text_of_values, find) if key == MODULES else _values(key, text_of_values, config)
            axes[key] = Axis(".".join(key), found)
        except ConfigError as error:  # of a module
            where = Where(f"--vary {shorten(text)}")
            mistakes = error.problems or [Problem(NOWHERE, "", str(error), "")]
            problems.add(*(each if each.where.source else each._replace(where=where) for each in mistakes))
        except Invalid as invalid:
            problems.add(invalid.at(Where(f"--vary {shorten(text)}")))
    variants = math.prod(len(axis.values) for axis in axes.values())
    if whole_grid and variants > MAX_VARIANTS:
        cause = f"the grid has {variants:,} variants, past the limit of {MAX_VARIANTS:,}."
        problems.add(Problem(Where("--vary"), "", cause, "Use fewer keys or values."))
    problems.raise_any()
    return list(axes.values())


def _rule_key(typed: str, config: Config) -> Key:
    key = descend((), typed)
    if key == MODULES:
        return key
    if key[0] not in RULE_SECTIONS:
        raise Invalid(f"{quoted(typed)} is not a rule of the game.", f"Vary a key under: {', '.join(RULE_SECTIONS)}.")
    if pattern_of(key) not in SETTINGS and not is_invention(key):
        raise Invalid(f"{quoted(typed)} is a whole section.", "Name one of its keys, as in win.captures.")
    for length in (1, 2):
        is_new = is_invention(key) and lookup(config, key) is None  # its values may define it
        if key[:length] in NAMED_SECTIONS and not is_new and not is_boxed_space(key):
            return (*key[:length], _defined(key[length], NAMED_SECTIONS[key[:length]], config), *key[length + 1 :])
    return key


def _defined(name: str, kind: str, config: Config) -> str:
    """The name as the config spells it."""
    known = _names(kind, config)
    for each in known:
        if normalise(each) == normalise(name):
            return each
    raise Invalid(f"unknown {kind} {quoted(name)}.", suggest(name, known))


def _names(kind: str, config: Config) -> list[str]:
    if kind == "kind of space":
        return [*BUILTIN_KINDS, *config.spaces]
    return list(lookup(config, next(section for section, each in NAMED_SECTIONS.items() if each == kind)))


def _values(key: Key, text: str, config: Config) -> tuple[Scalar, ...]:
    if is_invention(key):
        if "{" not in text:
            _defined(key[1], NAMED_SECTIONS[key[:1]], config)
        return _distinct([_invention(piece, key, config) for piece in _split(text)])
    setting = SETTINGS[pattern_of(key)]
    pieces = _split(text)
    if isinstance(setting.read, readers.Whole):
        _refuse_thousands(text, setting.read.high)
    if isinstance(setting.read, readers.ListReader) and len(pieces) > 1 and not all(map(_is_whole_value, pieces)):
        raise Invalid("this could be one list or several.", "Put each list in brackets: [a],[a,b],[].")
    values: list[Scalar] = []
    for piece in pieces:
        if not piece:
            raise Invalid("a value is missing.", "Remove the extra comma.")
        if setting.per_seat and piece.startswith("{"):
            values.append(_seats(piece, key, config))
        elif isinstance(setting.read, readers.Whole):
            values += _numbers(piece, setting.read.nullable)
        else:
            values.append(_other(piece, setting, config))
        if len(values) > MAX_VARIANTS:
            raise _too_many()
    return _distinct(values)


def _module_choices(text: str, find: Callable[[str], Module]) -> tuple[Scalar, ...]:
    """Each is one module, several in brackets, or none."""
    choices: list[Scalar] = []
    for piece in _split(text):
        if not piece:
            raise Invalid("a value is missing.", "Remove the extra comma.")
        names = readers.ModuleNames()(Text(piece, NOWHERE))
        choice = ModuleChoice(names[0] if len(names) == 1 else readers.bracketed(names))
        choice.modules = [find(name).of_rules() for name in names]
        choices.append(choice if names else None)
    return _distinct(choices)


def _is_whole_value(piece: str) -> bool:
    return piece[:1] in ("[", "{") or piece.lower() in readers.NULLS


def _invention(piece: str, key: Key, config: Config) -> Scalar:
    """A whole house rule or space: on as the config has it, off, or changed by a mapping."""
    dotted = ".".join(key)
    if piece.startswith("{"):
        try:
            changed = change(config, {dotted: piece})
        except ConfigError as error:
            raise Invalid(error.problems[0].cause, error.problems[0].mend) from None
        shown = value_of(changed, dotted)
        return shown if change(config, {dotted: shown}) == changed else piece  # it may take away an inherited part
    try:
        return value_of(config, dotted) if readers.Switch(nullable=True)(Text(piece, NOWHERE)) else None
    except Invalid:
        mend = f"Write {dotted}=on,off to try the game with and without it, or vary one of its keys."
        raise Invalid(f"{quoted(piece)} is neither on nor off.", mend) from None


def _distinct(values: list[Scalar]) -> tuple[Scalar, ...]:
    for value, count in Counter(values).items():
        if count > 1:
            raise Invalid(f"the value {quoted(str(value))} is given twice.", "Keep one.")
    return tuple(values)


def _split(text: str) -> list[str]:
    """Split at the commas that are outside brackets."""
    pieces, depth, start = [], 0, 0
    for index, char in enumerate(text):
        depth += (char in "[{") - (char in "]}")
        if char == "," and depth == 0:
            pieces.append(text[start:index])
            start = index + 1
    return [unquoted(piece.strip()) for piece in [*pieces, text[start:]]]


def _refuse_thousands(text: str, high: int) -> None:
    for before, after in re.findall(r"(?<!\d)(?=([1-9]\d{0,2}),(\d{3})(?!\d))", text):
        if after.startswith("0") or int(before + after) <= high:
            raise Invalid(
                f"'{before},{after}' is ambiguous: it could be one number or two.",
                f"Write {before}{after} for one, or put a space after the comma for two.",
            )


def _numbers(piece: str, nullable: bool) -> Sequence[int | None]:
    if nullable and piece.lower() in readers.NULLS:
        return [None]
    first, dots, rest = piece.partition("..")
    if not dots:
        return [read_any_whole(piece, _NUMBERS)]
    last, colon, stride = rest.partition(":")
    if last.startswith("."):
        raise Invalid(f"{quoted(piece)} has too many dots.", _NUMBERS)
    low, high, step = (read_any_whole(part, _NUMBERS) for part in (first, last, stride if colon else "1"))
    if low > high:
        raise Invalid(f"the range {quoted(piece)} runs backwards.", "Put the smaller number first.")
    if step < 1:
        raise Invalid(f"the step of {quoted(piece)} is below 1.", _NUMBERS)
    if (high - low) // step >= MAX_VARIANTS:
        raise _too_many()
    return range(low, high + 1, step)


def _too_many() -> Invalid:
    return Invalid(f"the values are past the limit of {MAX_VARIANTS:,} variants.", "Use fewer, or a step: 10..50:10.")


def _seats(piece: str, key: Key, config: Config) -> Scalar:
    read = SETTINGS[key].read
    is_number = isinstance(read, readers.Whole)
    mend = f"Write it as {'{first: 5, second: 4}' if is_number else '{first: [], second: [medium]}'}."

    def value(node: Node) -> Any:
        return read_any_whole(readers.single(node, mend), mend) if is_number else read(node)

    node = readers.unpacked(Text(piece, NOWHERE))
    pairs = node.pairs if isinstance(node, Pairs) else []
    given = {descend(key, readers.single(seat, mend))[-1]: value(each) for seat, each in pairs}
    if not pairs or len(given) < len(pairs):
        raise Invalid(f"{quoted(piece)} does not give a seat one value.", mend)
    return seats_text(*(read.show(given.get(seat, lookup(config, (*key, seat)))) for seat in SEATS))


def _other(piece: str, setting: Setting, config: Config) -> Scalar:
    """The value as `value_of` would show it, so that a sweep knows the present game among its variants."""

    def spelled(entries: Sequence[Placed]) -> list[Placed]:
        return [Placed(_defined(tile, "tile", config), degrees) for tile, degrees in entries]

    read = setting.read
    value = read(Text(piece, NOWHERE))
    if value is None:
        value = setting.default
    elif isinstance(read, grids.LayoutReader):
        value = [spelled(row) for row in value]
    elif isinstance(read, grids.SpareTiles):
        value = spelled(value)
    elif isinstance(read, readers.KindName):
        value = _defined(value, "kind of space", config)
    elif isinstance(read, readers.MarkName):
        value = _defined(value, "mark", config)
    elif isinstance(read, readers.NameList):
        wanted = {_defined(name, read.of, config) for name in value}
        value = tuple(name for name in _names(read.of, config) if name in wanted)
    return read.show(value)
