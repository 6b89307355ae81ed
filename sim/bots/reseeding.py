"""Giving a Python bot new luck in each game, and the same luck each time that the game is played."""

import copy
import random
import threading
from abc import ABC, abstractmethod
from typing import Any, TypeVar

Some = TypeVar("Some")

# Held while Python bots play: their games seed the generators of `random` and `numpy.random`, which threads share.
GLOBAL_GENERATORS = threading.RLock()


class Reseedable(ABC):
    """A bot whose randomness is not all in generators of Python or NumPy."""

    @abstractmethod
    def reseed(self, seed: int) -> None:
        """Start a stream that depends on `seed` and on the bot's own."""


def reseeded_copy(template: Some, seed: int) -> Some:
    """A plain copy would roll the same numbers in every game. The new ones depend on `seed` and on the old ones."""
    from numpy.random import SeedSequence

    bot, generators = _copy_and_generators(template)
    for each in generators:
        if isinstance(each, Reseedable):
            each.reseed(seed)
        elif isinstance(each, random.Random):
            each.seed(f"{seed} {each.getrandbits(64)}")
        else:
            each.state = type(each)(SeedSequence([seed, int(each.random_raw())])).state
    return bot


def has_generators(template: object) -> bool:
    try:
        return bool(_copy_and_generators(template)[1])
    except Exception:  # what cannot be copied is reported, with its cause, when it is to play
        return False


def _copy_and_generators(template: Some) -> tuple[Some, list[Any]]:
    from numpy.random import BitGenerator  # commands that play nothing start sooner without NumPy

    copies: dict[int, Any] = {}
    bot = copy.deepcopy(template, copies)
    return bot, [each for each in copies.values() if isinstance(each, Reseedable | random.Random | BitGenerator)]
