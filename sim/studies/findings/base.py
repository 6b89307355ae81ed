"""What every study finds. Each study's findings.py has `find(run)`, which returns a subclass of Findings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from sim.runner.store.folder import Run
from sim.runner.store.manifest import Series
from sim.studies.findings.panel import Panel
from sim.studies.request.grid import SKIPPED_FILE
from sim.studies.request.overrides import Override, overrides


@dataclass(frozen=True, kw_only=True)
class Findings:
    """Figures and verdicts, and no sentences. They come from the run folder alone, so `lbf report` can rebuild them."""

    run: Run
    checked: Sequence[Series]  # the variants that --require is about
    tables: Mapping[str, pd.DataFrame] = field(default_factory=dict)  # the study's own, by file name
    configs: Mapping[str, str] = field(default_factory=dict)  # its answer as config files, by file name
    varied: Sequence[Series] = ()  # those that the study made by changing the game
    panel: Panel | None = None
    succeeded: bool = True

    def checked_for(self, metric: str) -> Sequence[Series]:
        return self.checked

    @property
    def sets(self) -> list[str]:
        """The texts of --set."""
        return list(self.run.manifest.request.get("sets", ()))

    @cached_property
    def overrides(self) -> list[Override]:
        """What --set changed in the game that was asked about."""
        return overrides(self.sets, self.run.manifest.series[0].config, (series.config for series in self.varied))


def skipped_table(skipped: Mapping[str, str]) -> dict[str, pd.DataFrame]:
    """The combinations that are no game, if there are any."""
    return {SKIPPED_FILE: pd.DataFrame(list(skipped.items()), columns=["variant", "reason"])} if skipped else {}
