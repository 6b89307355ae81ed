"""The page that A4 and Letter have in common, and filling it. All lengths are millimetres."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Protocol, TypeVar

WIDTH = 190  # inside margins of 10
BODY = 232  # what the page's head and foot leave of its 255
POINT = 25.4 / 72


class HasHeight(Protocol):
    @property
    def height(self) -> float: ...


Item = TypeVar("Item", bound=HasHeight)


def stacked(items: Iterable[Item]) -> list[list[Item]]:
    """In order, as many to a page or column as fit."""
    stacks: list[list[Item]] = []
    room = 0.0
    for item in items:
        if item.height > room:
            stacks.append([])
            room = BODY
        stacks[-1].append(item)
        room -= item.height
    return stacks


def batches(items: Sequence[object], size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, len(items), size)]


@lru_cache(maxsize=1024)
def wrapped(text: str, width: float, points: float) -> Sequence[str]:
    """The lines that a browser will need at most. Pages are counted before any browser has seen them."""
    room, lines, used = width / (points * POINT), [""], 0.0
    for word in text.split():
        if used and used + sum(map(_letter_ems, f" {word}")) > room:
            lines.append("")
            used = 0
        for letter in " " * bool(used) + word:
            if used + _letter_ems(letter) > room:
                lines.append("")
                used = 0
            lines[-1] += letter
            used += _letter_ems(letter)
    return lines


@cache
def _letter_ems(letter: str) -> float:
    """No less than in Arial, Helvetica or Liberation Sans, plain or bold."""
    if letter in " .,'ijlI/":
        return 0.28
    if letter in "ftr:;()-":
        return 0.38
    if letter in "mwMW@%" or not unicodedata.normalize("NFD", letter)[0].isascii():
        return 1.0
    return 0.78 if letter.isupper() else 0.6
