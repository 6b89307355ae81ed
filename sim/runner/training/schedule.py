"""What a club is to learn, from which club it starts, and how long it trains."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from sim.config import BotSpec, Config, change, differences, limits, load_builtin, rules_dict
from sim.runner.match import digest

# Raise this whenever training would give other weights, and remake the shipped networks. Stored runs keep their own.
RECIPE = 2
FIRST_RECIPE = 1

# Every training_seed has a foundation, trained from nothing; from that come its clubs for the boxed games; and from
# the nearer of those comes its club for any other variant.
BOXED_GAMES = ("retail", "base")
_FOUNDATION_LENGTH, _BOXED_LENGTH = 12, 5  # as multiples of the usual
_RATES, _FOUNDATION_RATES = (0.0005, 0.00001), (0.0012, 0.0002)  # at the start of a training, and at its end
_QUIET_DISCOUNT = 0.0025  # without it, a leader learns to wait for the random moves of training, and games stall
_MOST_VARIANTS = 200


@dataclass(frozen=True)
class Schedule:
    variants: tuple[Config, ...]
    seed: int
    length: float  # as a multiple of the usual
    is_foundation: bool = False

    @classmethod
    def of(cls, variants: Sequence[Config], spec: BotSpec) -> "Schedule":
        """Neither the variants' names nor their order matter. Of very many, an even sample is taken."""
        by_rules = {digest(rules_dict(variant)): variant for variant in variants}
        chosen = tuple(by_rules[key] for key in sorted(by_rules)[:_MOST_VARIANTS])
        return cls(chosen, spec.training_seed, float(spec.training))

    @cached_property
    def id(self) -> str:
        """Names its networks in a run's folder."""
        rules = [rules_dict(variant) for variant in self.variants]
        return digest(["course", rules, self.seed, self.length, self.is_foundation])[:16]

    @cached_property
    def parent(self) -> "Schedule | None":
        """It follows from the rules alone, and never from what a cache holds."""
        if self.is_foundation:
            return None
        if self._is_boxed:
            return Schedule(_foundation_games(), self.seed, float(_FOUNDATION_LENGTH), is_foundation=True)
        boxed = (boxed_schedule(name, self.seed) for name in BOXED_GAMES)
        return min(boxed, key=lambda each: sum(len(differences(it, each.variants[0])) for it in self.variants))

    @property
    def positions(self) -> int:
        """That each member weighs."""
        return round(limits.TRAINING_POSITIONS * (_BOXED_LENGTH if self._is_boxed else self.length))

    @property
    def quiet_discount(self) -> float:
        return 0 if self.is_foundation else _QUIET_DISCOUNT

    @property
    def rates(self) -> tuple[float, float]:
        return _FOUNDATION_RATES if self.is_foundation else _RATES

    @property
    def _is_boxed(self) -> bool:
        return any(self.id == boxed_schedule(name, self.seed).id for name in BOXED_GAMES)


@cache
def boxed_schedule(name: str, seed: int) -> Schedule:
    return Schedule((load_builtin(name),), seed, 1.0)


@cache
def _foundation_games() -> tuple[Config, ...]:
    """Besides the boxed games, each token has a game to itself, so that a club knows what any pile can do."""
    retail, base = map(load_builtin, BOXED_GAMES)
    size = sum(retail.tokens.values())
    piles = [{f"tokens.{each}": size * (each == kind) for each in retail.tokens} for kind in retail.tokens]
    return retail, base, *(change(retail, pile) for pile in piles), retail, base
