"""Where a game turned, by the first player's chances after each action."""

from collections.abc import Sequence

import numpy as np


def turning_point(chances: Sequence[float], winner: str) -> int | None:
    """The index of the action that gained the winner most, from the last time that they were not the favourite."""
    if winner == "draw" or len(chances) < 2:
        return None
    own = np.asarray(chances, float) if winner == "first" else 1 - np.asarray(chances, float)
    start = int(np.flatnonzero(own[:-1] <= 0.5).max(initial=0))
    gains = np.diff(own[start:])
    return start + 1 + int(gains.argmax()) if gains.max() > 0 else None


def turning_phrase(chances: Sequence[float], winner: str, at: int) -> str:
    before, after = (each if winner == "first" else 1 - each for each in chances[at - 1 : at + 1])
    return f"the {winner} player's chances go from {before:.0%} to {after:.0%}"
