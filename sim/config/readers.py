"""The plain kinds of value. A reader turns a node into a value or raises Invalid."""

from dataclasses import dataclass

from sim.config.errors import Invalid, quoted
from sim.config.limits import MAX_EFFECTS
from sim.config.model import EFFECTS
from sim.config.names import checked_text, nearest, normalise, suggest, unquoted, visible
from sim.config.numbers import read_number, read_whole
from sim.config.parsing import parse_value
from sim.config.tree import Items, Node, Pairs, Text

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


@dataclass(frozen=True)
class Whole:
    low: int
    high: int
    nullable: bool = False

    def __call__(self, node: Node) -> int | None:
        mend = f"Write a whole number from {self.low:_} to {self.high:_}{', or null' if self.nullable else ''}."
        text = single(node, mend)
        return None if self.nullable and text.lower() in NULLS else read_whole(text, self.low, self.high)


@dataclass(frozen=True)
class Number:
    low: float
    high: float

    def __call__(self, node: Node) -> float:
        return read_number(single(node, f"Write a number from {self.low:g} to {self.high:g}."), self.low, self.high)


class Choice:
    def __init__(self, *options: str) -> None:
        self.options = options

    def __call__(self, node: Node) -> str:
        mend = f"Choose from: {', '.join(self.options)}."
        text = single(node, mend)
        if normalise(text) in self.options:
            return normalise(text)
        close = nearest(text, self.options)
        raise Invalid(f"{quoted(text)} is not a choice here.", f"Did you mean '{close}'? {mend}" if close else mend)


def switch(node: Node) -> bool:
    mend = "Write true or false."
    text = single(node, mend)
    if text.lower() not in _SWITCHES:
        raise Invalid(f"{quoted(text)} is neither true nor false.", mend)
    return _SWITCHES[text.lower()]


def effects(node: Node) -> tuple[str, ...]:
    names = listed(node, "Write a list such as [hook_enemy, end_turn], or [] for no effect.")
    if len(names) > MAX_EFFECTS:
        raise Invalid(f"{len(names)} effects are past the limit of {MAX_EFFECTS} a token.", "Shorten the list.")
    if unknown := [name for name in dict.fromkeys(names) if normalise(name) not in EFFECTS]:
        mends = dict.fromkeys(suggest(name, EFFECTS) for name in unknown)
        raise Invalid(f"unknown effect {' and '.join(map(quoted, unknown))}.", " ".join(mends))
    return tuple(map(normalise, names))


def bot_name(node: Node) -> str:
    return single(node, "Write a bot's name, such as tactician.")


def bot_pair(node: Node) -> tuple[str, str]:
    mend = "Name the first and the second player's bot, as in [tactician, child], or one bot for both."
    names = [unquoted(name) for name in listed(node, mend)]
    if len(names) not in (1, 2):
        raise Invalid(f"{len(names)} bots are named, for two seats.", mend)
    return names[0], names[-1]


def free_text(node: Node, *, several_lines: bool = True) -> str:
    if not isinstance(node, Text):
        raise Invalid("text belongs here, not a list or further keys.", "Put the text between quotes.")
    if node.cut:
        raise Invalid(
            f"the # begins a comment, so the text would end after {quoted(node.text)}.",
            "Put the whole text between quotes, or put a space after the # if it is a comment.",
        )
    return checked_text(node.text, several_lines=several_lines)


def one_line(node: Node) -> str:
    text = free_text(node, several_lines=False)
    if not visible(text):
        raise Invalid("the value is missing.", "Write one, in quotes if it begins with #, or delete the line.")
    return text


def parent(node: Node) -> str:
    if isinstance(node, Items):
        raise Invalid("a config extends one config, not a list.", "Name one, and copy the other's changes here.")
    return one_line(node)


def version(node: Node) -> int:
    mend = "Write 'version: 1', or delete the line. It numbers the file format, not your variant."
    try:
        return read_whole(single(node, mend), 1, 1)
    except Invalid:
        raise Invalid("this program reads only version 1 of the format.", mend) from None
