"""A run is played by one club, also when a release trains in another way."""

from pathlib import Path

import pytest

from sim.runner.training import cache, trainer
from sim.studies import execute
from tests.support import manifest

pytestmark = pytest.mark.slow
KEPT = "keeps the club that it was begun with"


@pytest.fixture
def new_recipe(monkeypatch):
    """From then on, training gives other networks: those of base stand in for them."""

    def raise_it():
        for module in (cache, execute):
            monkeypatch.setattr(module, "RECIPE", module.RECIPE + 1)
        monkeypatch.setattr(trainer, "shipped_path", lambda schedule: cache.SHIPPED / "base-1.zip")

    return raise_it


def stored_networks(folder):
    return [path.read_bytes() for path in Path(folder).glob("store/*/brains.zip")]


def test_the_default_folder_is_new_only_where_a_club_plays(lbf, new_recipe):
    def folders(bots):
        assert KEPT not in lbf(f"run --games 2 --jobs 1 --bots {bots} --set name={bots}").err
        return list(Path("reports").glob(f"{bots}-*"))

    assert (len(folders("club")), len(folders("greedy"))) == (1, 1)
    new_recipe()
    folders("club")
    old, new = folders("club")
    assert stored_networks(old) != stored_networks(new)
    assert len(folders("greedy")) == 1


def test_a_named_folder_keeps_its_club_and_says_so(lbf, new_recipe):
    assert KEPT not in lbf("run --games 2 --jobs 1 --out here").err
    before = stored_networks("here"), manifest("here")["variants"][0]["store"]
    new_recipe()
    told = lbf("run --games 4 --jobs 1 --out here").err
    assert KEPT in told and "4 games were in here already" in told  # with two that looked for a stand-off
    assert (stored_networks("here"), manifest("here")["variants"][0]["store"]) == before


def test_clubs_of_two_recipes_are_never_compared(lbf, new_recipe):
    lbf(line := "compare base retail --games 2 --jobs 1 --out here")
    next(Path("here").glob("store/*/brains.zip")).unlink()
    new_recipe()
    assert "needs a further one" in lbf(line, status=2).err
    assert len(stored_networks("here")) == 1
