"""What `lbf compare --pairs` finds: which two modules interact."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from sim.analysis.interactions import Interaction, interactions, interactions_table
from sim.config.modules import ModulePair
from sim.studies.compare.combinations import Unmerged
from sim.studies.findings.base import skipped_table
from sim.studies.findings.groups import Group
from sim.studies.request.grid import SKIPPED_FILE

INTERACTIONS_FILE = "interactions.csv"
PAIR_FILES = (INTERACTIONS_FILE, SKIPPED_FILE)
PAIRS = "pairs"  # in a run's details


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
