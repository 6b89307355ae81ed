"""The settings of one source, or of several stacked, with where each came from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from sim.config.errors import Problem, Where
from sim.config.schema.catalogue import Key
from sim.config.schema.paths import (
    NAMED_SECTIONS,
    is_invention,
)
from sim.config.spelling import suggest

NOWHERE = Where("")


@dataclass
class Layer:
    """Values by key. A per-seat setting is two keys, one for each seat."""

    values: dict[Key, Any] = field(default_factory=dict)
    origins: dict[Key, Where] = field(default_factory=dict)  # the one set last comes last
    spellings: dict[Key, str] = field(default_factory=dict)  # of each tile, token and bot, as typed
    broken: set[Key] = field(default_factory=set)  # refused already, so nothing more is said about them
    removed: dict[Key, Where] = field(default_factory=dict)  # set to null: what is inherited under these goes
    former: dict[Key, tuple[Any, Where]] = field(default_factory=dict)  # what went so, and where
    remarks: list[str] = field(default_factory=list)

    def overlay(self, other: "Layer") -> None:
        for gone, where in other.removed.items():
            if is_invention(gone) and gone not in self.spellings:
                cause = f"there is no such {NAMED_SECTIONS[gone[:1]]} to remove."
                self.remarks.append(str(Problem(where, ".".join(gone), cause, suggest(gone[1], self.names(gone[0])))))
            self.former |= {key: (value, where) for key, value in self.values.items() if key[: len(gone)] == gone}
            for table in (self.values, self.origins, self.spellings):
                for key in [key for key in table if key[: len(gone)] == gone]:
                    del table[key]
        self.remarks += [*other.remarks, *self._inherited_conditions(other)]
        self.values.update(other.values)
        self.origins = {key: where for key, where in self.origins.items() if key not in other.origins} | other.origins
        self.spellings = other.spellings | self.spellings
        self.broken |= other.broken

    def _inherited_conditions(self, other: "Layer") -> Iterator[str]:
        """A rule that is written out in full looks as if it replaced the inherited one, but the two are merged."""
        for key, name in other.names("house_rules").items():
            rule = ("house_rules", key)
            if (*rule, "when") in other.values and (*rule, "do") in other.values:
                given = (each for each, value in self.values.items() if each[:3] == (*rule, "if") and value is not None)
                if kept := list(dict.fromkeys(".".join(each[3:]) for each in given if each not in other.values)):
                    yield (
                        f"The house rule {name} still has the inherited condition {' and '.join(kept)}. "
                        f"To drop it, write '{kept[0]}: null' under its 'if'."
                    )

    def names(self, *section: str) -> dict[str, str]:
        """The names under a section: normalised, and as typed."""
        return {key[-1]: name for key, name in self.spellings.items() if key[:-1] == section}

    def is_valid(self, *keys: Key) -> bool:
        """Whether these keys, and all above and below them, were read without a mistake."""
        return not any(key[: len(bad)] == bad[: len(key)] for bad in self.broken for key in keys)

    def blame(self, keys: Sequence[Key], cause: str, mend: str) -> Problem:
        """A problem between several keys, placed at the one that was set last."""
        for key in reversed(self.origins):
            for suspect in keys:
                if key[: len(suspect)] == suspect:
                    return Problem(self.origins[key], ".".join(suspect), cause, mend)
        return Problem(NOWHERE, ".".join(keys[0]), cause, mend)
