"""What the engine's numbers are called. Each list is in an order that no file can change."""

from string import ascii_lowercase

from sim.config import Board, Config
from sim.engine.codes import SPACE_KINDS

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
