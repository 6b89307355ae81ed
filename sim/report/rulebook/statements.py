"""What a rulebook is made of."""

from collections.abc import Sequence
from typing import NamedTuple


class Fact(NamedTuple):
    """One setting in a few words, so that `subject value (was other value)` reads well."""

    key: str  # dotted, with no seat; a space or a house rule is one fact, with all the keys below its own
    subject: str
    value: str
    exact: object = None  # what else tells two configs apart, where the words are only a summary
    seats: tuple[str, ...] = ()  # the value for each seat, if the setting has one
    absent: str | None = None  # the value in a variant that lacks this key, where that is more than not being there


class Rule(NamedTuple):
    text: str  # whole sentences, or nothing where there is nothing to tell, as for an option that is off
    facts: Sequence[Fact] = ()
    is_invented: bool = False  # no boxed game has it
    is_drawn: bool = False  # a picture of the tiles tells it better

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(fact.key for fact in self.facts)


class Chapter(NamedTuple):
    title: str
    rules: Sequence[Rule]


def option(is_on: object, text: str, *facts: Fact) -> Rule:
    """An invented rule that is told only when it is in force."""
    return Rule(text if is_on else "", facts, is_invented=True)
