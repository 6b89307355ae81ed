"""What one more token of a kind does, in place of another, in piles like a given one."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from sim.analysis.columns import Array
from sim.analysis.metrics import METRICS
from sim.analysis.mixes.model import PileModel
from sim.analysis.stats.estimate import Estimate

_NEAREST_PAIRS = 20
_SURE = 1.35  # half-widths: a risk of about 1%, since many changes are looked at
_WORTH_A_WORD = 0.2  # tolerances


class Swap(NamedTuple):
    more: str
    fewer: str | None  # None if the pile grows
    changes: Mapping[str, Estimate]  # by metric

    @property
    def clear(self) -> list[str]:
        """The metrics that it surely moves, by enough to mention. The largest change is first."""
        sure = (name for name, each in self.changes.items() if abs(each.value) > _SURE * each.half_width)
        return sorted((name for name in sure if self.size(name) >= _WORTH_A_WORD), key=self.size, reverse=True)

    def size(self, *metrics: str) -> float:
        """In tolerances, over these metrics or all."""
        return sum(abs(self.changes[name].value) / METRICS[name].tolerance for name in metrics or self.changes)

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


def one_for_each_kind(found: Sequence[Swap], held: Collection[str]) -> list[Swap]:
    """Each kind in place of the plainest one that is `held`, which is the most like the others. The largest is first.

    Where the bounds allow no such swap, another one stands in.
    """
    sizes: dict[str, list[float]] = defaultdict(list)
    for swap in found:
        if swap.fewer is not None:
            sizes[swap.fewer].append(swap.size())
    plainest = min(sizes, key=lambda kind: (kind not in held, round(fmean(sizes[kind]), 3)), default=None)
    chosen: dict[str, Swap] = {}
    for swap in sorted(found, key=lambda swap: (swap.fewer != plainest, swap.fewer is not None)):
        if swap.more != plainest:
            chosen.setdefault(swap.more, swap)
    return sorted(chosen.values(), key=Swap.size, reverse=True)
