"""Values and paths arrive as typed, and a file is written whole or not at all."""

import errno
import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from sim.disk import typed_path


@pytest.fixture
def home(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    return tmp_path / "home"


def test_only_a_tilde_by_itself_is_the_home_folder(home):
    assert (typed_path("~"), typed_path("~/a.csv")) == (home, home / "a.csv")
    for name in ("~draft", "~$log.xlsx", "~root/a", "./~/a", "a/~"):
        assert typed_path(name) == Path(name)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("playtests --template", "~$log.xlsx"),
        ("playtests --template", "~/log.xlsx"),
        ("new", "~draft.yaml"),
        ("new", "~/draft.yaml"),
        ("print --out", "~kit.html"),
    ],
)
def test_a_file_is_written_where_its_name_says(lbf, home, line, name):
    lbf(line, name)
    assert (home / name[2:] if name.startswith("~/") else Path(name)).is_file()


@pytest.mark.parametrize("line", ["playtests ~$log.xlsx", "play --resume ~draft", "report ~draft"])
def test_a_missing_file_with_a_tilde_is_named(lbf, line):
    assert line.split()[-1] in lbf(line, status=2).err


def test_windows_expands_no_pattern_or_variable(lbf, monkeypatch):
    monkeypatch.setattr("typer.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setenv("FISH", "expanded")
    Path("two.xlsx").touch()
    lbf("playtests --template t[w]o.xlsx")
    lbf("playtests --template $FISH.xlsx")
    assert {path.name for path in Path().iterdir()} == {"two.xlsx", "t[w]o.xlsx", "$FISH.xlsx"}


def write_half(path, data):
    with path.open("wb") as file:
        file.write(data[: len(data) // 2])
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("line", ["playtests --template", "new mine", "print"])
def test_a_failed_write_leaves_no_half_file(lbf, monkeypatch, line):
    monkeypatch.setattr(Path, "write_bytes", write_half)
    assert "No space left" in lbf(line, status=2).err
    assert not list(Path().iterdir())


def test_a_failed_write_leaves_the_good_kit(lbf, monkeypatch):
    lbf("print --out kit.html")
    good = Path("kit.html").read_bytes()
    monkeypatch.setattr(Path, "write_bytes", write_half)
    lbf("print --out kit.html --space 20", status=2)
    assert Path("kit.html").read_bytes() == good
