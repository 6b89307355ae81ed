"""Each metric of a variant with its interval, its length in minutes, and how often each part came into play."""

import math
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from sim.analysis.columns import Array, Columns, by_variant
from sim.analysis.metrics import METRICS, metric_named, metrics_of
from sim.analysis.repeats import distinct_if_repeated
from sim.analysis.stats.estimate import BLANK, Estimate, Z, of_repeats, without_interval
from sim.analysis.stats.intervals import score_interval, standard_error, student, wilson
from sim.analysis.stats.members import member_error
from sim.analysis.stats.sample import Sample, sample_from, sample_of, sum_of_squares
from sim.config.ceilings import token_ceiling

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


USAGE_COLUMNS = [
    *("variant", "kind", "name", "per_game", "per_game_low", "per_game_high"),
    *("share", "share_low", "share_high", "n"),
]

_PER_GAME = replace(METRICS["births"], name="per_game", ceiling=None)
_SHARE = replace(METRICS["draw_rate"], name="share", ceiling=None)


def usage(games: pd.DataFrame, uses: pd.DataFrame) -> pd.DataFrame:
    """A row for each (kind, name) among the columns of `uses`: the mean a game, and the share of games with any.

    `uses` has a row of counts for each row of `games`, which are of one variant. Blank cells do not count.
    """
    if len(uses) != len(games):
        raise ValueError(f"There are {len(games):,} games, but uses for {len(uses):,}.")
    columns = Columns(games)
    variant, rows = columns.variant(), []
    by_part = uses.to_numpy(dtype=np.float64, na_value=np.nan).T
    for (kind, name), counts in zip(uses.columns.to_numpy(), by_part, strict=True):
        known = ~np.isnan(counts)
        counts, per = np.nan_to_num(counts), None if known.all() else known
        metric = replace(_PER_GAME, ceiling=token_ceiling(name)) if kind in ("token", "hand") else _PER_GAME
        mean = estimate_sample(sample_from(columns, metric, counts, per))
        share = estimate_sample(sample_from(columns, _SHARE, counts > 0, per))
        rows.append((variant, kind, name, mean.value, mean.low, mean.high, share.value, share.low, share.high, mean.n))
    return pd.DataFrame(rows, columns=USAGE_COLUMNS)


__all__ = [
    "SUMMARY_COLUMNS",
    "Estimate",
    "estimate",
    "estimate_sample",
    "estimates",
    "estimates_of",
    "summarize",
    "summary_rows",
    "wilson",
]

SUMMARY_COLUMNS = ["variant", "metric", "value", "low", "high", "n"]


def estimate(games: pd.DataFrame, metric_name: str) -> Estimate:
    return estimates(games, [metric_name])[metric_name]


def estimates(games: pd.DataFrame, names: Iterable[str] | None = None) -> dict[str, Estimate]:
    """The named metrics, or all that they have, for the games of one variant."""
    return estimates_of(Columns(games), names)


def estimates_of(games: Columns, names: Iterable[str] | None = None) -> dict[str, Estimate]:
    wanted = metrics_of(games) if names is None else names
    return {name: estimate_sample(sample_of(games, metric_named(name))) for name in wanted}


def summarize(games: pd.DataFrame) -> pd.DataFrame:
    """A row for each variant and metric: its value, 95% interval and number of games, as in summary.csv.

    Intervals keep within what the rules allow, which a table knows from its `attrs`. One that was read from games.csv,
    or joined to a table of other rules, has lost them.
    """
    rows = []
    for variant, columns in by_variant(games):
        if "game" in games and _has_repeated_numbers(columns.numbers("game")):
            warnings.warn(
                f"Game numbers repeat within {variant!r}, and all are pooled. That is right only for runs that "
                "differ in nothing but the seed; otherwise give each its own name.",
                stacklevel=2,
            )
        if distinct := columns.once(distinct_if_repeated):
            warnings.warn(
                f"The {len(columns):,} games of {variant!r} are repeated: they are copies of only {distinct:,}, so "
                "they get no intervals. Shuffle the tiles, or use a bot that varies its play.",
                stacklevel=2,
            )
        rows += summary_rows(variant, estimates_of(columns))
    return pd.DataFrame(rows, columns=SUMMARY_COLUMNS)


def summary_rows(variant: str, found: Mapping[str, Estimate]) -> list[tuple[str, str, float, float, float, int]]:
    return [(variant, name, each.value, each.low, each.high, each.n) for name, each in found.items()]


def estimate_sample(sample: Sample) -> Estimate:
    if not sample.n:
        return BLANK
    if sample.is_of_repeats:
        return of_repeats(sample.value, sample.n)
    found = _sampling_interval(sample)
    if sample.seating is not None and not math.isnan(found.low):
        found = _with_members(sample, found)
    return found.widened(Z * sample.club_error, sample.metric.kind == "quantile").clipped(*sample.bounds)


def _sampling_interval(sample: Sample) -> Estimate:
    metric, n = sample.metric, sample.n
    if metric.kind == "rate":
        return wilson(int(sample.total), n)
    if metric.kind == "score":
        return score_interval(sample.total, sum_of_squares(sample.values), n)
    if n == 1:
        return without_interval(sample.value, n)
    if metric.kind == "quantile":
        return sample.histogram.interval(metric.quantile)
    return student(sample.value, standard_error(sample.influence(), n, pseudo_part=1 / n), n, n - 1)[0]


def _with_members(sample: Sample, found: Estimate) -> Estimate:
    parts = sample.influence()
    members = member_error(sample.seating, parts)
    if sample.metric.kind != "quantile" or not members.reach():
        return members.widened(found)
    # A quantile of whole numbers is its smooth value, rounded.
    reach = math.hypot(Z * math.sqrt(sum_of_squares(parts)), members.reach())
    low, high = round(sample.smooth_value - reach), round(sample.smooth_value + reach)
    return Estimate(found.value, min(low, found.low), max(high, found.high), found.n, members.floor())


def _has_repeated_numbers(numbers: Array) -> bool:
    return not (numbers[1:] > numbers[:-1]).all() and pd.Index(numbers).has_duplicates
