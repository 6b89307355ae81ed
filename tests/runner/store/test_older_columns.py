"""A store from before a count was added still reports, replays and extends."""

import json
import zipfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.lib.recfunctions import append_fields, drop_fields

from sim.runner import frames, replay
from sim.runner.chunks import play_chunk
from sim.runner.frames import plain_frame
from sim.runner.store.folder import open_run
from tests.release.cases import DATA
from tests.support import table

pytestmark = pytest.mark.usefixtures("short_replays")

RUN = "run retail --bots greedy --jobs 1"
NEWER = "double_turns"


def rewrite(folder, change, variant=0):
    run = open_run(Path(folder))
    series = run.manifest.series[variant]
    for played in list(run.store.read(series.key, range(series.games))):
        run.store.save(change(played))


def with_count(played, name, values):
    return played._replace(tallies=append_fields(played.tallies, name, values, usemask=False))


def play_newer(*arguments, **options):
    played = play_chunk(*arguments, **options)
    return with_count(played, NEWER, 2 * played.tallies["turns"])


def older(played):
    return played._replace(tallies=drop_fields(played.tallies, NEWER, usemask=False), uses=None)


@pytest.fixture
def expected(lbf, monkeypatch):
    """Twelve games from an engine with one more count. The folder `old` has the first eight, without it."""
    lbf(f"{RUN} --games 8 --out old")
    monkeypatch.setattr(frames, "Tally", SimpleNamespace(dtype=SimpleNamespace(names=(*frames.usual_counts(), NEWER))))
    monkeypatch.setattr(replay, "play_chunk", play_newer)
    monkeypatch.setattr("sim.runner.workers.process.play_chunk", play_newer)
    lbf(f"{RUN} --games 12 --out new")
    rewrite("old", older)
    return table("new", "games")


def test_quick_games_get_the_count_by_replay(lbf, expected):
    lbf("report old")
    assert table("old", "games").equals(expected[:8])
    rewrite("old", older)
    lbf(f"{RUN} --games 12 --out old")
    assert table("old", "games").equals(expected)


def test_slow_games_get_a_blank(lbf, expected, monkeypatch):
    monkeypatch.setattr(replay, "_MOST_BACKFILL_SECONDS", 0)
    lbf("report old --xlsx")
    assert table("old", "games")[NEWER].isna().all()
    assert json.loads(lbf("replay old 3 --format json").out)["turns"] == expected["turns"][3]

    lbf(f"{RUN} --games 12 --out old")
    games = table("old", "games")
    assert list(games) == list(expected)
    assert games.drop(columns=NEWER).equals(expected.drop(columns=NEWER))
    assert games[NEWER][:8].isna().all()
    assert games[NEWER][8:].tolist() == expected[NEWER][8:].tolist()
    run = open_run(Path("old"))
    assert plain_frame(run.games(run.manifest.series[0]))[NEWER].dtype == "Int64"
    assert run.uses(run.manifest.series[0]) is None


def test_a_released_run_gets_todays_columns_and_uses(lbf):
    with zipfile.ZipFile(DATA["1.0"] / "run.zip") as archive:
        archive.extractall()
    stored = open_run(Path("run"))
    (series,) = stored.manifest.series
    assert stored.games(series)["fingerprint"].isna().all()
    assert stored.uses(series) is None
    lbf("report run")
    lbf("run retail --bots tactician --games 20 --jobs 1 --out new")
    assert table("run", "games").equals(table("new", "games"))
    drawn = open_run(Path("run")).uses(series)["token"].sum(axis="columns")
    assert drawn.tolist() == table("run", "games")["tokens_drawn"].tolist()


def test_a_count_of_some_variants_only_is_blank_for_the_others(lbf):
    lbf("compare base retail --bots random --games 3 --jobs 1 --out both")
    usual = list(table("both", "games"))
    rewrite("both", lambda played: with_count(played, "more", np.full(len(played.games), -300)), variant=1)
    lbf("report both")
    games = table("both", "games")
    assert list(games) == [*usual, "more"]
    assert games["more"].fillna(0).tolist() == [0, 0, 0, -300, -300, -300]
