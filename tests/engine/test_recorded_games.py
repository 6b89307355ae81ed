import json
from pathlib import Path

import pytest

import sim

LINES = (Path(__file__).parents[1] / "data/games.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("record", [json.loads(line) for line in LINES])
def test_replays_a_recorded_game(record):
    game = sim.Game(sim.load("base", record["overrides"]))
    for action, legal_count in zip(record["actions"], record["legal_counts"], strict=True):
        assert len(game.legal_actions()) == legal_count
        game.play(action)
    assert (game.outcome, game.turn, game.to_move) == ((record["winner"], record["reason"]), record["turns"], None)
