"""The first games of a series, with their every action."""

from functools import cached_property

import numpy as np
import pandas as pd

from sim.analysis.columns import Array, Columns


class Trace:
    """The games are numbered from 0, and the events are in the order of play."""

    def __init__(self, games: Columns, events: pd.DataFrame) -> None:
        self.games, self._events = games, events

    def __len__(self) -> int:
        return len(self.games)

    def numbers(self, column: str) -> Array:
        return self._events[column].to_numpy(dtype=np.int64)

    def equals(self, column: str, word: str) -> Array:
        return (self._events[column] == word).to_numpy()

    @cached_property
    def game(self) -> Array:
        return self.numbers("game")

    @cached_property
    def lead(self) -> Array:
        """The first player's captures less the second's, after each action."""
        return np.asarray(self.numbers("first_captures") - self.numbers("second_captures"))

    @cached_property
    def winner_sign(self) -> Array:
        """For each game: 1 if the first player won, -1 if the second did, 0 for a draw."""
        return np.asarray(self.games.equals("winner", "first").astype(np.int64) - self.games.equals("winner", "second"))
