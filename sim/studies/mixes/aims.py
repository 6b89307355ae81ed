"""What a pile is chosen for, and what it must not spoil."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sim.analysis.columns import Floats
from sim.analysis.goals import Goal, fair_goal, parse_goal
from sim.analysis.metrics import FAIR_SCORE, HEADLINE
from sim.analysis.stats.estimate import Estimate
from sim.studies.design.objective import Objective

KEY_METRICS = (HEADLINE, "turns", "comeback_rate", "wipeout_rate")
USUAL_WISHES = tuple(map(parse_goal, ("turns=less", "comeback_rate=more", "wipeout_rate=less")))
_FEW = 0.15
_GUARDED = (HEADLINE, "turns", "draw_rate", "turn_limit_rate", "quiet_rate")


class Aim(NamedTuple):
    goals: Sequence[Goal]
    limits: Sequence[Goal]  # those of `lbf design` on the seat, the length and stalling, where no goal says otherwise

    @classmethod
    def of(cls, goals: Sequence[Goal], present: Mapping[str, Estimate], tolerance: float) -> "Aim":
        limits = Objective(goals, tolerance).limits({metric: found.value for metric, found in present.items()})
        return cls(goals, [limit for limit in limits if limit.metric in _GUARDED])

    @property
    def all(self) -> list[Goal]:
        return [*self.goals, *self.limits]

    def with_margin(self, turns: float) -> "Aim":
        """With half the leeway around the present length.

        The best pile for a wish lies at a limit, and the model's error in length would often put it beyond.
        """

        def narrowed(limit: Goal) -> Goal:
            low, high = ((end + turns) / 2 for end in limit.bounds)
            return Goal(limit.metric, low, high)

        return self._replace(limits=[narrowed(each) if each.metric == "turns" else each for each in self.limits])


def aims(given: Sequence[Goal], present: Mapping[str, Estimate], tolerance: float) -> list[Aim]:
    """The study's own is first. Without given goals it is a fair seat, and each usual wish is added to that in turn."""
    fair = fair_goal(tolerance)
    asked = [given] if given else [[fair], *([fair, wish] for wish in USUAL_WISHES)]
    return [Aim.of(goals, present, tolerance) for goals in asked]


def within_reach(
    several: Sequence[Aim], scores: Floats, present: Mapping[str, Estimate], tolerance: float
) -> list[Aim]:
    """If few piles are fair by their `scores`, a wish need only leave the seats about as fair as they are."""
    main, *wishes = several
    if np.mean(np.abs(scores - FAIR_SCORE) <= tolerance) >= _FEW:
        return [main, *wishes]
    return [main, *(Aim.of(aim.goals[-1:], present, tolerance) for aim in wishes)]


def metrics_for(several: Sequence[Aim]) -> list[str]:
    """Those that a designer sees: the goals' first."""
    return list(dict.fromkeys([*(goal.metric for goal in several[0].goals), *KEY_METRICS]))
