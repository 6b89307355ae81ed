"""What an earlier release stored under other defaults, or with names that are taken today."""

import json
import zipfile
from pathlib import Path

import pytest

import sim
from sim.bots import plugins
from tests.release.cases import DATA
from tests.support import manifest, table


def unpack(release, name):
    with zipfile.ZipFile(DATA[release] / f"{name}.zip") as archive:
        archive.extractall()


@pytest.mark.parametrize(("release", "name", "bot"), [("1.0", "run", "tactician"), ("1.1", "club", "club")])
def test_a_run_as_a_config_seats_tactician_only_if_it_played(lbf, release, name, bot):
    unpack(release, name)
    assert sim.load("run").run.bots == (bot, bot)


@pytest.mark.slow
def test_an_old_run_is_not_extended_by_other_bots_and_tells_its_own(lbf):
    unpack("1.0", "run")
    before = manifest("run")
    assert "--bots tactician" in lbf("run retail --games 30 --out run", status=2).err
    assert manifest("run") == before


@pytest.mark.slow
@pytest.mark.parametrize("name", ["club", "master"])
def test_a_plugin_cannot_take_a_learned_bots_name_but_its_stored_run_opens(lbf, monkeypatch, name):
    Path("mine.py").write_text(
        f"class First:\n    def choose(self, game): return game.legal_actions()[0]\nBOTS = {{{name!r}: First}}"
    )
    line = f"run --plugin mine.py --bots {name},random --games 2 --jobs 1 --out here"
    assert "already a bot called" in lbf(line, status=2).err
    with monkeypatch.context() as earlier:
        earlier.setattr(plugins, "BUILTIN_BOTS", {})
        lbf(line)
    lbf("report here --plugin mine.py")
    game = json.loads(lbf("replay here 0 --plugin mine.py --format json").out)
    assert game["winner"] == table("here", "games")["winner"][0]
