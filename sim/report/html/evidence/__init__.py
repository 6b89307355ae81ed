"""What a variant's games show. They are read once, and only small figures are kept."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sim.analysis.columns import Array, Columns
from sim.analysis.stats.estimate import Estimate
from sim.analysis.summary import estimates
from sim.bots.plugins import Plugin
from sim.config import Config
from sim.report.document import Intervals, Table
from sim.report.html.evidence import in_play, lead, lengths, outcomes, places, tokens
from sim.report.html.evidence.trace import Trace
from sim.report.html.examples import REPLAY_FAULTS, Example, choose
from sim.runner.match import TRACED_GAMES
from sim.runner.replay import action_seconds, retrace
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Series

_MOST_TRACED_ACTIONS = 2_000_000  # very long games would not fit in memory
# For the games that are played again to be traced. The seconds are reckoned, and never read from a clock.
_MOST_RETRACED_GAMES = 500
_RETRACING_SECONDS = 6  # for a whole page


class TracedCharts(NamedTuple):
    """The charts that need every action, and so rest on the first games only."""

    games: int
    lead: lead.LeadChart
    visits: places.HeatMap
    captures: places.HeatMap
    token_draws: Table
    drawer_wins: Intervals


class Evidence(NamedTuple):
    figures: dict[str, Estimate]
    players: tuple[str, str]
    score: Intervals
    wins: Intervals
    endings: Intervals
    lengths: lengths.Lengths
    course: TracedCharts | None
    obstacle: str  # why there is no course
    in_play: in_play.InPlay | None  # None for games that were stored without these counts
    examples: list[Example]


def gather(run: Run, series: Series, plugins: Mapping[str, Plugin], sharing: int = 1) -> Evidence:
    """`sharing` is the number of series on the page."""
    table = run.games(series)
    games, figures = Columns(table), estimates(table)
    traced = _games_to_trace(run, series, games.numbers("actions"), sharing)
    try:
        events = run.events(replace(series, games=traced)) if series.traced else retrace(run, series, traced, plugins)
        trace, obstacle = Trace(Columns(table, slice(traced)), events), ""
    except REPLAY_FAULTS as error:
        trace, obstacle = None, str(error)
    median = figures["turns_p50"].value
    return Evidence(
        figures=figures,
        players=outcomes.players(series.bots),
        score=outcomes.score(figures, series.bots, run.manifest.tolerance),
        wins=outcomes.wins(figures, series.bots),
        endings=outcomes.endings(games),
        lengths=lengths.chart(games.numbers("turns"), median),
        course=_traced_charts(trace, series.config) if trace else None,
        obstacle=obstacle,
        in_play=in_play.counted_in(run, series),
        examples=choose(games, median, lead.winners_deficits(trace) if trace else np.zeros(1, np.int64)),
    )


def _games_to_trace(run: Run, series: Series, actions: Array, sharing: int) -> int:
    games, most_actions = TRACED_GAMES, float(_MOST_TRACED_ACTIONS)
    if not series.traced:
        games = _MOST_RETRACED_GAMES
        most_actions = min(most_actions, _RETRACING_SECONDS / sharing / action_seconds(run, series))
    return max(int(np.count_nonzero(actions[:games].cumsum(dtype=np.int64) <= most_actions)), 1)


def _traced_charts(trace: Trace, config: Config) -> TracedCharts:
    board = config.board
    return TracedCharts(
        games=len(trace),
        lead=lead.chart(trace),
        visits=places.heat_map(places.visits(trace, board), board),
        captures=places.heat_map(places.captures(trace, board), board),
        token_draws=tokens.draws_table(trace, config.tokens),
        drawer_wins=tokens.drawer_wins(trace, config.tokens),
    )
