"""What the featured variant's games show. They are read once, and only small figures are kept."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sim.analysis.columns import Columns
from sim.analysis.stats.estimate import Estimate
from sim.analysis.summary import estimates
from sim.report.document import Intervals, Table
from sim.report.html.evidence import lead, lengths, outcomes, places, tokens
from sim.report.html.evidence.trace import Trace
from sim.report.html.examples import Example, choose
from sim.runner.match import TRACED_GAMES
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Series

_MOST_TRACED_ACTIONS = 2_000_000  # very long games would not fit in memory


class Evidence(NamedTuple):
    figures: dict[str, Estimate]
    players: tuple[str, str]
    score: Intervals
    wins: Intervals
    endings: Intervals
    lengths: lengths.Lengths
    traced: int  # the games behind the lead, the maps and the tokens
    lead: lead.LeadChart
    visits: places.HeatMap
    captures: places.HeatMap
    token_draws: Table
    drawer_wins: Intervals
    examples: list[Example]


def gather(run: Run, series: Series) -> Evidence:
    table = run.games(series)
    games, figures = Columns(table), estimates(table)
    actions = games.numbers("actions")[:TRACED_GAMES].cumsum(dtype=np.int64)
    traced = max(int(np.count_nonzero(actions <= _MOST_TRACED_ACTIONS)), 1)
    trace = Trace(Columns(table, slice(traced)), run.events(replace(series, games=traced)))
    board, median = series.config.board, figures["turns_p50"].value
    return Evidence(
        figures=figures,
        players=outcomes.players(series.bots),
        score=outcomes.score(figures, series.bots, run.manifest.tolerance),
        wins=outcomes.wins(figures, series.bots),
        endings=outcomes.endings(games),
        lengths=lengths.chart(games.numbers("turns"), median),
        traced=traced,
        lead=lead.chart(trace),
        visits=places.heat_map(places.visits(trace, board), board),
        captures=places.heat_map(places.captures(trace, board), board),
        token_draws=tokens.draws_table(trace, series.config.tokens),
        drawer_wins=tokens.drawer_wins(trace, series.config.tokens),
        examples=choose(games, median, lead.winners_deficits(trace)),
    )
