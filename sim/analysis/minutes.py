"""Lengths in minutes, at a pace that somebody measured or typed in."""

from collections.abc import Mapping

from sim.analysis.stats.estimate import Estimate

LENGTHS = ("turns", "turns_p10", "turns_p50", "turns_p90")


def in_minutes(found: Mapping[str, Estimate], seconds_per_turn: float | None) -> dict[str, Estimate]:
    """`minutes` for `turns`, `minutes_p50` for `turns_p50`, and so on. Without a pace there are none."""
    if seconds_per_turn is None:
        return {}
    scale = seconds_per_turn / 60
    return {
        name.replace("turns", "minutes"): Estimate(each.value * scale, each.low * scale, each.high * scale, each.n)
        for name, each in found.items()
        if name in LENGTHS
    }
