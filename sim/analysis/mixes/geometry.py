"""How far apart piles are, and how to spread a few over all of them. Piles are rows of counts."""

from typing import NamedTuple

import numpy as np

from sim.analysis.columns import Array, Floats

_STRETCH = 0.75  # the first token of a kind changes a game more than the last
_DIGITS = 6  # so that no processor's last digits decide between piles


class Coordinates(NamedTuple):
    """Each kind's share of the pile, which is its chance at a draw, and the pile's size if sizes differ."""

    smallest: int
    largest: int

    @classmethod
    def for_piles(cls, piles: Array) -> "Coordinates":
        sizes = piles.sum(axis=1)
        return cls(int(sizes.min()), int(sizes.max()))

    def of(self, piles: Array) -> Floats:
        sizes = np.maximum(piles.sum(axis=1, keepdims=True), 1)
        shares = np.asarray((piles / sizes) ** _STRETCH, dtype=np.float64)
        if self.smallest == self.largest:
            return shares
        return np.hstack([shares, np.log(sizes / self.smallest) / np.log(self.largest / self.smallest)])


def tokens_changed(piles: Array, pile: Array) -> Array:
    """How many tokens must be swapped, added or taken out to make each of `piles` from `pile`."""
    more = piles - pile
    return np.asarray(np.maximum(more.clip(min=0).sum(axis=1), (-more).clip(min=0).sum(axis=1)))


def spread_out(points: Floats, count: int, first: int, weights: Floats | float = 1.0) -> list[int]:
    """Rows, each as far as can be from those before it, with its distance times its weight. More go on from fewer."""
    chosen, distances = [first], np.full(len(points), np.inf)
    while len(chosen) < min(count, len(points)):
        distances = np.minimum(distances, np.linalg.norm(points - points[chosen[-1]], axis=1))
        merits = np.round(distances * weights, _DIGITS)
        merits[chosen] = -1
        chosen.append(int(merits.argmax()))
    return chosen
