"""A game in the studio is recorded once, whatever happens to the folder meanwhile."""

import errno
from unittest.mock import Mock

import pytest

import sim
from sim.config import ConfigError
from sim.play import record
from sim.studio.engine_state import EngineState
from sim.studio.live_games import LiveGames
from sim.studio.workspace import Workspace
from tests.support import table

TINY = {"board": {"tiles": {"t": "..../..../..../...."}, "layout": "t"}, "fish.start": 1}
MOVES = ["place:a1", "place:a4", "a1-a2", "a2-a3", "a4-a3"]


@pytest.fixture
def open_studio(tmp_path):
    return lambda: LiveGames(Workspace(tmp_path), Mock(EngineState))  # two people need no bots


def nearly_over(games):
    name = games.begin(sim.load("base", TINY), ("human", "human"))
    for played, move in enumerate(MOVES[:-1]):
        games.play(name, played, move)
    return name


def refuse(*_):
    raise PermissionError(errno.EACCES, "Permission denied")


def test_no_game_begins_where_it_could_not_be_recorded(open_studio, monkeypatch):
    monkeypatch.setattr(record, "check_writable", refuse)
    with pytest.raises(ConfigError, match=r"played-games\.csv cannot be written"):
        nearly_over(open_studio())
    assert open_studio().listed() == []


def test_a_game_that_could_not_be_recorded_is_when_it_is_next_opened(open_studio, monkeypatch, tmp_path):
    name = nearly_over(games := open_studio())
    with monkeypatch.context() as patch:
        patch.setattr(record, "acquire_lock", refuse)
        assert "not recorded yet" in games.play(name, 4, MOVES[-1])["record"]
    stored = (file := tmp_path / f".lbf-studio/games/{name}.json").read_bytes()
    assert "game 1 of played-games.csv" in open_studio().show(name)["record"]
    assert games.show(name)["record"] == ""
    file.write_bytes(stored)  # as if the studio had been stopped just after it wrote the row
    assert "game 1 of" in games.show(name)["record"]
    assert table(tmp_path, "played-games")["game"].tolist() == [1]


def test_two_studios_cannot_both_finish_one_game(open_studio, tmp_path):
    name, other = nearly_over(one := open_studio()), open_studio()
    other.show(name)
    one.play(name, 4, MOVES[-1])
    assert other.play(name, 4, MOVES[-1]) == {"is_stale": True}
    assert len(table(tmp_path, "played-games")) == 1
