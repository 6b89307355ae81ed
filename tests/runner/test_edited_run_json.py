"""An edited run.json never shows old games under new rules, and never gives a traceback."""

import copy
import json
import random
import shutil
import zipfile
from pathlib import Path

import pytest

from sim.config import ConfigError
from sim.runner.store.folder import open_run
from tests.release.cases import DATA, RUNS
from tests.support import manifest, reports

SWEEP = "sweep retail --bots greedy --vary win.captures=3,4 --games 10 --jobs 1 --out run"
VALUES = (None, True, 0, -1, 7, 10**12, 0.5, "", "other", [], ["x"], {}, {"x": 1})
GONE = object()


def places(node, path=()):
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for key, child in children:
        yield (*path, key)
        yield from places(child, (*path, key))


def save_edited(original, path, value):
    """Returns whether that changed anything."""
    node = data = copy.deepcopy(original)
    for key in path[:-1]:
        node = node[key]
    if value is GONE:
        del node[path[-1]]
    else:
        node[path[-1]] = value
    Path("run/run.json").write_text(json.dumps(data), "utf-8")
    return json.dumps(data) != json.dumps(original)


def random_edits(original, seed, count):
    """Most of the file is configs, so they get only a share of the edits."""
    rng, every = random.Random(seed), list(places(original))
    groups = [[path for path in every if ("config" in path[:-1]) == inside] for inside in (True, False, False)]
    return [(rng.choice(rng.choice(groups)), rng.choice([*VALUES, GONE, GONE])) for _ in range(count)]


@pytest.fixture
def todays_run(lbf, tmp_path_factory):
    """Puts a sweep into `run`. It is played once, and copied after that."""

    def fetch():
        if not (played := tmp_path_factory.getbasetemp() / "todays-run").exists():
            lbf(SWEEP, "--out", played)
        shutil.copytree(played, "run")
        return manifest("run")

    return fetch


def unpack(name):
    with zipfile.ZipFile(DATA / f"{name}.zip") as archive:
        archive.extractall()
    return manifest("run")


@pytest.mark.parametrize(
    ("path", "value", "today", "released"),
    [
        (("seed",), 2, "seed was 1 and is now 2", "seed or deals"),
        (("variants", 0, "config", "turn", "steps"), 3, "variants[0].config.turn.steps was", "the rules"),
        (("bots", "greedy", "mistakes"), 0.5, "bots.greedy.mistakes was 0.0 and is now 0.5", "bots, seed"),
        (("variants", 1, "name"), "mine", 'and is now "mine"', "renamed"),
        (("variants", 1, "games"), 10**9, "games was 10 and is now", "cannot have 1000000000 games"),
        (("variants", 1, "games"), 5, "games was 10 and is now 5", "has 5 games, and others have 10"),
        (("variants", 1), GONE, "variants had the length", "games_done"),
        (("tolerance",), "0.02", 'tolerance was 0.02 and is now "0.02"', "tolerance must be a number"),
        (("details", "points"), GONE, "details.points is missing", "details.points is missing"),
        (("details", "varied"), [], "details.varied had the length 1 and now has 0", "details.varied"),
        (("details", "goals"), [], "details.goals had the length 1", "details.goals is empty"),
        (("variants", 0, "builtin"), "other", "builtin was", "no built-in config"),
        (("id",), "other", "id was", "its id"),
    ],
)
@pytest.mark.parametrize("age", ["today", "released"])
def test_an_edit_is_refused_with_its_cause(lbf, todays_run, age, path, value, today, released):
    original = todays_run() if age == "today" else unpack("sweep")
    before = reports("run")
    save_edited(original, path, value)
    for line in ("report run", "replay run 0"):
        assert (today if age == "today" else released) in lbf(line, status=2).err
    assert {name: Path("run", name).read_bytes() for name in before} == before


@pytest.mark.slow
def test_every_edit_is_noticed_and_the_command_mends_it(lbf):
    lbf(SWEEP)
    original, before = manifest("run"), reports("run")
    for path, value in random_edits(original, 1, 300):
        if save_edited(original, path, value):
            with pytest.raises(ConfigError, match=r"was edited|Upgrade"):
                open_run(Path("run"))
    for key in ("id", "files", "seal"):
        save_edited(original, (key,), [])
        assert "0 were played now" in lbf(SWEEP).err
        assert reports("run") == before


def test_an_editor_may_change_the_spacing_and_the_order(lbf, todays_run):
    original = todays_run()
    Path("run/run.json").write_text(json.dumps(dict(reversed(original.items())), indent=8), "utf-8-sig")
    lbf("replay run 0")


def test_an_edit_is_noticed_without_the_copy_in_the_store(lbf, todays_run):
    todays_run()
    Path("run/store/as-written.json").unlink()
    save_edited(manifest("run"), ("seed",), 2)
    assert "no longer match its seal" in lbf("report run", status=2).err


@pytest.mark.slow
@pytest.mark.parametrize("name", RUNS)
def test_an_edit_to_a_released_run_is_refused_or_leaves_its_games_as_they_were(lbf, name):
    original = unpack(name)
    lbf("report run")
    games = Path("run/games.csv").read_bytes()
    for path, value in random_edits(original, name, 8):
        Path("run/store/as-written.json").unlink(missing_ok=True)
        save_edited(original, path, value)
        if lbf("report run", status=(0, 2)).status == 0 and path[-1] != "games":  # fewer games are a smaller run
            assert Path("run/games.csv").read_bytes() == games, (path, value)
        lbf("replay run 0", status=(0, 2))
