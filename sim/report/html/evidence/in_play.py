"""How often each space, token and house rule came into play."""

from typing import NamedTuple

import pandas as pd

from sim.analysis.stats.estimate import Estimate
from sim.analysis.summary import usage
from sim.config import Config
from sim.report.document import Cell, Row, Table
from sim.report.formatting import with_interval
from sim.report.grammar import capital, counted
from sim.report.html.evidence.outcomes import ANY_RATE
from sim.report.remarks import absence
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Series

_ANY_COUNT = "tokens_drawn"  # lends its format to counts that are no metric
_WORDS = {
    "space": "A step ends on any {} space",
    "token": "The {} token is drawn",
    "hand": "A kept {} token is used",
    "house_rule": "The house rule {} fires",
    "mark": "A fish gains the mark {}",
}
_DRIFTING = "A current carries a fish one space"


class InPlay(NamedTuple):
    table: Table
    never: list[str]  # a sentence for each part that never came into play


def counted_in(run: Run, series: Series) -> InPlay | None:
    uses = run.uses(series)
    return None if uses is None else tabulate(usage(run.games(series), uses), series.config)


def tabulate(found: pd.DataFrame, config: Config) -> InPlay:
    rows: list[Row] = []
    never, marked = [], []
    for row in found.to_dict("records"):
        kind, name = row["kind"], row["name"]
        if kind in ("token", "hand") and not config.tokens[name]:
            continue
        event = _DRIFTING if (kind, name) == ("space", "current") else _WORDS[kind].format(name)
        times, share = (
            Estimate(row[key], row[f"{key}_low"], row[f"{key}_high"], row["n"]) for key in ("per_game", "share")
        )
        if not times.value:
            marked.append(len(rows))
            never.append(
                f"{capital(absence(kind, name))} in {counted(times.n, 'game')}, so they did not put it to the test."
            )
        often = Cell(with_interval(_ANY_COUNT, times) if times.value else "never", times.value)
        rows.append((event, often, Cell(with_interval(ANY_RATE, share), share.value)))
    return InPlay(Table(("What", "Times a game", "Games with any"), rows, marked=marked), never)
