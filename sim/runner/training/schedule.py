"""What a club is to learn, and the plan of its lessons."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sim.config import BotSpec, Config, limits, load_builtin, rules_dict
from sim.runner.match import digest

# Raise this whenever training would give other weights, and remake the shipped brains. Stored runs keep their own.
RECIPE = 1
FIRST_RECIPE = 1  # that of stored brains, and of folder names, that mention none

ROUNDS = 6
RATES = 0.0006, 0.00002  # at the start of a course, and at its end
QUIET_DISCOUNT = 0.0025  # without it, a leader learns to wait for the random moves of training, and games stall
# Every course starts from a foundation: a longer course in the boxed games, from nothing.
FOUNDATION_GAMES = ("base", "retail")
FOUNDATION_LENGTH = 3
FOUNDATION_RATES = 0.001, 0.0002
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
        """Names its brains in a run's folder."""
        rules = [rules_dict(variant) for variant in self.variants]
        return digest(["course", rules, self.seed, self.length, self.is_foundation])[:16]

    @property
    def positions(self) -> int:
        return max(round(limits.TRAINING_POSITIONS * self.length), ROUNDS)

    @property
    def foundation(self) -> "Schedule":
        return Schedule(
            tuple(map(load_builtin, FOUNDATION_GAMES)), self.seed, float(FOUNDATION_LENGTH), is_foundation=True
        )

    @property
    def quiet_discount(self) -> float:
        return 0 if self.is_foundation else QUIET_DISCOUNT

    def rates(self, number: int) -> tuple[float, float]:
        """At the start and the end of a round."""
        first, last = FOUNDATION_RATES if self.is_foundation else RATES
        return first + (last - first) * number / ROUNDS, first + (last - first) * (number + 1) / ROUNDS
