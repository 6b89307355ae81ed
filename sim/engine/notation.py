"""What the engine's numbers are called, and spaces, actions and deals as text. No file can change a list's order."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from sim.config import Board, Config, layout_text
from sim.config.model import Placed
from sim.engine import codes
from sim.engine.codes import QUARTERS, SPACE_KINDS
from sim.engine.state import Rules

SPIN_WAYS = ("left", "right")
GROW_ANSWERS = ("no", "yes")
PIE_ANSWERS = ("keep", "swap")


def space_name(space: int, width: int) -> str:
    row, column = divmod(space, width)
    return f"{ascii_lowercase[column]}{row + 1}"


def token_names(config: Config) -> list[str]:
    """The kinds in the pile."""
    return sorted(name for name, count in config.tokens.items() if count)


def kind_names(config: Config) -> list[str]:
    return [*SPACE_KINDS, "current", *config.spaces]


def face_names(board: Board) -> list[str]:
    """The tiles that can be dealt."""
    return sorted({placed.tile for placed in board.pool})


_SPACE = r"[a-z][1-9][0-9]?"
_ACTION = re.compile(
    rf"(place|hook|pick|move|(use|act):\S+):{_SPACE}|{_SPACE}-{_SPACE}|draw:\S+|spin:{_SPACE}:(left|right)"
    r"|grow:(yes|no)|pie:(keep|swap)|roll:[1-6]|pass"
)


def is_well_formed(action: str) -> bool:
    return _ACTION.fullmatch(action) is not None


def action_text(
    action: int, phase: int, rules: Rules, width: int, tokens: Sequence[str], house_rules: Sequence[str]
) -> str:
    if phase == codes.STEP:
        origin, target = action >> codes.SPACE_BITS, space_name(action & codes.SPACE_MASK, width)
        if action < codes.FIRST_USE:
            return f"{space_name(origin, width)}-{target}"
        if action < codes.FIRST_ACT:
            return f"use:{tokens[origin - codes.HAND]}:{target}"
        return "pass" if action == codes.PASS else f"act:{house_rules[origin - codes.ACT]}:{target}"
    if phase == codes.ROLL:
        return f"roll:{action}"
    if phase == codes.SPIN:
        tile, way = divmod(action, 2)
        return f"spin:{space_name(rules.corner[tile], width)}:{SPIN_WAYS[way]}"
    verb = "place" if phase in (codes.SET_UP, codes.BIRTH) else codes.DECISIONS[phase]
    words = {codes.DRAW: tokens, codes.GROW: GROW_ANSWERS, codes.PIE: PIE_ANSWERS}.get(phase)
    return f"{verb}:{space_name(action, width) if words is None else words[action]}"


def deal_texts(board: Board, deals: Sequence[Sequence[int]]) -> list[str]:
    """Each deal as in games.csv: `blue@90 red@0/yellow@180 green@270`."""
    labels = _tile_labels(board)
    template = "/".join(" ".join("{}" for _ in row) for row in board.layout)
    return [template.format(*[labels[code] for code in deal]) for deal in deals]


def deal_codes(board: Board, texts: Sequence[str]) -> list[list[int]]:
    """The reverse of `deal_texts`, for texts in exactly that form."""
    known = {label: code for code, label in enumerate(_tile_labels(board))}
    return [[known[label] for label in text.replace("/", " ").split(" ")] for text in texts]


def _tile_labels(board: Board) -> list[str]:
    return [layout_text(((Placed(name, 90 * turn),),)) for name in face_names(board) for turn in range(QUARTERS)]
