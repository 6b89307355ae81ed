"""An edited run.json never shows old games under new rules, and never gives a traceback."""

import copy
import json
import random
import shutil
import zipfile
from pathlib import Path

import pytest

from sim.config import ConfigError, load
from sim.run_file import Unreadable, read_run_file
from tests.release.cases import DATA, RUNS
from tests.support import manifest, reports

pytestmark = pytest.mark.usefixtures("short_replays")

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


def unpack(release, name):
    with zipfile.ZipFile(DATA[release] / f"{name}.zip") as archive:
        archive.extractall()
    return manifest("run")


@pytest.mark.parametrize(
    ("name", "path", "value"),
    [
        ("sweep", ("seed",), 2),
        ("sweep", ("variants", 0, "config", "turn", "steps"), 3),
        ("sweep", ("bots", "greedy", "mistakes"), 0.5),
        ("sweep", ("variants", 1, "name"), "mine"),
        ("sweep", ("variants", 1, "games"), 10**9),
        ("sweep", ("variants", 1, "games"), 5),
        ("sweep", ("variants", 1), GONE),
        ("sweep", ("tolerance",), "0.02"),
        ("sweep", ("tolerance",), 0.1),
        ("sweep", ("details", "points"), GONE),
        ("sweep", ("details", "varied"), []),
        ("sweep", ("details", "goals"), []),
        ("sweep", ("variants", 0, "builtin"), "other"),
        ("sweep", ("id",), "other"),
        ("mixes", ("details", "points", "fisherman=0 plankton=0 birth=0 spin=1", "tokens.spin"), 2),
        ("tune", ("details", "winner"), "other"),
        ("layouts", ("details", "picks", "fairest", 0), "other"),
        ("panel", ("details", "panel", 0), "expert"),
    ],
)
def test_an_edit_is_refused_though_release_1_0_wrote_no_seal(lbf, name, path, value):
    original = unpack("1.0", name)
    before = reports("run")
    save_edited(original, path, value)
    for line in ("report run", "replay run 0"):
        assert "No game is lost" in lbf(line, status=2).err
    assert {name: Path("run", name).read_bytes() for name in before} == before


@pytest.mark.parametrize("has_backup", [True, False])
def test_a_run_of_release_1_1_cannot_pass_for_one_of_1_0(lbf, has_backup):
    original = unpack("1.1", "no-extends")
    if not has_backup:
        Path("run/store/as-written.json").unlink()
    save_edited(original | {"cautions": []}, ("seal",), GONE)
    with pytest.raises(Unreadable, match="edited"):
        read_run_file(Path("run"))


def test_edited_rules_are_no_config_and_the_backup_mends_them(lbf):
    original = unpack("1.1", "club")
    save_edited(original, ("variants", 0, "config", "turn", "steps"), 3)
    with pytest.raises(ConfigError, match=r"Copy store/as-written\.json over it"):
        load("run")
    shutil.copy("run/store/as-written.json", "run/run.json")
    assert load("run").turn.steps == (2, 2)


def test_an_editor_may_change_the_spacing_and_the_order(lbf):
    original = unpack("1.1", "club")
    expected = read_run_file(Path("run"))
    Path("run/run.json").write_text(json.dumps(dict(reversed(original.items())), indent=8), "utf-8-sig")
    assert read_run_file(Path("run")) == expected


@pytest.mark.slow
def test_every_edit_is_noticed_and_the_command_mends_it(lbf):
    lbf(SWEEP)
    original, before = manifest("run"), reports("run")
    for path, value in random_edits(original, 1, 300):
        if save_edited(original, path, value):
            with pytest.raises(Unreadable, match=r"was edited|Upgrade"):
                read_run_file(Path("run"))
    for key in ("id", "files", "seal"):
        save_edited(original, (key,), [])
        assert "0 were played now" in lbf(SWEEP).err
        assert reports("run") == before


@pytest.mark.slow
@pytest.mark.parametrize("name", RUNS["1.0"])
def test_an_edit_to_a_run_of_1_0_is_refused_or_leaves_its_games_as_they_were(lbf, name):
    original = unpack("1.0", name)
    lbf("report run")
    games = Path("run/games.csv").read_bytes()
    for path, value in random_edits(original, name, 8):
        Path("run/store/as-written.json").unlink(missing_ok=True)
        save_edited(original, path, value)
        lbf("list")
        if lbf("report run", status=(0, 2)).status == 0 and path[-1] != "games":  # fewer games are a smaller run
            assert Path("run/games.csv").read_bytes() == games, (path, value)
        lbf("replay run 0", status=(0, 2))
