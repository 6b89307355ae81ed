"""`lbf design` from end to end, on small boards whose answer is known."""

import threading
from pathlib import Path

import pandas as pd
import pytest

import sim

pytestmark = pytest.mark.slow

# With the green plankton in the middle, no turn of any tile changes the board, and it is the same from both sides.
PLANTED = """
name: planted
extends: retail
board:
  shuffle: false
  tiles:
    blue: ["...", ".P.", "..."]
    red: ["...", ".B.", "..."]
    yellow: ["...", ".B.", "..."]
    green: [".P.", "...", "..."]
turn: {steps: 1}
win: {captures: 2}
"""
MENDED = ("...", ".P.", "...")
QUICK = {"bots": "tactician", "budget": 20_000, "jobs": 1, "quiet": True, "twins": True}


@pytest.fixture(autouse=True)
def planted(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("planted.yaml").write_text(PLANTED)


def test_it_undoes_a_planted_tile_and_leaves_the_others_alone(lbf):
    told = lbf("design planted.yaml --edits 4 --twins --bots tactician --budget 40000 --jobs 1 --out here").out
    present, designed = sim.load("planted.yaml"), sim.load("here/designed.yaml")
    assert dict(designed.board.tiles) == {**present.board.tiles, "green": MENDED}
    assert "2 spaces changed on the green tile" in told
    spreads = pd.read_csv("here/confirm_spread.csv").set_index("variant")
    assert spreads.loc["planted design A", "low"] == 0 < 0.05 < spreads.loc["planted", "low"]
    page = Path("here/report.html").read_text("utf-8")
    assert "but lay the green tile only" in page
    assert page.count('href="#mark-changed"') >= 2
    lbf("report here")
    assert Path("here/report.html").read_text("utf-8") == page


@pytest.mark.usefixtures("without_page")
def test_where_all_deals_are_alike_it_proposes_nothing(lbf):
    mend = "board.tiles.green=[..., .P., ...]"
    told = lbf("design planted.yaml --bots tactician --budget 10000 --jobs 1 --out here --set", mend, status=1).out
    assert "nothing is proposed" in told
    assert not list(Path("here").glob("*.yaml"))


@pytest.mark.usefixtures("without_page")
def test_stopping_and_workers_change_nothing():
    asked = QUICK | {"edits": 2, "freeze": "red,yellow", "budget": 10_000}
    whole = sim.design("planted.yaml", out="whole", **asked)
    stop = threading.Event()
    with pytest.raises(sim.Cancelled):
        sim.design(
            "planted.yaml", out="parts", cancel=stop, progress=lambda task, *_: "Racing" in task and stop.set(), **asked
        )
    resumed = sim.design("planted.yaml", out="parts", **asked | {"jobs": 2})
    assert resumed.answer.replace("parts", "whole") == whole.answer
    for table in ("search_spread_games", "comparison"):
        pd.testing.assert_frame_equal(resumed.tables[table], whole.tables[table])


@pytest.mark.usefixtures("without_page")
def test_a_goal_of_ones_own():
    result = sim.design("planted.yaml", goals="deal_spread=..0.07", edits=2, freeze="red,yellow", out="here", **QUICK)
    assert sim.load("here/designed.yaml").board.tiles["green"] == MENDED
    assert "the goal of spread between deals at most 7%" in result.answer


@pytest.mark.usefixtures("without_page")
def test_another_club_confirms_and_a_goal_can_ask_for_more_of_a_kind():
    asked = QUICK | {"bots": "club", "budget": 10_000, "games": 112, "edits": 1, "freeze": "blue,green"}
    result = sim.design("planted.yaml", goals="tokens_drawn=0.3..", add="surprise", out="here", **asked)
    assert set(result.tables["search_spread_games"]["first_bot"]) == {"club"}
    assert set(result.tables["confirm_games"]["first_bot"]) == {"club_seed_2"}
    finalist = result.findings.best or result.findings.others[0]
    tiles = finalist.measured.series.config.board.tiles
    assert "".join(tiles["red"] + tiles["yellow"]).count("?") == 1
    assert finalist.differences["tokens_drawn"].before == 0 < finalist.differences["tokens_drawn"].after
