"""`lbf compare --pairs`: each module, and each two of them, laid over the baseline."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, NamedTuple

import pandas as pd

from sim.analysis.interactions import Interaction, ModulePair, interactions, interactions_table
from sim.config import Config, ConfigError
from sim.config.loading import with_modules
from sim.config.modules import Module
from sim.studies.findings.base import skipped_table
from sim.studies.findings.groups import Group
from sim.studies.request.grid import SKIPPED_FILE

INTERACTIONS_FILE = "interactions.csv"
PAIR_FILES = (INTERACTIONS_FILE, SKIPPED_FILE)
PAIRS = "pairs"  # in a run's details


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


@dataclass(frozen=True)
class PairFindings:
    modules: Sequence[str]
    by_pair: Mapping[ModulePair, Sequence[Interaction]]  # one for each metric
    unmerged: Sequence[Unmerged]

    @property
    def interactions(self) -> list[Interaction]:
        return [each for found in self.by_pair.values() for each in found]

    def tables(self) -> dict[str, pd.DataFrame]:
        skipped = {each.pair.both: each.reason for each in self.unmerged}
        return {INTERACTIONS_FILE: interactions_table(self.interactions), **skipped_table(skipped)}


def pairs_in(lead: Group) -> PairFindings | None:
    """None without --pairs."""
    manifest = lead.run.manifest
    if not (details := manifest.details.get(PAIRS)):
        return None
    pairs = [ModulePair(*names) for names in details["played"]]
    found = interactions(lead.baseline.config.name, pairs, lead.load, manifest.tolerance)
    return PairFindings(
        details["modules"],
        {pair: [each for each in found if each.pair == pair] for pair in pairs},
        [Unmerged(ModulePair(*names), key, reason) for names, key, reason in details["unmerged"]],
    )
