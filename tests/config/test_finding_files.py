import subprocess
import sys
from pathlib import Path

import pytest

from sim.config import ConfigError, builtin_names, differences, load, notes


@pytest.mark.parametrize("name", builtin_names())
def test_builtins_load_without_notes(name):
    config = load(name)
    assert (config.name, config.builtin, config.run.games, notes(config)) == (name, name, None, [])
    assert config.description


def test_retail_adds_two_rules():
    assert differences(load("retail"), load("base")) == {
        "rules.plankton": ("unlimited", "once_per_player"),
        "win.min_fish": (1, 2),
    }


@pytest.mark.parametrize("link", ["../shared.yaml", "..\\shared.yaml", "../shared"])
def test_extends_is_relative_to_the_file(read, link):
    read("name: parent\ndescription: Theirs.\nextends: retail\ntokens.spin: 5", name="shared.yaml")
    config = read(f"extends: {link}", name="my variants/filé.yaml.txt")
    assert (config.name, config.description, config.builtin) == ("filé", "", "retail")
    assert (config.tokens["spin"], config.win.min_fish) == (5, 2)


def test_only_the_final_config_must_be_a_game(read, refusal):
    assert "already lost" in str(refusal("win.min_fish: 4", name="parent.yaml"))
    assert read("extends: parent.yaml\nfish.start: 4").win.min_fish == 4


def test_a_mistake_in_a_parent_names_the_parent(refusal):
    refusal("\nwin.captures: x", name="parent.yaml")
    assert "parent.yaml, line 2: win.captures" in str(refusal("extends: parent.yaml"))


def test_a_builtin_name_wins_over_a_local_file_with_a_note(read, tmp_path, monkeypatch):
    read("win.captures: 2", name="retail.yaml")
    (tmp_path / "base").mkdir()
    monkeypatch.chdir(tmp_path)
    assert load("retail").win.captures == (5, 5)
    assert "./retail.yaml" in notes(load("retail"))[0]
    assert load("retail.yaml").win.captures == (2, 2)
    assert notes(load("base")) == []


def test_a_cycle_is_shown(refusal):
    refusal("extends: mine.yaml", name="other.yaml")
    assert "other.yaml -> " in str(refusal("extends: other.yaml"))


def test_the_depth_of_extends_is_limited(read, refusal):
    read("extends: base", name="0.yaml")
    for level in range(1, 20):
        read(f"extends: {level - 1}.yaml", name=f"{level}.yaml")
    assert "limit of 20" in str(refusal("extends: 19.yaml"))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("retial", "Did you mean 'retail'?"),
        ("notepad.yaml", "notepad.yaml.txt"),
        ("folder", "is a folder"),
        ("", "no config"),
        ("a\0b", "a\\x00b"),
        pytest.param("x" * 5000, "xxx", id="too long"),
    ],
)
def test_a_config_that_is_not_there(tmp_path, monkeypatch, name, words):
    (tmp_path / "notepad.yaml.txt").touch()
    (tmp_path / "folder").mkdir()
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ConfigError) as caught:
        load(name)
    assert words in str(caught.value)


def test_loading_needs_no_heavy_library():
    code = "import sys, sim.config; sim.config.load(); print({'numba', 'numpy', 'pandas'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.stdout.strip() == "set()"
