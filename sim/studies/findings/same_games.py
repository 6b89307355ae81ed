"""Which of a run's variants are the same game as another."""

from collections.abc import Mapping
from typing import NamedTuple

from sim.runner.store.folder import Run
from sim.studies.findings.groups import groups
from sim.studies.request.same_games import SameGame, same_games

SAME = "same"  # in a run's details. Releases 1.0 and 1.1 wrote none, and played every variant by itself.


class SameGames(NamedTuple):
    variants: Mapping[str, SameGame]
    played_once: bool

    def played_as(self, name: str) -> str:
        return self.variants[name].first if self.played_once and name in self.variants else name

    def reasons(self) -> dict[str, str]:
        """Why each has no games of its own."""
        unplayed = self.variants.items() if self.played_once else ()
        return {name: f"The same game as {first}, since {cause}." for name, (first, cause) in unplayed}


def same_games_in(run: Run) -> SameGames:
    if SAME in run.manifest.details:
        return SameGames({name: SameGame(*each) for name, each in run.manifest.details[SAME].items()}, True)
    return SameGames(same_games(series.config for series in groups(run)[0].series.values()), False)
