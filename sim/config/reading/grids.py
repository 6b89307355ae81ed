"""Readers for tile faces, layouts and their parts, in each way that they may be written."""

import re
from collections.abc import Sequence

from sim.config.errors import Invalid, quoted
from sim.config.limits import MAX_SIDE, MAX_TILES
from sim.config.model import CURRENTS, SPACES, TURNS, Face, Placed
from sim.config.reading.readers import ListReader, Reader, at_most, bracketed, listed, single, unpacked
from sim.config.reading.tree import Items, Node, Pairs, Text
from sim.config.spelling import visible

_FACE_FORM = "Write the rows below a |, or on one line in quotes: '.?./BWP/.W.'."
_LAYOUT_FORM = "Write the rows below a |, or on one line: blue red / yellow green."
_SYMBOLS = ", ".join(f"{symbol} {space}" for symbol, space in (SPACES | {" ".join(CURRENTS): "currents"}).items())
_TYPESET = str.maketrans({"\u2026": "...", "\u2191": "^", "\u2192": ">", "\u2193": "v", "\u2190": "<"})
_DEGREES = re.compile(r"0{0,2}(0|90|180|270)\u00b0?")

Row = tuple[str, int | None]  # its text and its line


class Turned(Placed):
    """An entry whose turn was written out. Even `@0` is a wish that `rotate: true` would ignore."""


class TypedFace(tuple[str, ...]):
    """A face that knows how and where it was typed, since its letters are checked once all spaces are known."""

    typed: list[Row]


class FaceReader(Reader):
    type = "face"

    def read(self, node: Node) -> Face:
        return _face(node)

    def show(self, value: Face) -> str:
        return "/".join(value)

    def plain(self, value: Face) -> str:
        return "".join(" ".join(row) + "\n" for row in value)


class LayoutReader(Reader):
    type = "layout"

    def read(self, node: Node) -> tuple[tuple[Placed, ...], ...]:
        return layout(node)

    def show(self, value: Sequence[Sequence[Placed]]) -> str:
        return "/".join(" ".join(map(_entry_text, row)) for row in value)

    def plain(self, value: Sequence[Sequence[Placed]]) -> str:
        return self.show(value).replace("/", "\n") + "\n"


class SpareTiles(ListReader):
    type = "tiles"

    def read(self, node: Node) -> tuple[Placed, ...]:
        items = listed(node, "Write a list such as [blue, red], or [] for none.")
        words = at_most([word for item in items for word in _words(item)], MAX_TILES, "tiles")
        return tuple(_placed(word, None) for word in words)

    def show(self, value: Sequence[Placed]) -> str:
        return bracketed(self.plain(value))

    def plain(self, value: Sequence[Placed]) -> list[str]:
        return list(map(_entry_text, value))


class TurnList(ListReader):
    type = "turns"

    def read(self, node: Node) -> tuple[int, ...]:
        mend = "List some of 0, 90, 180 and 270, as in [0, 180]; [0] keeps the tile as it is drawn."
        turns = set()
        for word in listed(node, mend):
            if not (degrees := _DEGREES.fullmatch(word)):
                raise Invalid(f"{quoted(word)} is not a turn of a tile.", mend)
            turns.add(int(degrees[1]))
        if not turns:
            raise Invalid("the tile would have no way to lie.", mend)
        return tuple(turn for turn in TURNS if turn in turns)


class Symbol(Reader):
    type = "letter"

    def read(self, node: Node) -> str:
        mend = "Write one letter other than W, B, P and V, such as H."
        text = single(node, mend)
        if taken := (SPACES | dict.fromkeys(CURRENTS, "current")).get(_symbol(text)):
            raise Invalid(f"{quoted(text)} is taken: it stands for a {taken} space.", mend)
        if not _is_letter(text):
            raise Invalid(f"{quoted(text)} is not one letter.", mend)
        return _symbol(text)


def _is_letter(text: str) -> bool:
    return text.isalpha() and len(text.upper()) == 1


def _symbol(char: str) -> str:
    return "v" if char in ("v", "V") else char.upper()


def _entry_text(placed: Placed) -> str:
    return f"{placed.tile}@{placed.degrees}" if placed.degrees else placed.tile


def _face(node: Node) -> Face:
    rows = [("".join(text.translate(_TYPESET).split()), line) for text, line in _rows(node, _FACE_FORM)]
    for text, line in rows:
        if unknown := [char for char in text if char not in SPACES | CURRENTS and not _is_letter(char)]:
            raise Invalid(
                f"{quoted(unknown[0])} is no kind of space.", f"Use: {_SYMBOLS}, or an invented space's letter.", line
            )
    for index, (text, line) in enumerate(rows, 1):
        if len(text) > MAX_SIDE:
            raise Invalid(f"the face is past the limit of {MAX_SIDE} x {MAX_SIDE} spaces.", "Make it smaller.", line)
        if len(text) != len(rows):
            cause = f"the face is not square: it has {len(rows)} row(s), and row {index} has {len(text)} space(s)."
            raise Invalid(cause, "Give it as many rows as each row has spaces.", line)
    face = TypedFace("".join(map(_symbol, text)) for text, _ in rows)
    face.typed = rows
    return face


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


def _words(text: str) -> list[str]:
    return "@".join(part.strip() for part in text.split("@")).split()


def _placed(word: str, line: int | None) -> Placed:
    name, at, turn = word.partition("@")
    if not at:
        return Placed(name)
    degrees = _DEGREES.fullmatch(turn)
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
