"""What one more token of a kind does, in place of another, in piles like a given one."""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sim.analysis.columns import Array
from sim.analysis.mixes.model import PileModel
from sim.analysis.stats.estimate import Estimate

_NEAREST_PAIRS = 20


class Swap(NamedTuple):
    more: str
    fewer: str | None  # None if the pile grows
    changes: Mapping[str, Estimate]  # by metric

    def reversed(self) -> "Swap":
        assert self.fewer is not None
        turned = {name: Estimate(-each.value, -each.high, -each.low, each.n) for name, each in self.changes.items()}
        return Swap(self.fewer, self.more, turned)


def swaps(models: Sequence[PileModel], kinds: Sequence[str], piles: Array, around: Array) -> Iterator[Swap]:
    """Each is the average over the pairs of `piles` nearest to `around` that differ by it, if there are any."""
    known, one = set(map(tuple, piles.tolist())), np.eye(len(kinds), dtype=piles.dtype)
    steps: list[tuple[int, int | None]] = [*itertools.combinations(range(len(kinds)), 2)]
    for more, fewer in steps + [(kind, None) for kind in range(len(kinds))]:
        step = one[more] - (0 if fewer is None else one[fewer])
        before = piles[np.array([tuple(after) in known for after in (piles + step).tolist()])]
        if not len(before):
            continue
        distances = np.square(before + step / 2 - around).sum(axis=1)
        before = before[np.argsort(distances, kind="stable")[:_NEAREST_PAIRS]]
        counted = Counter(map(tuple, (before + step).tolist()))
        counted.subtract(map(tuple, before.tolist()))
        ends, weights = np.array(list(counted)), np.array(list(counted.values())) / len(before)
        changes = {model.metric.name: model.weighted_sum(ends, weights) for model in models}
        swap = Swap(kinds[more], None if fewer is None else kinds[fewer], changes)
        yield from [swap] if fewer is None else [swap, swap.reversed()]
