"""Spaces, actions and deals as text."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from sim.config import layout_text
from sim.config.model import Board, Placed
from sim.engine.encode import face_names
from sim.engine.state import DRAW, HOOK, QUARTERS, SPACE_BITS, SPACE_MASK, SPIN, STEP, Rules

_SPACE = r"[a-z][1-9][0-9]?"
_ACTION = re.compile(rf"(place|hook):{_SPACE}|{_SPACE}-{_SPACE}|draw:\S+|spin:{_SPACE}:(left|right)")
_DIRECTIONS = ("left", "right")


def space_name(space: int, width: int) -> str:
    row, column = divmod(space, width)
    return f"{ascii_lowercase[column]}{row + 1}"


def is_well_formed(action: str) -> bool:
    return _ACTION.fullmatch(action) is not None


def action_text(action: int, phase: int, rules: Rules, width: int, tokens: Sequence[str]) -> str:
    if phase == STEP:
        return f"{space_name(action >> SPACE_BITS, width)}-{space_name(action & SPACE_MASK, width)}"
    if phase == DRAW:
        return f"draw:{tokens[action]}"
    if phase == SPIN:
        tile, direction = divmod(action, 2)
        return f"spin:{space_name(rules.corner[tile], width)}:{_DIRECTIONS[direction]}"
    return f"{'hook' if phase == HOOK else 'place'}:{space_name(action, width)}"


def deal_texts(board: Board, deals: Sequence[Sequence[int]]) -> list[str]:
    """Each deal as in games.csv: `blue@90 red@0/yellow@180 green@270`."""
    labels = _tile_labels(board)
    template = "/".join(" ".join("{}" for _ in row) for row in board.layout)
    return [template.format(*[labels[code] for code in deal]) for deal in deals]


def deal_codes(board: Board, texts: Sequence[str]) -> list[list[int]]:
    """The reverse of `deal_texts`, for texts in exactly that form."""
    codes = {label: code for code, label in enumerate(_tile_labels(board))}
    return [[codes[label] for label in text.replace("/", " ").split(" ")] for text in texts]


def _tile_labels(board: Board) -> list[str]:
    return [layout_text(((Placed(name, 90 * turn),),)) for name in face_names(board) for turn in range(QUARTERS)]
