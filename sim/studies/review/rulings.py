"""From figures to verdicts. Dozens of checks are made at once, so a first look can only raise a suspicion."""

from typing import Literal

from scipy import special

from sim.analysis.stats.estimate import ALPHA, Estimate, Z
from sim.studies.review.norms import Norm

Ruling = Literal["ok", "warning", "undecided"]


def is_suspect(first_look: Estimate, norm: Norm) -> bool:
    """Games that give no interval could never confirm anything."""
    return first_look.half_width >= 0 and (first_look.value < norm.low or first_look.value > norm.high)


def ruling(found: Estimate, norm: Norm, suspects: int = 0) -> Ruling:
    """With `suspects`, `found` is from the fresh games of one of that many, who share a risk of ALPHA / 2.

    That is half of the risk that is promised, since the same members raise a suspicion and confirm it.
    """
    if found.inside(norm.low, norm.high):
        return "ok"
    if suspects:
        stretch = -float(special.ndtri(ALPHA / 2 / suspects)) / Z
        low, high = (found.value + stretch * (end - found.value) for end in (found.low, found.high))
        if high < norm.low or low > norm.high:
            return "warning"
    return "undecided"
