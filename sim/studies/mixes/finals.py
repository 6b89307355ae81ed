"""What the finalists' fresh games show: the pile to print, and the best for each usual wish."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sim.analysis.goals import Goal, anchored
from sim.analysis.mixes.geometry import tokens_changed
from sim.studies.findings.finalists import Finalists, finalists_of
from sim.studies.findings.groups import Group
from sim.studies.findings.measured import Flaw, Measured, measure
from sim.studies.mixes.aims import Aim, aims
from sim.studies.mixes.piles import Piles


class Wish(NamedTuple):
    goal: Goal
    pile: Measured | None  # None if no finalist grants it by more than luck, and within the limits


class Finals:
    def __init__(self, group: Group, piles: Piles, given: Sequence[Goal]) -> None:
        """The group's baseline is the present game."""
        self._group, self._piles = group, piles
        self._measured = {name: measure(group.run, series) for name, series in group.series.items()}
        self.present = next(iter(self._measured.values()))
        self.aims = aims(given, self.present.estimates, group.run.manifest.tolerance)
        self.goals = anchored(self.aims[0].goals, self.present.estimates)
        self.differences = group.differences()

    @cached_property
    def order(self) -> list[Measured]:
        """Best first, the present game among them."""
        ranked = [self._measured[each.name] for each in self._ranked.order]
        return list(dict.fromkeys([self.best, *ranked, *self._measured.values()]))

    @cached_property
    def best(self) -> Measured:
        """Any pile within the ranges will do: the present one, or else the smallest change that is shown to be.

        The present pile may not be among those asked for. Then it is best only if it clearly beats them all.
        """
        ranked = [self._measured[each.name] for each in self._ranked.order if each.name not in self.flawed]
        asked = [each for each in ranked if self._piles.of(each.series.config) in self._piles.rows]
        is_unrivalled = self._ranked.best.name == self.present.name and not self._ranked.tied
        if not asked or (is_unrivalled and self.miss(self.present) < min(map(self.miss, asked))):
            return self.present
        within = [each for each in asked if not self.miss(each) and each.status(*self.goals) != "failed"]
        if not within or any(goal.direction for goal in self.goals):
            return asked[0]
        return min(
            within, key=lambda each: (each is not self.present, each.status(*self.goals) != "met", self.changed(each))
        )

    @cached_property
    def tied(self) -> list[Measured]:
        """The others that cannot be told from the best by the goals."""
        leaders = [self._measured[each.name] for each in (self._ranked.best, *self._ranked.tied)]
        return [each for each in leaders if each is not self.best] if self.best in leaders else []

    @cached_property
    def flawed(self) -> Mapping[str, Flaw]:
        """By name, the finalists that may not be recommended, whatever their figures."""
        others = (each for each in self._measured.values() if each is not self.present)
        return {each.name: flaw for each in others if (flaw := each.objection(self.goals))}

    @cached_property
    def spoiled(self) -> Mapping[str, str]:
        """By name, those that take a metric beyond its limit, with that metric."""
        return {name: found[0] for name, each in self._measured.items() if (found := self._spoils(each, self.aims[0]))}

    @property
    def passed_over(self) -> set[str]:
        return {*self.flawed, *self.spoiled}

    @cached_property
    def wishes(self) -> list[Wish]:
        return list(map(self._wish, self.aims[1:]))

    def changed(self, pile: Measured) -> int:
        """How many tokens it differs by from the present pile."""
        piles = self._piles
        return int(tokens_changed(np.array([piles.of(pile.series.config)]), np.array(piles.present))[0])

    def _spoils(self, pile: Measured, aim: Aim) -> list[str]:
        """The metrics that it takes beyond their limits, by a change that is more than luck."""
        changes = self.differences.get(pile.name, {})
        return [
            limit.metric
            for limit in aim.limits
            if (each := changes.get(limit.metric)) and limit.miss(each.after) and each.change.outside(0, 0)
        ]

    @cached_property
    def _ranked(self) -> Finalists:
        harmless = [name for name in self._measured if name not in self.spoiled]
        return finalists_of(self._group.only(*harmless), self.aims[0].goals)

    def miss(self, pile: Measured) -> float:
        """How far its figures are from the goals, in tolerances."""
        return sum(goal.miss(pile.estimates[goal.metric].value) for goal in self.goals if goal.metric in pile.estimates)

    def _wish(self, aim: Aim) -> Wish:
        """A pile whose score is fair comes before one that may be fair, and that before one that is not."""
        fair, wish = anchored(aim.goals, self.present.estimates)
        limits = Aim.of([wish], self.present.estimates, self._group.run.manifest.tolerance)

        def standing(pile: Measured) -> tuple[bool, bool, float]:
            return (
                pile.status(fair) == "failed",
                bool(self.miss(pile)),
                wish.off_centre(pile.estimates[wish.metric].value),
            )

        granting = [
            each
            for each in self._measured.values()
            if each.status(wish) == "met" and not each.cannot_meet(fair)
            if not self._spoils(each, limits) and each.name not in self.flawed
        ]
        return Wish(wish, min(granting, key=standing, default=None))
