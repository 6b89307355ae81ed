"""Games that people played with release 1.1 go on, replay and count."""

import io
import json
import shutil
from pathlib import Path

import pytest

from tests.release.cases import DATA
from tests.support import table

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def stored(lbf):
    for name in ("saved-game.json", "played-games.csv"):
        shutil.copy(DATA["1.1"] / name, name)


def test_recorded_games_replay(lbf):
    for number, expected in enumerate(json.loads((DATA["1.1"] / "played-replays.json").read_text()), 1):
        found = json.loads(lbf(f"replay played-games.csv {number} --format json").out)
        assert {key: found[key] for key in expected} == expected


def test_a_saved_game_is_finished_and_joins_the_record(lbf, monkeypatch):
    saved, before = json.loads(Path("saved-game.json").read_text()), table(".", "played-games")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"1\n" * 400)))
    lbf("play --resume saved-game.json --no-review")
    assert Path("played-games.csv").read_bytes().startswith((DATA["1.1"] / "played-games.csv").read_bytes())
    after = table(".", "played-games")
    assert after["winner"][:-1].tolist() == before["winner"].tolist()
    finished = json.loads(lbf("replay played-games.csv 3 --format json").out)
    assert finished["layout"] == saved["layout"]
    assert finished["actions"][: len(saved["actions"])] == saved["actions"]


def test_recorded_games_count_as_playtests(lbf):
    lbf("playtests played-games.csv --bots greedy --games 4 --jobs 1 --out here")
    assert table("here", "people").query("metric == 'turns'")["n"].sum() == 2
