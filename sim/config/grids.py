"""Readers for tile faces and layouts, in each way that they may be written."""

import re
from collections.abc import Sequence

from sim.config.errors import Invalid, quoted
from sim.config.limits import MAX_SIDE, MAX_TILES
from sim.config.model import SPACES, Face, Placed
from sim.config.names import visible
from sim.config.readers import listed, single, unpacked
from sim.config.tree import Items, Node, Pairs, Text

_FACE_FORM = "Write the rows below a |, or on one line in quotes: '.?./BWP/.W.'."
_LAYOUT_FORM = "Write the rows below a |, or on one line: blue red / yellow green."
_SYMBOLS = ", ".join(f"{symbol} {space}" for symbol, space in SPACES.items())

Row = tuple[str, int | None]  # its text and its line


class Turned(Placed):
    """An entry whose turn was written out. Even `@0` is a wish that `rotate: true` would ignore."""


def face(node: Node) -> Face:
    rows = [("".join(text.replace("\u2026", "...").split()), line) for text, line in _rows(node, _FACE_FORM)]
    for text, line in rows:
        if strangers := [char for char in text if char.upper() not in SPACES]:
            raise Invalid(f"{quoted(strangers[0])} is no kind of space.", f"Use: {_SYMBOLS}.", line)
    for index, (text, line) in enumerate(rows, 1):
        if len(text) > MAX_SIDE:
            raise Invalid(f"the face is past the limit of {MAX_SIDE} x {MAX_SIDE} spaces.", "Make it smaller.", line)
        if len(text) != len(rows):
            cause = f"the face is not square: it has {len(rows)} row(s), and row {index} has {len(text)} space(s)."
            raise Invalid(cause, "Give it as many rows as each row has spaces.", line)
    return tuple(text.upper() for text, _ in rows)


def layout(node: Node) -> tuple[tuple[Placed, ...], ...]:
    node = unpacked(node)
    rows = [(_words(text), line) for text, line in _rows(node, _LAYOUT_FORM)]
    width = len(rows[0][0])
    flat_list = isinstance(node, Items) and node.inline and all(isinstance(item, Text) for item in node.items)
    if flat_list and len(rows) > 1 and all(len(words) == 1 for words, _ in rows):
        raise Invalid("a list of single tiles does not show the board's shape.", _LAYOUT_FORM)
    for index, (words, line) in enumerate(rows, 1):
        if any(mark in word for word in words for mark in ",;"):
            raise Invalid("a comma or semicolon could part tiles or rows.", _LAYOUT_FORM, line)
        if len(words) > MAX_SIDE:
            raise Invalid(f"the row is past the limit of {MAX_SIDE} x {MAX_SIDE} spaces.", "Use fewer tiles.", line)
        if len(words) != width:
            cause = f"the layout is ragged: row 1 has {width} tile(s), and row {index} has {len(words)}."
            raise Invalid(cause, "Give every row the same number of tiles.", line)
    return tuple(tuple(_placed(word, line) for word in words) for words, line in rows)


def spare(node: Node) -> tuple[Placed, ...]:
    words = [
        word for item in listed(node, "Write a list such as [blue, red], or [] for none.") for word in _words(item)
    ]
    if len(words) > MAX_TILES:
        raise Invalid(f"{len(words):,} tiles are past the limit of {MAX_TILES:,}.", "Use fewer.")
    return tuple(_placed(word, None) for word in words)


def _words(text: str) -> list[str]:
    return "@".join(part.strip() for part in text.split("@")).split()


def _placed(word: str, line: int | None) -> Placed:
    name, at, turn = word.partition("@")
    if not at:
        return Placed(name)
    degrees = re.fullmatch(r"0{0,2}(0|90|180|270)\u00b0?", turn)
    if not name or not degrees:
        cause = f"{quoted(word)} is not a tile with a turn."
        raise Invalid(cause, "After the name write @0, @90, @180 or @270, the degrees clockwise.", line)
    return Turned(name, int(degrees[1]))


def _rows(node: Node, form: str) -> Sequence[Row]:
    node = unpacked(node)
    rows = []
    for part in node.items if isinstance(node, Items) else [node]:
        if isinstance(part, Pairs):
            raise Invalid("YAML reads this as keys, because of a colon or a leading ?.", form, part.where.line)
        if isinstance(part, Items):
            rows.append((" ".join(single(cell, form) for cell in part.items), part.where.line))
        else:
            rows += _rows_of_text(part, form)
    if not rows or not all(text for text, _ in rows):
        raise Invalid("a row is empty." if rows else "the value is missing.", form)
    if len(rows) > MAX_SIDE:
        raise Invalid(f"{len(rows):,} rows are past the limit of {MAX_SIDE} x {MAX_SIDE} spaces.", "Use fewer.")
    return rows


def _rows_of_text(node: Text, form: str) -> list[Row]:
    if node.folded:
        raise Invalid("YAML would fold these lines into one row.", f"Put a | after the key's colon. {form}")
    rows: list[Row] = []
    for offset, typed in enumerate(node.text.split("\n"), 1):
        line = node.where.line + offset if node.block and node.where.line else node.where.line
        if content := visible(typed.partition("#")[0]):
            rows += [(text.strip(), line) for text in content.removesuffix("/").split("/")]
    return rows
