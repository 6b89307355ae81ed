"""The types of setting whose values are lists of words."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sim.config.effects import EFFECTS
from sim.config.errors import Invalid, quoted
from sim.config.limits import MAX_COUNT, MAX_EFFECTS, MAX_TILES
from sim.config.model import SIZES
from sim.config.reading.readers import Reader, listed
from sim.config.reading.tree import Node
from sim.config.spelling import nearest, normalise
from sim.config.wording import effect_meanings


class ListReader(Reader):
    """Its commas are its own, so `--vary` asks for brackets round each value."""


def _known_words(words: list[str], known: Iterable[str], what: str) -> tuple[str, ...]:
    if unknown := [word for word in dict.fromkeys(words) if normalise(word) not in known]:
        guesses = [f"Did you mean '{close}'?" for word in unknown if (close := nearest(word, known, cutoff=0.7))]
        mends = dict.fromkeys([*guesses, f"Choose from: {', '.join(known)}; or write [] for none."])
        raise Invalid(f"unknown {what} {' and '.join(map(quoted, unknown))}.", " ".join(mends))
    return tuple(map(normalise, words))


class EffectList(ListReader):
    type = "effects"

    def read(self, node: Node) -> tuple[str, ...]:
        names = listed(node, "Write a list such as [hook_enemy, end_turn], or [] for no effect.")
        if len(names) > MAX_EFFECTS:
            raise Invalid(f"{len(names)} effects are past the limit of {MAX_EFFECTS} in a list.", "Shorten the list.")
        if counted := [name for name in names if any(map(str.isdigit, name))]:
            raise Invalid(f"{quoted(counted[0])} is no effect: none takes a number.", "Repeat it: [score, score].")
        return _known_words(names, EFFECTS, "effect")

    def form_field(self) -> dict[str, Any]:
        return super().form_field() | {"choices": effect_meanings(), "most": MAX_EFFECTS}


@dataclass(frozen=True)
class SizeList(ListReader):
    type = "sizes"
    in_order: bool = False  # else neither the order nor a repeat means anything

    def read(self, node: Node) -> tuple[str, ...]:
        words = listed(node, "Write a list such as [small, medium], or [] for none.")
        if len(words) > MAX_COUNT:
            raise Invalid(f"{len(words):,} sizes are past the limit of {MAX_COUNT}.", "Shorten the list.")
        if not self.in_order and list(map(normalise, words)) == ["all"]:
            return SIZES
        sizes = _known_words(words, SIZES, "size")
        return sizes if self.in_order else tuple(size for size in SIZES if size in sizes)

    def form_field(self) -> dict[str, Any]:
        return super().form_field() | {"choices": {size: size for size in SIZES}, "in_order": self.in_order}


@dataclass(frozen=True)
class NameList(ListReader):
    type = "names"
    of: str  # tile or token

    def read(self, node: Node) -> tuple[str, ...]:
        names = listed(node, f"Write a list of {self.of}s between square brackets, or [] for none.")
        if len(names) > MAX_TILES:
            raise Invalid(f"{len(names):,} names are past the limit of {MAX_TILES:,}.", "Shorten the list.")
        return tuple(names)

    def form_field(self) -> dict[str, Any]:
        return super().form_field() | {"of": self.of}
