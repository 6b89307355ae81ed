"""A variant's `deal_spread`, from the games that it played many times on each of some deals."""

from collections.abc import Iterable

import pandas as pd

from sim.analysis.deals.spread import spread_of, tally
from sim.analysis.metrics import DEAL_SPREAD
from sim.analysis.stats.estimate import BLANK, Estimate, of_repeats
from sim.config import Dealing
from sim.engine.compiled.streams import MAIN_STAGE
from sim.runner.match import GAMES_A_DEAL, spread_stage
from sim.runner.store.folder import Run
from sim.runner.store.manifest import CONFIRM_STAGE, Series


def spread_files(stage: str) -> tuple[str, str]:
    """The figures of a stage's variants, and the games behind them."""
    return f"{spread_stage(stage)}.csv", f"{spread_stage(stage)}_games.csv"


def deal_spread(run: Run, series: Series) -> dict[str, Estimate]:
    """Under the metric's name, or nothing if it was not measured for this series."""
    has_own = _is_screen(series) or (series.stage == CONFIRM_STAGE and len(series.layouts) > 1)
    measuring = [series] if has_own else run.manifest.stage(spread_stage(series.stage))
    ours = next((each for each in measuring if each.name == series.name), None)
    return {DEAL_SPREAD: _spread(run, ours)} if ours else {}


def deal_spreads(run: Run, several: Iterable[Series]) -> dict[str, Estimate]:
    """By variant, for those that have one."""
    return {series.name: found for series in several for found in deal_spread(run, series).values()}


def spread_table(spreads: dict[str, Estimate]) -> pd.DataFrame:
    rows = [(name, each.value, each.low, each.high, each.n) for name, each in spreads.items()]
    return pd.DataFrame(rows, columns=["variant", "value", "low", "high", "n"])


def _is_screen(series: Series) -> bool:
    """Whether its given deals stand for all those of its board, as in `lbf layouts`, and not just for themselves."""
    return bool(series.layouts) and series.stage == MAIN_STAGE


def _spread(run: Run, series: Series) -> Estimate:
    games, dealing = run.games(series), Dealing(series.config.board)
    if not series.layouts and not dealing.every(1):
        # A deal that came twice counts twice, as it would at the table.
        games = games.assign(layout=games["game"] // GAMES_A_DEAL)
    deals = tally(games)
    count = len(deals.layouts)
    if count == 1 and not dealing.every(1):
        return BLANK
    found = spread_of(deals, every_deal=bool(dealing.every(count) if _is_screen(series) else series.layouts)).sd
    return of_repeats(found.value, count) if count > 1 and deals.are_repeats else found
