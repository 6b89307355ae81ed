"""The variants of `lbf compare --pairs`: each module, and each two of them, laid over the baseline."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple

from sim.config import Config, ConfigError
from sim.config.loading import with_modules
from sim.config.modules import Module, ModulePair


class Unmerged(NamedTuple):
    """A pair that makes no game."""

    pair: ModulePair
    key: str  # the first that is at fault
    reason: str


class Combinations(NamedTuple):
    singles: list[Config]
    pairs: dict[ModulePair, Config]
    unmerged: list[Unmerged]

    def details(self) -> dict[str, Any]:
        return {"modules": [each.name for each in self.singles], "played": list(self.pairs), "unmerged": self.unmerged}


def combinations_of(baseline: Config, modules: Sequence[Module], sets: Sequence[str]) -> Combinations:
    """Raises ConfigError if a module makes no game even alone."""

    def variant(*chosen: Module) -> Config:
        config = with_modules(baseline, chosen, sets=sets)
        name, remarks = "+".join(each.name for each in chosen), config.remarks[len(baseline.remarks) :]
        return replace(config, name=name, description="", remarks=remarks)

    found = Combinations([], {}, [])
    for module in modules:
        try:
            found.singles.append(variant(module))
        except ConfigError as error:
            message = f"{module.name} cannot be laid over {baseline.name} as a module. {error}"
            raise ConfigError(message, error.problems) from None
    for one, other in combinations(modules, 2):
        pair = ModulePair(f"{one.name}+{other.name}", one.name, other.name)
        try:
            found.pairs[pair] = variant(one, other)
        except ConfigError as error:
            reason = " ".join(f"{problem.key}: {problem.cause}" for problem in error.problems)
            found.unmerged.append(Unmerged(pair, error.problems[0].key, reason))
    return found
