"""Games recorded by an independent reading of the rules, with the number of legal actions before each action."""

import json
from pathlib import Path

import pytest


def recorded(name):
    lines = (Path(__file__).parent / f"data/{name}.jsonl").read_text("utf-8").splitlines()
    return [pytest.param(json.loads(line), id=f"{name}-{number}") for number, line in enumerate(lines)]


def assert_replays(game, record):
    for number, (action, legal_count) in enumerate(zip(record["actions"], record["legal_counts"], strict=True)):
        assert len(game.legal_actions()) == legal_count, f"before action {number}, {action}"
        game.play(action)
    assert (game.outcome, game.turn, game.to_move) == ((record["winner"], record["reason"]), record["turns"], None)
