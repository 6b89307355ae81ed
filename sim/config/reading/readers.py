"""The types of setting. A reader turns a node into a value or raises Invalid, and writes the value back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from sim.config.errors import Invalid, quoted
from sim.config.limits import DIE_FACES, MAX_COUNT, MAX_MODULES, MAX_TILES
from sim.config.model import SIZES, Scalar
from sim.config.reading.numbers import read_number, read_whole
from sim.config.reading.parsing import parse_value
from sim.config.reading.tree import Items, Node, Pairs, Text
from sim.config.spelling import checked_text, nearest, normalise, unquoted, visible

NULLS = ("null", "none", "~")
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def unpacked(node: Node) -> Node:
    """In a flag or a Python value, text in brackets or braces stands for a list or a mapping."""
    if isinstance(node, Text) and node.where.line is None and node.text.lstrip()[:1] in ("[", "{"):
        return parse_value(node)
    return node


def single(node: Node, mend: str) -> str:
    if not isinstance(node, Text):
        raise Invalid(f"one value belongs here, not {'a list' if isinstance(node, Items) else 'further keys'}.", mend)
    if not visible(node.text):
        raise Invalid("the value is missing.", mend)
    return visible(node.text)


def listed(node: Node, mend: str) -> list[str]:
    """A list of words, with or without its brackets."""
    node = unpacked(node)
    if isinstance(node, Pairs):
        raise Invalid("a list belongs here, not further keys.", mend)
    if isinstance(node, Items):
        return [single(item, mend) for item in node.items]
    return [single(Text(part, node.where), mend) for part in node.text.split(",")]


def at_most(words: list[str], most: int, what: str) -> list[str]:
    if len(words) > most:
        raise Invalid(f"{len(words):,} {what} are past the limit of {most:,} in a list.", "Shorten the list.")
    return words


def is_null(node: Node) -> bool:
    return isinstance(node, Text) and visible(node.text).lower() in NULLS


def is_off(node: Node) -> bool:
    return isinstance(node, Text) and _SWITCHES.get(visible(node.text).lower()) is False


def bracketed(words: Iterable[object]) -> str:
    return f"[{', '.join(map(str, words))}]"


@dataclass(frozen=True, kw_only=True)
class Reader:
    """One type of setting. Calling it reads a node."""

    type: ClassVar[str]
    nullable: bool = False

    def __call__(self, node: Node) -> Any:
        return None if self.nullable and is_null(node) else self.read(node)

    def read(self, node: Node) -> Any:
        raise NotImplementedError

    def for_seats(self, node: Node) -> tuple[Any, Any]:
        """One node that speaks for both seats."""
        return (self(node),) * 2

    def show(self, value: Any) -> Scalar:
        """As one cell of a table, in a form that reads back."""
        return bracketed(value) if isinstance(value, tuple) else value

    def plain(self, value: Any) -> Any:
        """For JSON, in a form that reads back."""
        return list(value) if isinstance(value, tuple) else value

    def form_field(self) -> dict[str, Any]:
        return {"type": self.type, **vars(self)}


@dataclass(frozen=True)
class Whole(Reader):
    type = "whole"
    low: int
    high: int

    def read(self, node: Node) -> int:
        mend = f"Write a whole number from {self.low:_} to {self.high:_}{', or null' if self.nullable else ''}."
        return read_whole(single(node, mend), self.low, self.high)

    def for_seats(self, node: Node) -> tuple[Any, Any]:
        if isinstance(node, Items):
            if any(isinstance(item, Text) and normalise(item.text) in SIZES for item in node.items):
                raise Invalid("a number belongs here, not sizes.", "The starting sizes are set by fish.start_as.")
            raise Invalid("a list does not say which seat gets what.", "Write one number, or {first: 5, second: 4}.")
        return super().for_seats(node)


@dataclass(frozen=True)
class Number(Reader):
    type = "number"
    low: float
    high: float

    def read(self, node: Node) -> float:
        return read_number(single(node, f"Write a number from {self.low:g} to {self.high:g}."), self.low, self.high)


@dataclass(frozen=True)
class OneOf(Reader):
    type = "choice"
    choices: Mapping[str, str]  # each with its words for people
    hint: str = ""  # for someone who wanted another

    def read(self, node: Node) -> str:
        mend = f"Choose from: {', '.join(self.choices)}. {self.hint}".strip()
        text = single(node, mend)
        if normalise(text) in self.choices:
            return normalise(text)
        close = nearest(text, self.choices, cutoff=0.8 if self.hint else 0.6)
        raise Invalid(f"{quoted(text)} is not a choice here.", f"Did you mean '{close}'? {mend}" if close else mend)


class Switch(Reader):
    type = "switch"

    def read(self, node: Node) -> bool:
        mend = "Write true or false."
        text = single(node, mend)
        if text.lower() not in _SWITCHES:
            raise Invalid(f"{quoted(text)} is neither true nor false.", mend)
        return _SWITCHES[text.lower()]


class KindName(Reader):
    type = "kind"

    def read(self, node: Node) -> str:
        return single(node, "Name one kind of space, such as plankton. For several, write a rule for each.")


class MarkName(Reader):
    type = "mark"

    def __call__(self, node: Node) -> Any:
        """`marked: none` reads as if it asked for a fish without marks, so it must not pass for null."""
        return self.read(node) if isinstance(node, Text) and normalise(node.text) == "none" else super().__call__(node)

    def read(self, node: Node) -> str:
        return single(node, "Name one mark, as it is defined under marks.")


class BotNames(Reader):
    type = "bot"

    def read(self, node: Node) -> str:
        return single(node, "Write a bot's name, such as tactician.")

    def for_seats(self, node: Node) -> tuple[str, str]:
        mend = "Name the first and the second player's bot, as in [tactician, child], or one bot for both."
        names = [unquoted(name) for name in listed(node, mend)]
        if len(names) not in (1, 2):
            raise Invalid(f"{len(names)} bots are named, for two seats.", mend)
        return names[0], names[-1]


@dataclass(frozen=True)
class FreeText(Reader):
    type = "text"
    several_lines: bool = False

    def read(self, node: Node) -> str:
        if not isinstance(node, Text):
            raise Invalid("text belongs here, not a list or further keys.", "Put the text between quotes.")
        if node.cut:
            raise Invalid(
                f"the # begins a comment, so the text would end after {quoted(node.text)}.",
                "Put the whole text between quotes, or put a space after the # if it is a comment.",
            )
        typed = f"{node.anchor} {node.text}".strip() if node.anchor else node.text
        text = checked_text(typed, several_lines=self.several_lines)
        if not self.several_lines and not visible(text):
            raise Invalid("the value is missing.", "Write one, in quotes if it begins with #, or delete the line.")
        return text


class Parent(FreeText):
    def read(self, node: Node) -> str:
        if isinstance(node, Items):
            raise Invalid("a config extends one config, not a list.", "Name one, and list the others under modules.")
        return super().read(replace(node, anchor="") if isinstance(node, Text) else node)


class ModuleNames(Reader):
    type = "modules"

    def read(self, node: Node) -> tuple[str, ...]:
        if is_null(node) or (isinstance(node, Text) and not visible(node.text)):
            return ()
        names = listed(node, "List files or built-in configs, as in [nets.yaml, whale].")
        return tuple(
            checked_text(unquoted(name), several_lines=False) for name in at_most(names, MAX_MODULES, "modules")
        )


class Version(Reader):
    type = "version"

    def read(self, node: Node) -> int:
        mend = "Write 'version: 1', or delete the line. It numbers the file format, not your variant."
        try:
            return read_whole(single(node, mend), 1, 1)
        except Invalid:
            raise Invalid("this program reads only version 1 of the format.", mend) from None


class ListReader(Reader):
    """Its commas are its own, so `--vary` asks for brackets round each value."""


def known_words(words: list[str], known: Iterable[str], what: str) -> tuple[str, ...]:
    if unknown := [word for word in dict.fromkeys(words) if normalise(word) not in known]:
        guesses = [f"Did you mean '{close}'?" for word in unknown if (close := nearest(word, known, cutoff=0.7))]
        mends = dict.fromkeys([*guesses, f"Choose from: {', '.join(known)}; or write [] for none."])
        raise Invalid(f"unknown {what} {' and '.join(map(quoted, unknown))}.", " ".join(mends))
    return tuple(map(normalise, words))


class DieFaces(ListReader):
    type = "faces"

    def read(self, node: Node) -> tuple[int, ...]:
        mend = f"List the faces that count, from 1 to {DIE_FACES}, as in [5, 6]."
        if not (words := listed(node, mend)):
            raise Invalid("no face of the die is named.", mend)
        try:
            return tuple(sorted({read_whole(word, 1, DIE_FACES) for word in words}))
        except Invalid as invalid:
            raise Invalid(invalid.cause, mend) from None

    def form_field(self) -> dict[str, Any]:
        return super().form_field() | {"choices": {str(face): str(face) for face in range(1, DIE_FACES + 1)}}


@dataclass(frozen=True)
class SizeList(ListReader):
    type = "sizes"
    in_order: bool = False  # else neither the order nor a repeat means anything

    def read(self, node: Node) -> tuple[str, ...]:
        words = at_most(listed(node, "Write a list such as [small, medium], or [] for none."), MAX_COUNT, "sizes")
        if not self.in_order and list(map(normalise, words)) == ["all"]:
            return SIZES
        sizes = known_words(words, SIZES, "size")
        return sizes if self.in_order else tuple(size for size in SIZES if size in sizes)

    def form_field(self) -> dict[str, Any]:
        return super().form_field() | {"choices": {size: size for size in SIZES}}


@dataclass(frozen=True)
class NameList(ListReader):
    type = "names"
    of: str  # tile or token

    def read(self, node: Node) -> tuple[str, ...]:
        names = listed(node, f"Write a list of {self.of}s between square brackets, or [] for none.")
        return tuple(at_most(names, MAX_TILES, "names"))
