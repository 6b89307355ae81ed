"""Which of the variants that played fresh games, each with its own club, is the one to keep?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sim.analysis.goals import Goal, anchored
from sim.analysis.ranking import rank
from sim.studies.findings.groups import Group
from sim.studies.findings.measured import Flaw, Measured, measure

BEST_FILE = "best.yaml"
MOST_LOOKS = 3  # at the finalists' games, while they play on. Each could find a lead by luck, so they share the risk.


@dataclass(frozen=True)
class Finalists:
    goals: Sequence[Goal]  # with `more` and `less` measured from the present game's fresh figures
    present: Measured
    order: Sequence[Measured]  # best first, the present game among them; those that are passed over come last
    tied: Sequence[Measured]  # the others that cannot be told from the best
    passed_over: Mapping[str, Flaw]  # by name, those that may not be recommended

    @property
    def best(self) -> Measured:
        """Never worse by the goals than the present game, which it may be."""
        return self.order[0]

    @property
    def beats_present(self) -> bool:
        """Whether the games show the best to be better than the present game."""
        return self.present not in (self.best, *self.tied)


def finalists_of(group: Group, goals: Sequence[Goal]) -> Finalists:
    """The group's baseline is the present game."""
    measured = {name: measure(group.run, series) for name, series in group.series.items()}
    present, *others = measured
    passed_over = {name: flaw for name in others if (flaw := measured[name].objection(goals))}
    eligible = [name for name in measured if name not in passed_over]
    table = rank(eligible, group.load, goals, group.apart, MOST_LOOKS)
    return Finalists(
        goals=anchored(goals, measured[present].estimates),
        present=measured[present],
        order=[measured[name] for name in (*table["variant"], *passed_over)],
        tied=[measured[name] for name in table["variant"][table["tied_with_best"]][1:]],
        passed_over=passed_over,
    )
