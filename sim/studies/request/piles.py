"""The piles of tokens that a study may try."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, NamedTuple

from sim.config import Config, ConfigError, normalise, suggest, whole_number
from sim.config.limits import MAX_COUNT, MAX_TOKEN_KINDS
from sim.studies.request.form import Flag
from sim.studies.request.grid import TOKENS, Settings

Pile = tuple[int, ...]  # how many of each kind

MAX_PILE_SIZE = MAX_COUNT * MAX_TOKEN_KINDS
_ANY_COUNT = range(MAX_COUNT + 1)

TokenBounds = Annotated[
    tuple[str, ...],
    Flag("--token-bounds", "assignment", "Limit a kind of token in the mixes.", "KIND=LOW..HIGH", many=True),
]


class PileRules(NamedTuple):
    """Which kinds a pile may hold, and how many of each."""

    counts: Mapping[str, range]  # in the config's order
    one_of: Sequence[str] = ()  # a pile holds at most one of these kinds, and only that one's bounds apply

    @classmethod
    def read(cls, config: Config, bounds: Sequence[str], one_of: Sequence[str] = ()) -> "PileRules":
        """The kinds are those in the config's pile, and any others that are named."""
        given: dict[str, range] = {}
        for text in bounds:
            kind, counts = _read_bound(text, config)
            if given.setdefault(kind, counts) is not counts:
                raise ConfigError(f"--token-bounds {text}: {kind} has bounds already. Keep one.")
        optional = [_kind(name, config, f"--one-of {','.join(one_of)}") for name in one_of]
        kinds = [kind for kind, count in config.tokens.items() if count or kind in given or kind in optional]
        if not kinds:
            raise ConfigError(f"{config.name} has no tokens to mix. Name some kinds with --token-bounds spin=0..")
        return cls({kind: given.get(kind, _ANY_COUNT) for kind in kinds}, list(dict.fromkeys(optional)))

    def piles(self, sizes: range, most: int) -> list[Pile]:
        """All of them, or more than `most` if there are that many."""
        found: dict[Pile, None] = {}
        for size, counts in itertools.product(sizes, self._choices()):
            found |= dict.fromkeys(itertools.islice(_piles(size, counts), most + 1))
            if len(found) > most:
                break
        return list(found)

    @property
    def sizes(self) -> range:
        """From the smallest pile that fits to the largest."""
        choices = self._choices()
        smallest = min(sum(counts[0] for counts in choice) for choice in choices)
        return range(smallest, max(sum(counts[-1] for counts in choice) for choice in choices) + 1)

    def settings(self, pile: Pile) -> Settings:
        return {TOKENS + kind: count for kind, count in zip(self.counts, pile, strict=True)}

    def _choices(self) -> list[list[range]]:
        return [
            [range(1) if kind in self.one_of and kind != chosen else counts for kind, counts in self.counts.items()]
            for chosen in self.one_of or [""]
        ]


def read_range(text: str, where: str, allowed: range, prefix: str = "") -> range:
    """N or LOW..HIGH. An end that is left out is that of `allowed`."""
    low_text, dots, high_text = (part.strip() for part in text.partition(".."))
    low = whole_number(low_text or allowed[0], where, allowed[0], allowed[-1])
    high = whole_number(high_text or allowed[-1], where, allowed[0], allowed[-1]) if dots else low
    if low > high:
        raise ConfigError(f"{where}: the range is backwards. Write {prefix}{high}..{low}")
    return range(low, high + 1)


def _piles(size: int, allowed: Sequence[range]) -> Iterator[Pile]:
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
    kind = _kind(name, config, where)
    return kind, read_range(counts, where, _ANY_COUNT, f"{kind}=")


def _kind(name: str, config: Config, where: str) -> str:
    """As the config spells it."""
    kinds = {normalise(kind): kind for kind in config.tokens}
    if kind := kinds.get(normalise(name).removeprefix(TOKENS)):
        return kind
    if not name:
        raise ConfigError(f"{where}: a token's name is missing. {suggest(name, config.tokens)}")
    raise ConfigError(
        f"{where}: there is no token {name!r}. {suggest(name, config.tokens)}\n"
        "For a new kind, add these lines to your config, with what it does (`lbf list` names the effects):\n"
        f"token_effects:\n  {name}: [grow]"
    )
