"""The released bots play the released games move for move. Never record these again to make a test pass."""

import pytest

import sim
from sim.bots.players import find_player
from sim.engine.encode import encode_rules
from sim.runner.chunks import action_texts, play_chunk
from sim.runner.match import Chunk, Match
from tests.release.cases import BOTS, DATA, GAMES, games_of


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("bot", BOTS)
def test_play_is_as_released(bot, name):
    builtin, sets = GAMES[name]
    config = sim.load(builtin, sets=sets)
    player = find_player(bot, config, {})
    match, rules = Match(config, (player, player), 1), encode_rules(config)
    events = play_chunk(Chunk(match, range(games_of(bot))), trace_all=True).events
    rows = sim.simulate(config, games_of(bot), bots=bot, jobs=1)
    lines = (DATA["1.0"] / f"playthroughs/{bot}.txt").read_text("utf-8").splitlines()
    recorded = [line.split(" | ")[1:] for line in lines if line.startswith(f"{name} | ")]
    assert len(recorded) == games_of(bot)
    for (number, layout, result, actions), row in zip(recorded, rows.itertuples(), strict=True):
        assert row.layout == layout
        played = action_texts(match, rules, events[events["game"] == int(number)])
        for index, (now, then) in enumerate(zip(played, actions.split(), strict=False)):
            assert now == then, f"game {number}, action {index}, after {' '.join(played[:index])}"
        assert (len(played), f"{row.winner} {row.reason} {row.turns}") == (len(actions.split()), result)
