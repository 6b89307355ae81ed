"""Input as it was typed: texts, lists and mappings that know where they stand. Nothing is converted yet."""

import numbers
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from sim.config.errors import Invalid, Where
from sim.config.limits import MAX_DEPTH, MAX_FILE_BYTES, MAX_FILE_VALUES


@dataclass(slots=True)
class Text:
    text: str
    where: Where
    block: bool = False  # written below a `|`, so its lines are the file's next lines
    folded: bool = False  # YAML joined lines that were typed apart
    cut: bool = False  # YAML took the rest of the line for a comment, though it looks like more text: `Test #2`
    anchor: str = ""  # a first word that YAML took for an anchor, though no alias uses it: `&more`


@dataclass(slots=True)
class Items:
    items: list["Node"]
    where: Where
    inline: bool = True  # in brackets, not one to a line


@dataclass(slots=True)
class Pairs:
    pairs: list[tuple["Node", "Node"]]  # a key that was given twice is still here twice
    where: Where


Node = Text | Items | Pairs


def too_deep(line: int | None = None) -> Invalid:
    return Invalid(f"the nesting is past the limit of {MAX_DEPTH} levels.", "Check the brackets and indentation.", line)


class Budget:
    """Stops input that is small as written but vast once its repeats are expanded."""

    def __init__(self) -> None:
        self.values = self.characters = 0

    def spend(self, text: str | None, depth: int, line: int | None = None) -> None:
        """For one value: a text, or with None a list or a mapping."""
        if text is None and depth > MAX_DEPTH:
            raise too_deep(line)
        self.values += 1
        self.characters += len(text or "")
        if self.values > MAX_FILE_VALUES or self.characters > MAX_FILE_BYTES:
            raise Invalid(
                f"with any aliases expanded, this is past the limit of 1 MB or {MAX_FILE_VALUES:,} values.",
                "Keep only the settings that change.",
                line,
            )

    def spend_again(self, node: Node, depth: int, line: int | None) -> None:
        self.spend(node.text if isinstance(node, Text) else None, depth, line)
        if not isinstance(node, Text):
            for child in node.items if isinstance(node, Items) else chain.from_iterable(node.pairs):
                self.spend_again(child, depth + 1, line)


def from_python(value: object, where: Where) -> Node:
    """Python values become text too, so that they meet the same checks as a file."""
    budget = Budget()

    def convert(value: object, depth: int) -> Node:
        budget.spend(value if isinstance(value, str) else None, depth)
        if isinstance(value, Mapping):
            return Pairs([(convert(key, depth + 1), convert(item, depth + 1)) for key, item in value.items()], where)
        if isinstance(value, tuple) and hasattr(value, "_asdict"):
            return convert(value._asdict() if not hasattr(value, "tile") else _placed_text(*value), depth)
        if isinstance(value, Sequence) and not isinstance(value, str | bytes):
            return Items([convert(item, depth + 1) for item in value], where)
        return Text(_as_text(value), where)

    return convert(value, 0)


def _placed_text(tile: str, degrees: int) -> str:
    return f"{tile}@{degrees}" if degrees else tile


def _as_text(value: object) -> str:
    if value is None:
        return "null"
    if isinstance(value, numbers.Integral) and int(value).bit_length() > 1000:
        return "9" * 300  # str() refuses huge integers; this one is refused as too long, under its key
    return str(value)
