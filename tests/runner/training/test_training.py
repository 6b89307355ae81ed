"""Training is exact, can be stopped, and leaves plain data."""

import io
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest

import sim
from sim.bots.network.weights import MEMBERS, DamagedNetworks, Ensemble
from sim.config import BUILTIN_BOTS, limits
from sim.runner.training import cache as shelves
from sim.runner.training import rounds, trainer
from sim.runner.training.schedule import RECIPE, Schedule
from sim.runner.training.trainer import Trainer
from sim.runner.workers.pool import Pool

pytestmark = pytest.mark.slow
CLUB = BUILTIN_BOTS["club"]
SIGNATURES = {1: "7b2b34f5ac6a08c2"}


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(
        trainer, "cached_path", lambda schedule: tmp_path / "cache" / shelves.cached_path(schedule).name
    )


def trained(name="whale", jobs=1, progress=lambda task, share: None, notes="notes", spec=CLUB):
    schedule = Schedule.of([sim.load(name)], spec)
    return Trainer(progress=progress, pool=Pool(jobs, print)).train(schedule, Path(notes))


def test_training_is_the_same_on_any_machine_within_a_recipe(tmp_path):
    """If this fails, raise RECIPE, add its signature and remake the shipped brains."""
    assert trained("retail", notes=tmp_path / "notes").digest == SIGNATURES[RECIPE]


def test_neither_the_workers_nor_a_stop_change_what_is_learned(tmp_path, monkeypatch):
    expected, shares = trained(notes=tmp_path / "whole"), []

    def stop_half_way(task, share):
        if share > 0.55:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        trained(progress=stop_half_way, notes=tmp_path / "stopped")
    monkeypatch.setattr(rounds, "_WORTH_WORKERS", 0)
    found = trained(jobs=2, progress=lambda task, share: shares.append(share), notes=tmp_path / "stopped")
    assert (found.digest, found.exams) == (expected.digest, expected.exams)
    assert (shares[0], shares[-1], sorted(shares)) == (0.5, 1, shares)


def test_a_club_learns_what_an_invented_space_is_worth(monkeypatch):
    """A crown that wins when it is held for a turn. No hand-set weight knows of it, nor does the foundation."""
    crown = {"spaces.crown.symbol": "X", "board.tiles.yellow": ".W./BX?/.W.", "board.tiles.green": ".W./BXW/.?."}
    config = sim.load(
        "retail", crown | {"house_rules.reign": {"when": "turn_start", "if": {"holds": "crown"}, "do": ["win"]}}
    )
    monkeypatch.setattr(limits, "TRAINING_POSITIONS", 400_000)
    before, *_, after = Trainer(pool=Pool(1, print)).ensemble(Schedule.of([config], CLUB)).exams
    games = sim.simulate(config, 400, bots=("tactician", "club"), jobs=1)
    assert (before.positions, after.positions) == (0, 399_996)
    assert (games["winner"] == "second").mean() > 0.7
    assert (games["reason"] == "rule").mean() > 0.6


def test_a_course_is_named_by_its_rules_alone():
    retail, whale = sim.load("retail"), sim.load("whale")
    renamed = sim.load("retail", {"name": "mine", "run.seed": 5})
    assert Schedule.of([retail, whale], CLUB).id == Schedule.of([whale, renamed, retail], CLUB).id
    others = [
        sim.load("retail", {"bots.x": {"kind": "club", key: 2}}).bots["x"] for key in ("training_seed", "training")
    ]
    assert len({Schedule.of([retail], spec).id for spec in (CLUB, BUILTIN_BOTS["master"], *others)}) == 3


@pytest.mark.parametrize("name", shelves.shipped_schedules())
def test_the_shipped_brains_are_whole_and_their_members_differ(name):
    ensemble = Ensemble.from_bytes((shelves.SHIPPED / name).read_bytes())
    assert len({member.tobytes() for member in ensemble.weights.rows}) == MEMBERS
    assert Ensemble.from_bytes(ensemble.to_bytes()).digest == ensemble.digest


def _with(data, name, content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(buffer, "w") as new:
        for each in old.namelist():
            new.writestr(each, content if each == name else old.read(each))
    return buffer.getvalue()


def _saved(array):
    buffer = io.BytesIO()
    np.save(buffer, array)
    return buffer.getvalue()


class Trap:
    def __reduce__(self):
        return Path.touch, (Path("sprung"),)


def test_damaged_brains_are_noticed_and_run_no_code(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = (shelves.SHIPPED / "retail.zip").read_bytes()
    start = Ensemble.from_bytes(data).weights.start + 1
    flipped = bytes([*data[:5000], data[5000] ^ 1, *data[5001:]])
    altered = [_saved(start), _saved(np.array([Trap()])), pickle.dumps(Trap())]
    for damaged in (
        b"",
        data[:-50],
        flipped,
        _with(data, "facts.json", b"[]"),
        *(_with(data, "start.npy", it) for it in altered),
    ):
        with pytest.raises(DamagedNetworks):
            Ensemble.from_bytes(damaged)
    assert not Path("sprung").exists()
