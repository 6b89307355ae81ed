"""What answers say of the club, and of its absence."""

import json
import re
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from sim.bots.network.training_loop import ROUNDS
from sim.bots.network.weights import Ensemble, Exam, pack, unpack
from sim.runner.store.folder import Run
from tests.support import finish, manifest, page_text, posix_only, start, table

pytestmark = pytest.mark.slow
FIXED = "--set board.shuffle=false --set board.rotate=false"
ONE_DEAL = "a figure for a single deal belongs to the bot"


@pytest.fixture
def examined(monkeypatch):
    """Makes every run's networks look as if they had won so many of 1,000 games in each check."""

    def pretend(*wins, read=Run.ensemble):
        exams = tuple(Exam(number, 1000, each, 0) for number, each in enumerate(wins))
        monkeypatch.setattr(Run, "ensemble", lambda run, schedule: replace(read(run, schedule), exams=exams))

    return pretend


@pytest.mark.parametrize(
    ("asked", "is_warned"),
    [
        ("run retail --games 4 --bots tactician", False),
        (f"run retail --games 4 {FIXED} --bots tactician", True),
        (f"run retail --games 4 {FIXED} --bots club", False),
        ("layouts retail --budget 200 --bots greedy", True),
        ("layouts retail --budget 200 --bots club", False),
    ],
)
def test_single_deals_of_one_bot_carry_a_warning(lbf, asked, is_warned):
    assert (ONE_DEAL in lbf(f"{asked} --jobs 1").out) == is_warned


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        ("run retail", "trained on retail, and"),
        ("compare base retail", "trained on each of 2 configs apart"),
        ("sweep retail --vary win.captures=3..5", "trained on each of 3 configs apart"),
    ],
)
def test_a_report_says_what_its_club_learned_and_how_tense_the_games_are(lbf, asked, told):
    lbf(f"{asked} --bots club --games 8 --jobs 1 --out here")
    assert told in (text := page_text("here"))
    assert "Drama" in text.partition("How tense they are")[2]


def test_a_doubtful_club_brings_a_warning_whose_remedy_works(lbf, examined):
    examined(*[700] * 7)
    assert "Warning" not in lbf("run retail --bots club --games 8 --out here").out
    examined(*[500] * 7)
    assert "mostly chance" in lbf("report here").out
    examined(300, 400, 500, 550, 600, 650, 700)
    out = lbf("report here").out
    assert "has not clearly learned retail: it was still getting better" in out
    lbf("run retail --bots club --games 8 --jobs 1 --out longer " + re.search('--set ".*"', out)[0])
    assert manifest("longer")["bots"]["club"]["training"] == 3


def test_several_trainings_are_announced_before_the_first(lbf, monkeypatch, tmp_path):
    monkeypatch.setattr("sim.runner.training.trainer.cached_path", lambda schedule: tmp_path / f"{schedule.id}.zip")
    asked = "compare retail short-race pie-rule --games 4 --jobs 1"
    err = lbf(asked).err
    assert err.index("2 clubs must be trained") < err.index("Training the club")
    assert "must be trained" not in lbf(asked).err


def test_train_shows_the_curve_and_the_score_of_its_games(lbf):
    out = lbf("train retail --games 100 --jobs 1 --out here").out
    games, curve, strength = (table("here", name) for name in ("games", "learning", "strength"))
    seat = games["first_bot"].map({"club": "first", "tactician": "second"})
    score = ((games["winner"] == seat) + (games["winner"] == "draw") / 2).mean()
    assert (len(games), strength["score"][0]) == (200, pytest.approx(score))
    assert out.startswith("Yes, the club has learned retail")
    assert f"It scores {score:.1%}" in out
    assert list(curve["round"]) == list(range(7))
    assert list(curve["score"]) == pytest.approx(list((curve["wins"] + curve["draws"] / 2) / curve["games"]), abs=1e-4)
    assert 'class="curve"' in Path("here/report.html").read_text("utf-8")
    assert lbf("report here").out == out


def test_train_does_not_take_too_few_games_for_a_failure(lbf):
    out = lbf("train retail --games 1").out
    assert out.startswith("These games do not settle")
    assert "Try more --games" in out


@pytest.mark.parametrize(
    ("flags", "told"),
    [("--bots expert", "does not learn"), ("--bots club,master", "one bot"), ("--require turns=1..", "lbf run")],
)
def test_train_refuses(lbf, flags, told):
    assert told in lbf(f"train retail {flags}", status=2).err


def test_replays_have_chances_only_from_a_learned_bot(lbf):
    released = ["layout", "actions", "winner", "reason", "turns"]
    for bot, more in (("greedy", []), ("club", ["chances"])):
        lbf(f"run retail --games 4 --bots {bot} --out {bot}")
        number = (table(bot, "games")["winner"] != "draw").idxmax()
        assert list(json.loads(lbf(f"replay {bot} {number} --format json").out)) == released + more
        text = lbf(f"replay {bot} {number}").out
        assert ("Chances: first" in text, text.count("The turning point")) == (bool(more), len(more))


# Its networks go into a folder of its own, and the compiled engine stays where it is.
OWN_CACHE = """
import pathlib
from sim.config import limits
from sim.runner.training import train, trainer
trainer.cached_path = lambda schedule: pathlib.Path("club.zip")
limits.TRAINING_POSITIONS //= 4
train._WORTH_WORKERS = 0
"""
# To its own process group, as a terminal does, as soon as a member is kept.
CTRL_C = """
import os, signal
def write_bytes(*arguments, write=train.write_bytes):
    write(*arguments)
    os.killpg(os.getpid(), signal.SIGINT)
train.write_bytes = write_bytes
"""


@posix_only
def test_ctrl_c_in_training_is_clean_and_loses_no_finished_member(tmp_path):
    def train(jobs, more=""):
        words = "train", "short-race", "--set", "bots.club={kind: club, training: 0.1}", "--games", 4, "--jobs", jobs
        script = f"{OWN_CACHE}{more}from sim.cli import main\nmain()"
        return start(*words, program=[sys.executable, "-c", script], cwd=tmp_path, start_new_session=True)

    stopped = finish(train(2, CTRL_C))
    assert stopped.status == 130, stopped
    assert stopped.err.endswith(
        "Stopped. The finished members of the club are kept: run the same command again to go on.\n"
    )
    assert "Traceback" not in stopped.err

    # A mark on a finished member shows that the second command goes on from it.
    kept = min(tmp_path.glob("club.unfinished-*[0-9]"))
    facts, arrays = unpack(kept.read_bytes())
    arrays[f"start {ROUNDS - 1}"][0] = 777
    kept.write_bytes(pack(facts, arrays))
    assert finish(train(1)).status == 0
    assert Ensemble.from_bytes((tmp_path / "club.zip").read_bytes()).weights.start[int(kept.name[-1]), 0] == 777
    assert not any(tmp_path.glob("club.unfinished-*[0-9]"))
