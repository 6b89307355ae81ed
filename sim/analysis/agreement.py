"""Which conclusions belong to the game, and which to the bots that played it?"""

from collections.abc import Hashable, Mapping
from typing import Literal, TypeVar

Key = TypeVar("Key", bound=Hashable)
Agreement = Literal["holds", "flips", "open"]

_UNDECIDED = frozenset({"undecided", "no_verdict"})


def agreement(verdicts: Mapping[str, Mapping[Key, str]]) -> dict[Key, Agreement]:
    """From each bot's verdict on each conclusion. A bot with no verdict on one counts as undecided."""
    keys = dict.fromkeys(key for by_key in verdicts.values() for key in by_key)
    return {key: _agreement({by_key.get(key, "undecided") for by_key in verdicts.values()}) for key in keys}


def _agreement(verdicts: set[str]) -> Agreement:
    if len(verdicts - _UNDECIDED) > 1:
        return "flips"
    return "open" if verdicts & _UNDECIDED else "holds"
