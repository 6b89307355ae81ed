"""How a game ended and where it turned, in words."""

from collections.abc import Sequence

import numpy as np

from sim.config import SEATS
from sim.engine.game import Game
from sim.report.grammar import counted

_WON_BY = {
    "captures": "by captures",
    "wipeout": "by wipeout",
    "rule": "by a special rule",
    "turn_limit": "with more captures at the turn limit",
    "quiet": "with more captures at the limit on quiet turns",
}
_DRAWN_BY = {
    "both": "both players won at once",
    "turn_limit": "the turn limit was reached",
    "quiet": "too many turns passed without a capture",
}


def result_headline(winner: str, reason: str, turns: int) -> str:
    if winner == "draw":
        return f"A draw in turn {turns:,}: {_DRAWN_BY[reason]}."
    return f"The {winner} player wins {_WON_BY[reason]} in turn {turns:,}."


def result_sentence(game: Game) -> str:
    if game.outcome is None:
        return "The game is not over."
    winner, reason = game.outcome
    if reason == "both":
        return "Both players win at once, so the game is a draw."
    stop = "The turn limit is reached"
    if reason == "quiet":
        stop = f"No fish has been captured for {counted(game.config.win.quiet_turns or 0, 'turn')}"
    if winner not in SEATS:
        return f"{stop}, and the game is a draw."
    loser = SEATS[1 - SEATS.index(winner)]
    score = f"{counted(game.captures[winner], 'capture')} to {game.captures[loser]}"
    if reason == "captures":
        return f"The {winner} player wins with {score}."
    if reason == "rule":
        return f"The {winner} player wins by a special rule."
    if reason == "wipeout":
        left = sum(fish.seat == loser for fish in game.fish.values())
        return f"The {winner} player wins: the {loser} player has {f'only {left}' if left else 'no'} fish left."
    return f"{stop}, and the {winner} player wins with {score}."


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
