"""The report's own figures, against games small enough to count by hand."""

import math

import numpy as np
import pandas as pd
import pytest

from sim.analysis.columns import Columns
from sim.config import load
from sim.report.html import evidence, examples
from sim.report.html.evidence import lead, lengths, outcomes, places, tokens
from sim.report.html.evidence.trace import Trace

EVENT_COLUMNS = ["game", "turn", "seat", "decision", "row", "column", "token", "first_captures", "second_captures"]
GAMES = pd.DataFrame(
    {
        "winner": ["first", "second", "draw"],
        "reason": ["captures", "captures", "turn_limit"],
        "turns": np.array([5, 2, 6], np.int8),
        "comeback": [1, 0, 0],
    }
)
EVENTS = [
    # The first player falls two behind, and wins 3 to 2.
    (0, 0, "first", "set_up", 0, 0, None, 0, 0),
    (0, 1, "first", "step", 1, 0, None, 0, 0),
    (0, 1, "first", "draw", -1, -1, "gift", 0, 0),
    (0, 2, "second", "step", 1, 0, None, 0, 1),
    (0, 2, "second", "step", 1, 2, None, 0, 2),
    (0, 3, "first", "step", 1, 2, None, 1, 2),
    (0, 3, "first", "draw", -1, -1, "gift", 2, 2),
    (0, 5, "first", "step", 4, 5, None, 3, 2),
    # The second player wins at once, by a hook.
    (1, 0, "first", "set_up", 0, 0, None, 0, 0),
    (1, 1, "first", "step", 1, 0, None, 0, 0),
    (1, 1, "first", "draw", -1, -1, "gift", 0, 0),
    (1, 2, "second", "hook", 3, 3, None, 0, 1),
    # A stalled game, in which no one can step after turn 1.
    (2, 0, "first", "set_up", 0, 0, None, 0, 0),
    (2, 1, "first", "step", 1, 0, None, 1, 0),
    (2, 1, "first", "draw", -1, -1, "gift", 1, 0),
]
TRACE = Trace(Columns(GAMES), pd.DataFrame(EVENTS, columns=EVENT_COLUMNS))
BOARD = load("base").board


def counted_spaces(per_game):
    return {(row, column): round(3 * per_game[row, column], 9) for row, column in np.argwhere(per_game).tolist()}


def test_visits_are_steps_and_not_placings_or_hooks():
    assert counted_spaces(places.visits(TRACE, BOARD)) == {(1, 0): 4, (1, 2): 2, (4, 5): 1}


def test_captures_are_those_made_by_steps():
    assert counted_spaces(places.captures(TRACE, BOARD)) == {(1, 0): 2, (1, 2): 2, (4, 5): 1}


def test_what_the_opponent_scores_as_their_turn_begins_is_not_put_on_the_last_step():
    events = [(0, 0, "first", "set_up", 0, 0, None, 0, 0), (0, 1, "first", "step", 1, 0, None, 0, 1)]
    trace = Trace(Columns(GAMES[:1]), pd.DataFrame(events, columns=EVENT_COLUMNS))
    assert places.captures(trace, BOARD).sum() == 0


def test_a_heat_map_has_row_one_at_the_bottom():
    rows = places.heat_map(places.visits(TRACE, BOARD), BOARD).rows
    assert (rows[4][0].text, rows[1][5].text, rows[1][0].text) == ("1.33", "0.33", "0.00")


def test_standings_after_each_round():
    found = lead.standings(TRACE, np.array([0, 2, 4, 6]))
    assert {standing: np.round(3 * shares).tolist() for standing, shares in found.items()} == {
        "first-won": [0, 0, 0, 1],
        "first-ahead": [0, 1, 1, 0],
        "level": [3, 0, 1, 0],
        "drawn": [0, 0, 0, 1],
        "second-ahead": [0, 1, 0, 0],
        "second-won": [0, 1, 1, 1],
    }


def test_only_winners_have_a_deficit():
    assert lead.winners_deficits(TRACE).tolist() == [2, 0, 0]


def test_draws_a_game_count_drawn_games_too():
    assert tokens.draws_a_game(TRACE, "gift").value == pytest.approx(4 / 3)


def test_who_drew_it_leaves_out_drawn_games():
    found = tokens.drawn_by_winner(TRACE, "gift")
    assert (found.value, found.n) == (pytest.approx(2 / 3), 2)
    assert math.isnan(tokens.drawn_by_winner(TRACE, "never drawn").value)


@pytest.mark.parametrize("draws_a_game", [1, 9])
def test_more_draws_in_the_same_games_do_not_narrow_the_interval(draws_a_game):
    games = pd.DataFrame({"winner": ["first"] * 60 + ["second"] * 40})
    events = [(game, 1, "first", "draw", -1, -1, "gift", 0, 0) for game in range(100) for _ in range(draws_a_game)]
    found = tokens.drawn_by_winner(Trace(Columns(games), pd.DataFrame(events, columns=EVENT_COLUMNS)), "gift")
    reach = 1.9842 * math.sqrt(0.6 * 0.4 / 99)  # Student's, with 99 degrees of freedom
    assert (found.low, found.high) == pytest.approx((0.6 - reach, 0.6 + reach), abs=1e-4)


def test_endings_are_shares_of_all_games():
    shares = [point.estimate.value for point in outcomes.endings(Columns(GAMES)).points]
    assert shares == pytest.approx([2 / 3, 0, 1 / 3, 0])


def test_lengths_fall_into_bars_of_whole_rounds():
    bars = lengths.chart(np.array([1, 2, 2, 3, 10], np.int8), median=2).bars
    assert [bar[:3] for bar in bars] == [(1, 2, 3), (3, 4, 1), (5, 6, 0), (7, 8, 0), (9, 10, 1)]
    assert bars[0].height == pytest.approx(3 * bars[1].height, abs=0.05)


def test_a_rare_long_game_is_counted_off_the_chart():
    chart = lengths.chart(np.array([20] * 999 + [10_000], np.int16), median=20)
    assert (chart.bars[-1].last_turn, chart.beyond, chart.longest) == (20, 1, 10_000)


def test_the_examples_are_the_games_that_their_titles_say():
    chosen = examples.choose(Columns(GAMES), 6, np.array([2, 0, 0]))
    assert {each.title: each.game for each in chosen} == {
        "Typical": 0,
        "Shortest": 1,
        "Greatest comeback": 0,
        "Stalled": 2,
    }


def test_a_comeback_beyond_the_traced_games_is_not_called_the_greatest():
    chosen = examples.choose(Columns(GAMES.assign(comeback=[0, 1, 0])), 5, np.array([1]))
    assert chosen[2][:2] == ("A comeback", 1)


def test_the_maps_agree_with_the_stored_rows(small_run):
    run = small_run(games=50)
    (series,) = run.manifest.series
    games = run.games(series)
    trace = Trace(Columns(games), run.events(series))
    captured = games["first_captures"].mean() + games["second_captures"].mean()
    assert places.visits(trace, BOARD).sum() == pytest.approx(games["steps"].mean())
    assert places.captures(trace, BOARD).sum() == pytest.approx(captured)
    assert (lead.winners_deficits(trace) >= 2).tolist() == (games["comeback"] == 1).tolist()


def test_fewer_games_are_traced_when_they_are_very_long(small_run, report_html, monkeypatch):
    run = small_run(games=20)
    first_five = int(run.games(run.manifest.series[0])["actions"][:5].sum())
    monkeypatch.setattr(evidence, "_MOST_TRACED_ACTIONS", first_five)
    assert "From the first 5 of the 20 games of retail, with greedy in both seats." in report_html(run)
