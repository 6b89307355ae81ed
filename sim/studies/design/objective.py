"""What `lbf design` counts as better, and what it must not spoil on the way."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sim.analysis.goals import Goal, fair_goal
from sim.analysis.metrics import DEAL_SPREAD, FAIR_SCORE, HEADLINE, METRICS
from sim.studies.findings.groups import Differences

Values = Mapping[str, float]  # by metric

SURROGATE_METRICS = (DEAL_SPREAD, HEADLINE)

# The share of its present value by which a metric may fall, and rise. Its tolerance is always allowed.
_ANY = math.inf
_LEEWAY = {
    "turns": (0.2, 0.2),
    **dict.fromkeys(("draw_rate", "turn_limit_rate", "quiet_rate"), (_ANY, 0.25)),
    **dict.fromkeys(("branching", "decisions_mattered"), (0.15, _ANY)),
    **dict.fromkeys(("lead_changes", "swings", "comeback_rate"), (0.25, _ANY)),
    **dict.fromkeys(("growths", "births", "tokens_drawn"), (0.35, _ANY)),
    DEAL_SPREAD: (_ANY, 0.0),
}
_LENGTHS = {"turns_p10", "turns_p50", "turns_p90", "minutes"}  # a goal for any of them frees `turns` too
_SEAT_LEEWAY = 0.015
_TIE_BREAK = 0.1


@dataclass(frozen=True)
class Objective:
    given: Sequence[Goal]  # none stands for a small spread and a fair seat
    tolerance: float

    @property
    def goals(self) -> Sequence[Goal]:
        return self.given or [Goal(DEAL_SPREAD, None, 0.0), fair_goal(self.tolerance)]

    @property
    def predictable(self) -> list[Goal]:
        return [goal for goal in self.goals if goal.metric in SURROGATE_METRICS]

    def miss(self, values: Values) -> float:
        """How far the values are from the goals, in tolerances."""
        return sum(_miss(goal, values[goal.metric]) for goal in self.goals)

    def loss(self, values: Values) -> float:
        """The miss of those goals that have a value, and a little for lying near a goal's end."""
        known = [(goal, values[goal.metric]) for goal in self.goals if goal.metric in values]
        return sum(_miss(goal, value) + _TIE_BREAK * goal.off_centre(value) for goal, value in known)

    def limits(self, present: Values) -> list[Goal]:
        """The ranges within which the game is still as it was, for the metrics that no given goal is about."""
        freed = {"turns" if goal.metric in _LENGTHS else goal.metric for goal in self.given}
        lean = max(abs(present[HEADLINE] - FAIR_SCORE), self.tolerance) + _SEAT_LEEWAY
        found = [Goal(HEADLINE, FAIR_SCORE - lean, FAIR_SCORE + lean)]
        for metric, shares in _LEEWAY.items():
            if not math.isnan(value := present.get(metric, math.nan)):
                fall, rise = (
                    None if share == _ANY else max(share * value, METRICS[metric].tolerance) for share in shares
                )
                found.append(Goal(metric, fall and value - fall, rise and value + rise))
        return [limit for limit in found if limit.metric not in freed]

    def harms(self, differences: Differences) -> list[str]:
        """The metrics that fresh games put beyond their limits, by a change that is more than luck."""
        return [
            limit.metric
            for limit in self.limits({metric: difference.before for metric, difference in differences.items()})
            if limit.miss(differences[limit.metric].after) and differences[limit.metric].change.outside(0, 0)
        ]

    def gains(self, differences: Differences) -> list[str]:
        """The metrics that fresh games show to have moved towards their goals."""
        moved = [(goal, differences[goal.metric]) for goal in self.goals if differences[goal.metric].is_change]
        return list(
            dict.fromkeys(
                goal.metric
                for goal, difference in moved
                if _miss(goal, difference.after) < _miss(goal, difference.before)
            )
        )

    def are_served(self, differences: Differences) -> bool:
        """Without given goals, a fairer seat alone is not enough: a rule does that for less than new tiles."""
        gains = self.gains(differences)
        before = {metric: difference.before for metric, difference in differences.items()}
        after = {metric: difference.after for metric, difference in differences.items()}
        return bool(gains if self.given else DEAL_SPREAD in gains) and self.miss(after) < self.miss(before)


def _miss(goal: Goal, value: float) -> float:
    """A direction is never reached: every step that way counts."""
    return goal.off_centre(value) if goal.direction else goal.miss(value)
