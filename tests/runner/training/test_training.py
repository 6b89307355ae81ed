"""Training is exact, can be stopped, and leaves plain data."""

import io
import pickle
import runpy
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import sim
from sim.bots.network.weights import MEMBERS, DamagedNetworks, Ensemble, Exam
from sim.config import BUILTIN_BOTS, limits
from sim.runner.training import cache, train, trainer
from sim.runner.training.remake import signature
from sim.runner.training.schedule import Schedule, boxed_schedule
from sim.runner.training.trainer import Trainer
from sim.runner.workers.pool import Pool

CLUB = BUILTIN_BOTS["club"]


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(trainer, "cached_path", lambda schedule: tmp_path / cache.cached_path(schedule).name)


def trained(config, jobs=1, progress=lambda task, share: None):
    return Trainer(progress=progress, pool=Pool(jobs, print)).train(Schedule.of([config], CLUB))


def shipped(name):
    return Ensemble.from_bytes((cache.SHIPPED / name).read_bytes())


@pytest.mark.parametrize(("name", "schedule"), cache.shipped_schedules().items())
def test_the_shipped_networks_come_from_todays_recipe(name, schedule, monkeypatch):
    """If this fails, raise RECIPE and remake them. It also shows that training gives the same bits on this machine."""
    monkeypatch.setattr(limits, "TRAINING_POSITIONS", runpy.run_path(limits.__file__)["TRAINING_POSITIONS"])
    assert shipped(name).signature == signature(schedule)


@pytest.mark.slow
def test_neither_the_workers_nor_a_stop_change_what_is_learned(monkeypatch):
    whale, shares = sim.load("whale"), []
    expected = trained(whale)

    def stop_half_way(task, share):
        if share >= 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        trained(whale, progress=stop_half_way)
    monkeypatch.setattr(train, "_WORTH_WORKERS", 0)
    found = trained(whale, jobs=2, progress=lambda task, share: shares.append(share))
    assert (found.digest, found.exams) == (expected.digest, expected.exams)
    assert (shares[0], shares[-1]) == (0.5, 1)


@pytest.mark.slow
def test_a_club_learns_what_an_invented_space_is_worth(monkeypatch):
    """A crown wins when it is held for a turn. The club that has hardly trained searches as far, and knows retail."""
    crown = {"spaces.crown.symbol": "X", "board.tiles.yellow": ".W./BX?/.W.", "board.tiles.green": ".W./BXW/.?."}
    reign = {"house_rules.reign": {"when": "turn_start", "if": {"holds": "crown"}, "do": ["win"]}}
    config = sim.load("retail", crown | reign | {"bots.novice": {"kind": "club", "training": 0.1}})
    usual = Schedule.positions.fget
    monkeypatch.setattr(Schedule, "positions", property(lambda it: 500_000 if it.length == 1 else usual(it)))
    first, second = (
        sim.simulate(config, 200, bots=seats, jobs=1) for seats in (("club", "novice"), ("novice", "club"))
    )
    assert ((first["winner"] == "first").mean() + (second["winner"] == "second").mean()) / 2 > 0.6


@pytest.mark.parametrize(
    ("wins", "draws", "is_passed"), [(61, 0, True), (59, 0, False), (0, 100, False), (30, 64, True)]
)
def test_an_exam_is_passed_two_standard_errors_above_an_even_score(wins, draws, is_passed):
    assert Exam(0, 100, wins, draws).is_passed == is_passed


def test_a_club_that_fails_its_check_trains_on(monkeypatch):
    amount = limits.TRAINING_POSITIONS
    for is_passed, expected in ((True, amount), (False, 4 * amount)):
        monkeypatch.setattr(Exam, "is_passed", is_passed)
        assert trained(sim.load("retail", {"win.captures": 2})).exams[-1].positions == expected


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_training_starts_from_the_nearer_boxed_game_of_its_own_seed(seed):
    spec = replace(CLUB, training_seed=seed)
    for name in ("retail", "base"):
        parent = Schedule.of([sim.load(name, {"win.captures": 7})], spec).parent
        assert parent.id == boxed_schedule(name, seed).id
        assert (parent.parent.seed, parent.parent.parent) == (seed, None)


def test_a_schedule_is_named_by_its_rules_alone():
    retail, whale = sim.load("retail"), sim.load("whale")
    renamed = sim.load("retail", {"name": "mine", "run.seed": 5})
    assert Schedule.of([retail, whale], CLUB).id == Schedule.of([whale, renamed, retail], CLUB).id
    others = [
        sim.load("retail", {"bots.x": {"kind": "club", key: 2}}).bots["x"] for key in ("training_seed", "training")
    ]
    assert len({Schedule.of([retail], spec).id for spec in (CLUB, BUILTIN_BOTS["master"], *others)}) == 3


@pytest.mark.parametrize("name", cache.shipped_schedules())
def test_the_shipped_networks_are_whole_and_their_members_differ(name):
    ensemble = shipped(name)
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


def test_damaged_networks_are_noticed_and_run_no_code(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = (cache.SHIPPED / "retail-1.zip").read_bytes()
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
