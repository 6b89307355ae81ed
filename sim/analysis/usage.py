"""How often each space, token and house rule came into play."""

from dataclasses import replace

import numpy as np
import pandas as pd

from sim.analysis.columns import Columns
from sim.analysis.metrics import METRICS
from sim.analysis.stats.sample import sample_from
from sim.analysis.summary import estimate_sample
from sim.config.ceilings import token_ceiling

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
    for place, (kind, name) in enumerate(uses.columns.to_numpy()):
        counts = uses.iloc[:, place].to_numpy(dtype=np.float64, na_value=np.nan)
        known = ~np.isnan(counts)
        counts, per = np.nan_to_num(counts), None if known.all() else known
        metric = replace(_PER_GAME, ceiling=token_ceiling(name)) if kind in ("token", "hand") else _PER_GAME
        mean = estimate_sample(sample_from(columns, metric, counts, per))
        share = estimate_sample(sample_from(columns, _SHARE, counts > 0, per))
        rows.append((variant, kind, name, mean.value, mean.low, mean.high, share.value, share.low, share.high, mean.n))
    return pd.DataFrame(rows, columns=USAGE_COLUMNS)
