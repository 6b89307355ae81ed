"""The tables that every run has."""

from collections.abc import Sequence

import pandas as pd

from sim.analysis.columns import Columns
from sim.analysis.fairness import fairness_of
from sim.analysis.metrics import METRICS
from sim.analysis.minutes import in_minutes
from sim.analysis.summary import SUMMARY_COLUMNS, estimates_of, summary_rows
from sim.analysis.usage import usage
from sim.config import differences, load, value_of
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Series

# The columns of variants.csv keep their places, so later metrics come last.
_BEFORE_THE_BOTS = list(METRICS)[: list(METRICS).index("big_fish_rate") + 1]


def summary_and_variants(run: Run, series: Sequence[Series]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """summary.csv and variants.csv. A setting has a column if it differs from `base` in any variant."""
    keys = _differing_keys(series)
    summary, rows = [], []
    for each in series:
        games = Columns(run.games(each))
        found = estimates_of(games)
        found |= in_minutes(found, run.manifest.seconds_per_turn)
        summary += summary_rows(each.name, found)
        rows.append(
            {
                "variant": each.name,
                **{key: value_of(each.config, key) for key in keys},
                "fairness": fairness_of(games, run.manifest.tolerance).verdict,
                **{name: found[name].value for name in _BEFORE_THE_BOTS},
                "first_bot": each.bots[0],
                "second_bot": each.bots[1],
                "games": each.games,
                **{name: estimate.value for name, estimate in found.items()},
            }
        )
    variants = pd.DataFrame(rows)
    for key in keys:  # as they are: beside a null, pandas would turn 1 into 1.0
        variants[key] = pd.Series([row[key] for row in rows], dtype=object)
    return pd.DataFrame(summary, columns=SUMMARY_COLUMNS), variants


def usage_table(run: Run, series: Sequence[Series]) -> pd.DataFrame | None:
    """usage.csv, for the variants whose games counted what came into play, if any did."""
    counted = ((each, run.uses(each)) for each in series)
    tables = [usage(run.games(each), uses) for each, uses in counted if uses is not None and uses.shape[1]]
    return pd.concat(tables, ignore_index=True) if tables else None


def _differing_keys(series: Sequence[Series]) -> list[str]:
    baseline = series[0].config
    changes = [differences(baseline, load("base")), *(differences(each.config, baseline) for each in series[1:])]
    keys = dict.fromkeys(key for changed in changes for key in changed)
    # Where any variant tells the seats apart, the setting has a column for each seat and none for both.
    split = {key for key in keys if f"{key}.first" in keys or f"{key}.second" in keys}
    return list(
        dict.fromkeys(part for key in keys for part in ((f"{key}.first", f"{key}.second") if key in split else (key,)))
    )
