"""The time of games before they are played, and the time left while they are."""

import pytest

import sim
from sim.bots.players import find_player
from sim.runner.match import Chunk, Match
from sim.runner.time_estimate import Countdown, Pace


def order(captures, bot, games):
    config = sim.load("retail", {"win.captures": captures})
    return Chunk(Match(config, (find_player(bot, config, {}),) * 2, 1), range(games))


def test_a_match_has_its_own_pace_or_else_that_of_its_bots():
    pace = Pace()
    short, long, unseen = (order(captures, "greedy", 1000) for captures in (2, 3, 4))
    slow = order(2, "expert", 10)
    pace.record(short.match, 300, 3)
    pace.record(long.match, 100, 5)
    assert [pilot for pilot, _ in pace.pilots([short, unseen, slow])] == [slow]
    pace.record(slow.match, 2, 8)
    assert [*map(pace.seconds, (short, long, unseen, slow))] == pytest.approx([10, 50, 20, 40])


@pytest.mark.parametrize(("expected", "left"), [(None, [None, 10, 40]), (2.0, [200, 200, 40])])
def test_a_countdown_leaves_out_the_wait_for_the_first_games(expected, left):
    now, found = 0, []
    countdown = Countdown(expected, lambda: now)
    for seconds, games in ((60, 500), (1, 10), (19, 40)):
        now += seconds
        countdown.advance(games)
        found.append(countdown.seconds_for(100))
    assert found == pytest.approx(left)
