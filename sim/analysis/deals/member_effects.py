"""How a club's members lean, on all deals alike and on single ones.

One deal has too few games and members to show by itself how much they disagree about it, so this is pooled over the
deals: an analysis of variance of the games within each deal, by the members who played them.
"""

from dataclasses import dataclass

import numpy as np

from sim.analysis.columns import Array, Floats
from sim.analysis.stats.estimate import Z
from sim.analysis.stats.members import MemberError, Seating, member_error

_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class MemberEffects:
    """Arrays have a row for each deal."""

    overall: MemberError  # of the mean of all deals
    exposure: Floats  # to a member's leaning, against that of all games: 1 where all members played equally often
    unevenness: Floats  # what the overall leanings add to the score because they did not
    totals: Floats  # for each member, the sum of its games' distances from the deal's score
    contrast: Floats  # how much the deal's games can tell members apart
    weight: Floats  # of `between` in the variance of the deal's score
    between: float  # the mean square between members within deals, without their overall leanings
    between_degrees: float
    within: float  # the mean square of the rest: the luck of one game
    within_degrees: float
    squared_shares: float  # the members' shares of all games, squared and added up

    def variances(self, games: Array) -> Floats:
        """Of each deal's score, from luck and from the members' leanings on that deal alone."""
        return np.asarray(self.within / games + self.weight * (self.between - self.within), dtype=np.float64)

    def degrees(self, games: Array) -> float:
        """Satterthwaite's, for `variances`."""
        from_between = float(self.weight.mean()) * self.between
        from_within = float((1 / games - self.weight).mean()) * self.within
        doubt = from_between**2 / self.between_degrees + from_within**2 / max(self.within_degrees, 1)
        return max((from_between + from_within) ** 2 / doubt, 1) if doubt else np.inf

    def reaches(self) -> Floats:
        """To be added in squares to the reach of each deal's interval for luck."""
        on_the_deal = MemberError(self.between, self.within, self.between_degrees).reach()
        return np.asarray(np.sqrt(self.weight * on_the_deal**2 + self.exposure * self.overall.reach() ** 2))

    def tile_errors(self, totals: Floats, contrast: Floats) -> Floats:
        """The error that members add to like effects, from the sums of `totals` and `contrast` over their deals."""
        degrees, all_contrast = self.totals.shape[1] - 1, float(self.contrast.sum())
        usable = (contrast > _ROUNDING) & (contrast < all_contrast - _ROUNDING)
        if not usable.any():
            return np.zeros(len(contrast))
        effects = totals[usable] / contrast[usable, None] - self.totals.sum(axis=0) / all_contrast
        scale = self.squared_shares * degrees
        seen = scale * float(np.square(effects).sum(axis=1).mean())
        luck = scale * self.within * float((1 / contrast[usable] - 1 / all_contrast).mean())
        # The effects share their deals, so they count as half as many.
        pooled = MemberError(seen, luck, degrees * max(np.count_nonzero(usable) // 2, 1))
        return np.full(len(contrast), pooled.reach() / Z)


def member_effects(seating: Seating, deal: Array, points: Array, games: Array) -> MemberEffects | None:
    """`deal` is each game's place in `games`. None if no deal was played by different members."""
    count, pairs = len(games), len(seating.in_pair)
    residuals = points - (np.bincount(deal, points) / games)[deal]
    in_pair = seating.in_pair[:, seating.shares > 0]
    cells = deal * pairs + seating.pairs
    by_pair = np.bincount(cells, minlength=count * pairs).reshape(count, pairs)
    totals = np.bincount(cells, residuals, count * pairs).reshape(count, pairs) @ in_pair
    shares = by_pair @ in_pair / games[:, None]
    # For each deal, the sums of squares and products of who played: `totals` is this times the leanings, plus luck.
    products = np.einsum("pk,pl->pkl", in_pair, in_pair)
    together = np.tensordot(by_pair, products, axes=1)
    together -= np.einsum("d,dk,dl->dkl", games, shares, shares)
    contrast = np.einsum("dkk->d", together)
    all_contrast, sharpness = float(contrast.sum()), float(np.einsum("dkl,dkl->", together, together))
    if all_contrast < _ROUNDING:
        return None

    all_together, all_totals = together.sum(axis=0), totals.sum(axis=0)
    overall_effects = np.linalg.pinv(all_together, rcond=_ROUNDING, hermitian=True) @ all_totals
    kept = 1 - 1 / max(int(np.count_nonzero(contrast > _ROUNDING)), 2)  # the overall leanings use up one deal's worth
    between = float(np.square(totals - together @ overall_effects).sum()) / all_contrast / kept
    between_degrees = all_contrast**2 / sharpness * kept
    within_degrees = len(deal) - count - between_degrees / kept
    rest = float(np.square(residuals).sum()) - float(overall_effects @ all_totals) - between * between_degrees
    within = max(rest, 0) / within_degrees if within_degrees >= 1 else between

    all_shares = seating.shares[seating.shares > 0]
    squared_shares = np.square(shares).sum(axis=1)
    return MemberEffects(
        overall=member_error(seating, residuals / len(deal)),
        exposure=squared_shares / np.square(all_shares).sum(),
        unevenness=(shares - all_shares) @ overall_effects,
        totals=totals,
        contrast=contrast,
        weight=squared_shares * all_contrast / sharpness,
        between=between,
        between_degrees=between_degrees,
        within=within,
        within_degrees=within_degrees,
        squared_shares=float(np.square(all_shares).sum()),
    )
