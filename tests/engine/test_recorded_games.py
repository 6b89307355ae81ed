import pytest

import sim
from tests.recorded import assert_replays, recorded


@pytest.mark.parametrize("record", recorded("games") + recorded("games-invented") + recorded("games-composed"))
def test_replays_a_recorded_game(record):
    assert_replays(sim.Game(sim.load("base", record["overrides"])), record)
