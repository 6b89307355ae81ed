"""`lbf list` on the user's own folder, and a run's folder in place of a config."""

import json
import re
import zipfile
from pathlib import Path

import pytest

from sim.config import ConfigError, load, rules_dict
from sim.history.folder_index import FolderIndex
from sim.history.past_runs import past_runs
from tests.support import ROOT, manifest, table

pytestmark = pytest.mark.usefixtures("short_replays")

FEW = "--bots tactician --games 6 --jobs 1 --quiet"


def states():
    return {run.ref: [(each.ref, each.state) for each in run.asked] for run in past_runs(FolderIndex(Path()))}


def test_a_run_knows_whether_its_config_has_changed(lbf):
    Path("mine.yaml").write_text("win.captures: 3\n")
    answer = lbf(f"run mine --out first --set turn.steps=3 {FEW}").out.splitlines()[0]
    lbf(f"compare retail mine.yaml --out reports/second {FEW}")
    assert states() == {"first": [("mine.yaml", "same")], "reports/second": [("retail", "same"), ("mine.yaml", "same")]}
    assert past_runs(FolderIndex(Path()))[1].headline == answer

    Path("mine.yaml").write_text("# A comment is no change.\nwin: {captures: 3}\n")
    Path("mine.yaml").rename("other.yaml")
    assert states()["first"] == [("other.yaml", "same")]
    Path("other.yaml").unlink()
    assert states()["first"] == [(None, "gone")]

    Path("mine.yaml").write_text("win.captures: 4\n")
    Path("broken.yaml").write_text("win.captures: many\n")
    own = lbf("list").out.partition("Your config")[2]
    assert re.search(r"broken\.yaml +base +It has mistakes", own)
    assert re.search(r"first .* Is mine .* mine: changed since", own)


def test_list_says_nothing_of_an_empty_folder(lbf):
    assert "Your" not in lbf("list").out


def test_a_run_folder_is_a_config(lbf):
    Path("mine.yaml").write_text("extends: whale\nwin.captures: 3\n")
    played = rules_dict(load("mine.yaml"))
    lbf(f"run mine.yaml --out old --bots greedy {FEW}")
    Path("mine.yaml").write_text("extends: whale\n")
    assert rules_dict(load("old")) == played
    assert "mine (run " in lbf("check old").out
    lbf("new heir --extends old")
    assert rules_dict(load("heir.yaml")) == played
    lbf(f"compare old mine.yaml --out both --bots greedy {FEW}")
    assert table("both", "results")["win.captures"].tolist() == [3, 5]
    assert states()["both"] == [("old", "same"), ("mine.yaml", "same")]


def test_a_run_knows_its_own_file_among_namesakes_and_after_it_is_moved(lbf):
    Path("ideas").mkdir()
    Path("mine.yaml").write_text("win.captures: 4\n")
    Path("ideas/mine.yaml").write_text("win.captures: 3\n")
    lbf(f"run --out first --bots greedy {FEW}", Path("ideas/mine").absolute())
    assert manifest("first")["configs"] == [{"name": "mine", "path": "ideas/mine.yaml"}]
    Path("first").rename("ideas/moved")
    assert states() == {"ideas/moved": [("ideas/mine.yaml", "same")]}


def test_the_answer_does_not_come_from_the_page(lbf):
    headline = lbf(f"run retail --out first --bots greedy {FEW}").out.splitlines()[0]
    Path("first/report.html").write_text("Another program saved this.")
    assert past_runs(FolderIndex(Path()))[0].headline == headline


@pytest.mark.parametrize("name", ["run", "compare", "sweep", "tune", "layouts", "ladder"])
def test_the_runs_of_release_1_0_are_listed_and_load(name, tmp_path):
    zipfile.ZipFile(ROOT / f"tests/data/release-1.0/{name}.zip").extractall(tmp_path / "old")
    (run,) = past_runs(FolderIndex(tmp_path))
    assert run.command == name
    assert run.headline
    assert rules_dict(load(tmp_path / run.ref)) == rules_dict(run.asked[0].config)


@pytest.mark.parametrize("content", ["{", "[]", json.dumps({"command": "run", "variants": [{}]})])
def test_a_damaged_run_is_listed_as_such_and_refused_as_a_config(content, tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old/run.json").write_text(content)
    (run,) = past_runs(FolderIndex(tmp_path))
    assert "is damaged" in run.headline
    with pytest.raises(ConfigError, match="is damaged"):
        load(tmp_path / "old")
