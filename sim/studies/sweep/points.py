"""The points of a sweep: every combination of settings and token mixes."""

import itertools
import math
from collections.abc import Iterator, Sequence

from sim.config import Axis, Config, ConfigError, normalise, suggest, value_of, whole_number
from sim.config.limits import MAX_COUNT, MAX_VARIANTS
from sim.studies.shared.asking.grid import TOKENS, Settings, check_variant_count


def grid_points(axes: Sequence[Axis], mixes: Sequence[Settings]) -> list[Settings]:
    if clash := [axis.key for axis in axes if axis.key in mixes[0]]:
        raise ConfigError(f"--token-mixes sets {clash[0]} already, so --vary cannot. Limit it with --token-bounds.")
    check_variant_count(math.prod(len(axis.values) for axis in axes) * len(mixes))
    keys = [axis.key for axis in axes]
    combinations = itertools.product(*(axis.values for axis in axes))
    return [dict(zip(keys, values, strict=True)) | mix for values in combinations for mix in mixes]


def single_changes(config: Config, axes: Sequence[Axis]) -> list[Settings]:
    """The present game, then each value of each setting with all the others left alone."""
    check_variant_count(sum(len(axis.values) for axis in axes))
    return [{}, *({key: value} for key, values in axes for value in values if value != value_of(config, key))]


def token_mixes(config: Config, size: int, bounds: Sequence[str]) -> list[Settings]:
    """Every pile of this size over the kinds in the config's pile and any others that `bounds` name."""
    given: dict[str, range] = {}
    for text in bounds:
        kind, counts = _read_bound(text, config)
        if given.setdefault(kind, counts) is not counts:
            raise ConfigError(f"--token-bounds {text}: {kind} has bounds already. Keep one.")
    allowed = {
        kind: given.get(kind, range(MAX_COUNT + 1)) for kind, count in config.tokens.items() if count or kind in given
    }
    if not allowed:
        raise ConfigError(f"{config.name} has no tokens to mix. Name some kinds with --token-bounds spin=0..{size}.")
    piles = list(itertools.islice(_piles(size, list(allowed.values())), MAX_VARIANTS + 1))
    if not piles:
        raise ConfigError(f"--token-mixes {size}: no pile of that size fits the bounds. Widen --token-bounds.")
    if len(piles) > MAX_VARIANTS:
        raise ConfigError(
            f"--token-mixes {size}: the mixes are past the limit of {MAX_VARIANTS:,} variants. "
            "Use fewer tokens, or --token-bounds."
        )
    return [{TOKENS + kind: count for kind, count in zip(allowed, pile, strict=True)} for pile in piles]


def _piles(size: int, allowed: Sequence[range]) -> Iterator[tuple[int, ...]]:
    if not allowed:
        yield ()
        return
    counts, *others = allowed
    fewest, most = sum(other[0] for other in others), sum(other[-1] for other in others)
    for count in range(max(counts[0], size - most), min(counts[-1], size - fewest) + 1):
        for rest in _piles(size - count, others):
            yield count, *rest


def _read_bound(text: str, config: Config) -> tuple[str, range]:
    where = f"--token-bounds {text}"
    name, equals, counts = (part.strip() for part in text.partition("="))
    if not equals or not counts.strip("."):
        raise ConfigError(f"{where}: write KIND=LOW..HIGH, such as fisherman=1..3. One end may be left out.")
    kinds = {normalise(kind): kind for kind in config.tokens}
    if (kind := kinds.get(normalise(name).removeprefix(TOKENS))) is None:
        raise ConfigError(f"{where}: there is no token {name!r}. {suggest(name, config.tokens)}")
    low_text, dots, high_text = counts.partition("..")
    low = whole_number(low_text or 0, where, 0, MAX_COUNT)
    high = whole_number(high_text or MAX_COUNT, where, 0, MAX_COUNT) if dots else low
    if low > high:
        raise ConfigError(f"{where}: the range is backwards. Write {kind}={high}..{low}")
    return kind, range(low, high + 1)
