"""The error that comes from which members a club happens to have. No number of games removes it.

Leaving out one member at a time (the jackknife) shows how far a figure depends on them. It also picks up the luck
of the games, more than twice over since each game has two members, so that part is taken out again.

With the jackknife's variance J, of which luck would give L, an interval that reaches r for luck alone reaches
sqrt(r^2 + max(t^2 J - z^2 L, 0)), where t is Student's quantile for one less than the members. With so few members,
a small p-value takes a large effect. Where they do not differ at all, the interval covers more than it promises.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy import special

from sim.analysis.columns import Array, Columns, Floats
from sim.analysis.stats.estimate import Estimate, Z

MEMBER_COLUMNS = ("first_member", "second_member")
_DOUBT_OF_FLOOR = 0.01
_NORMAL_QUANTILES = np.append(np.linspace(0, 8, 161), np.linspace(8.5, 20, 24))


class Seating:
    """Which members played in each game."""

    def __init__(self, first: Array, second: Array) -> None:
        """Members count from 0, and -1 is a seat without one."""
        self.size = int(max(first.max(), second.max())) + 1
        self.pairs = (first.astype(np.intp) + 1) * (self.size + 1) + second.astype(np.intp) + 1
        seats = np.eye(self.size + 1)[:, 1:]
        self.in_pair: Floats = np.maximum(seats[:, None], seats[None, :]).reshape(-1, self.size)
        self.shares: Floats = self.totals(np.full(len(first), 1 / len(first)))  # of the games, for each member
        self.members = int(np.count_nonzero(self.shares))
        others = 1 - float(self.shares.sum()) / self.members
        # Members who all play in every game cannot be told apart.
        self._scale = math.sqrt(1 - 1 / self.members) / others if others > 1e-9 else 0.0
        self.luck_counted = self._scale**2 * float((self.shares * (1 - self.shares)).sum())

    def totals(self, values: Array) -> Floats:
        """For each member, the sum over its games."""
        return np.asarray(np.bincount(self.pairs, values, len(self.in_pair)) @ self.in_pair, dtype=np.float64)

    def influences(self, parts: Floats) -> Floats:
        """From each game's part of a figure's error, each member's. The squares add up to the jackknife's variance."""
        return self._scale * self.totals(parts)

    def influences_by_game(self, parts: Floats, size: int) -> Floats:
        """What each game adds to `influences`, in `size` columns."""
        of_pair = np.pad(self._scale * (self.in_pair - self.shares), ((0, 0), (0, size - self.size)))
        return np.asarray(of_pair[self.pairs] * parts[:, None], dtype=np.float64)


def seating_of(games: Columns) -> Seating | None:
    """None unless some club members played."""
    if not len(games) or not all(map(games.has, MEMBER_COLUMNS)):
        return None
    first, second = map(games.members, MEMBER_COLUMNS)
    return Seating(first, second) if max(first.max(), second.max()) >= 0 else None


@dataclass(frozen=True)
class MemberError:
    jackknife: float = 0.0  # the variance that the members seem to add
    luck: float = 0.0  # how much of it the luck of the games would give by itself
    degrees: float = 0.0

    def __bool__(self) -> bool:
        return bool(self.jackknife > 0 and self.degrees > 0)

    def reach(self, z: float = Z) -> float:
        """To be added in squares to the reach of an interval for luck alone, at the normal quantile `z`."""
        if not self:
            return 0.0
        return math.sqrt(max(_student(self.degrees, z) ** 2 * self.jackknife - z * z * self.luck, 0))

    def floor(self, z: float = Z) -> float:
        """The reach that would remain after endless games, or less: only as much as these games show for sure."""
        if not self:
            return 0.0
        luck = max(self.luck, 1e-6 * self.jackknife) / self.degrees
        seen = self.jackknife / luck
        if special.chdtrc(self.degrees, seen) > _DOUBT_OF_FLOOR:
            return 0.0
        lasting = float(special.chndtrinc(seen, self.degrees, 1 - _DOUBT_OF_FLOOR)) * luck
        return _student(self.degrees, z) * math.sqrt(lasting)

    def widened(self, found: Estimate) -> Estimate:
        """An interval for the luck of the games, made to cover the members too."""
        extra = self.reach()
        if not extra or math.isnan(found.low):
            return found
        down, up = math.hypot(found.value - found.low, extra), math.hypot(found.high - found.value, extra)
        return Estimate(found.value, found.value - down, found.value + up, found.n, self.floor())

    def p_value(self, value: float, error: float) -> float:
        """The two-sided risk at which the widened interval just reaches 0. `error` is that of luck alone."""
        if not self:
            return 0.0
        z = _NORMAL_QUANTILES
        extra = np.maximum(_students(self.degrees) ** 2 * self.jackknife - z * z * self.luck, 0)
        return 2 * float(special.ndtr(-np.interp(abs(value), np.sqrt((z * error) ** 2 + extra), z, left=0)))

    def tested(self, found: Estimate, p: float) -> tuple[Estimate, float]:
        """A difference and its p-value against 0, both made to cover the members."""
        if not self or math.isnan(found.low):
            return found, p
        towards_zero = found.value - found.low if found.value > 0 else found.high - found.value
        return self.widened(found), max(p, self.p_value(found.value, towards_zero / Z) if found.value else 1.0)


NO_MEMBERS = MemberError()


def member_error(seating: Seating | None, parts: Floats) -> MemberError:
    """From each game's part of a figure's error."""
    if seating is None:
        return NO_MEMBERS
    influences = seating.influences(parts)
    luck = seating.luck_counted * float(np.einsum("i,i->", parts, parts))
    return MemberError(float(influences @ influences), luck, seating.members - 1)


def joint_member_error(sides: Iterable[tuple[Seating | None, Floats]]) -> MemberError:
    """For a sum of figures on the same game numbers.

    Members are paired by number. With shared networks their biases cancel and only their different reactions remain.
    With separate networks nothing cancels, and the variances add up.
    """
    seated = [(seating, parts) for seating, parts in sides if seating is not None]
    if not seated:
        return NO_MEMBERS
    first = seated[0][0]
    if all(seating.size == first.size and np.array_equal(seating.pairs, first.pairs) for seating, _ in seated[1:]):
        return member_error(first, sum((parts for _, parts in seated[1:]), seated[0][1]))
    size = max(seating.size for seating, _ in seated)
    by_game = sum(seating.influences_by_game(parts, size) for seating, parts in seated)
    return error_of_rows(np.asarray(by_game), [seating for seating, _ in seated])


def error_of_rows(by_game: Floats, seatings: Sequence[Seating]) -> MemberError:
    """From `influences_by_game`, summed over the tables that share these games."""
    members = min((seating.members for seating in seatings if seating.luck_counted), default=1)
    return MemberError(float(np.square(by_game.sum(axis=0)).sum()), float(np.square(by_game).sum()), members - 1)


@lru_cache(maxsize=1024)
def _student(degrees: float, z: float) -> float:
    return -float(special.stdtrit(degrees, special.ndtr(-z)))


@lru_cache(maxsize=64)
def _students(degrees: float) -> Floats:
    return np.asarray(np.abs(special.stdtrit(degrees, special.ndtr(-_NORMAL_QUANTILES))), dtype=np.float64)
