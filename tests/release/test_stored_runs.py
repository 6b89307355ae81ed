"""Run folders that a release stored still report, replay, resume and extend, with the same games."""

import json
import shutil
import zipfile
from pathlib import Path

import pandas as pd
import pytest

import sim
from tests.release.cases import DATA, RUNS
from tests.support import chunks, manifest

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("short_replays")]

ANY_ANSWER = (0, 1)  # `tune` exits with 1 when it finds nothing


@pytest.fixture(params=[(release, name) for release in RUNS for name in RUNS[release]], ids="-".join)
def case(request, lbf):
    """The stored folder is in `run`, and an untouched copy in `stored`."""
    release, name = request.param
    shutil.copytree(DATA[release] / "inputs", ".", dirs_exist_ok=True)
    with zipfile.ZipFile(DATA[release] / f"{name}.zip") as archive:
        archive.extractall()
    shutil.copytree("run", "stored")
    return RUNS[release][name]


def cells(path):
    separator = ";" if ";" in path.read_text("utf-8-sig").partition("\n")[0] else ","
    return pd.read_csv(path, sep=separator, dtype=str, keep_default_na=False)


def assert_same_games(expected_folder):
    files = sorted(Path(expected_folder).glob("*games.csv"))
    assert files
    for file in files:
        expected, found = cells(file), cells(Path("run", file.name))
        pd.testing.assert_frame_equal(found.iloc[:, : expected.shape[1]], expected)


def test_it_reports_with_the_old_columns_first(case, lbf):
    for file in Path("run").glob("*.csv"):
        file.unlink()
    lbf("report run", *["--plugin", "plugin.py"] * ("--plugin" in case.command))
    assert_same_games("stored")
    assert set(manifest("stored")["files"]) <= {file.name for file in Path("run").iterdir()}
    for file in Path("stored").glob("*.csv"):
        old = list(cells(file))
        assert list(cells(Path("run", file.name)))[: len(old)] == old, file.name


def test_it_replays(case, lbf):
    for which, expected in json.loads(Path("replays.json").read_text()).items():
        found = json.loads(lbf(f"replay run {which}").out)
        assert {key: found[key] for key in expected} == expected


@pytest.mark.usefixtures("without_page")
def test_it_resumes(case, lbf):
    lost, *kept = chunks("run")
    lost.unlink()
    Path("run/run.json").write_text(json.dumps(manifest("run") | {"finished": False}), "utf-8")
    lbf(f"{case.command} {case.size} --jobs 1 --out run", status=ANY_ANSWER)
    assert_same_games("stored")
    assert manifest("run")["id"] == manifest("stored")["id"]
    assert {path.parent for path in chunks("run")} == {path.parent for path in (lost, *kept)}


@pytest.mark.usefixtures("without_page")
def test_it_extends(case, lbf):
    told = lbf(f"{case.command} {case.larger} --jobs 1 --out run", status=ANY_ANSWER).err
    assert "already" in told
    assert_same_games("larger")


@pytest.mark.parametrize("release", DATA)
def test_the_released_names_are_still_public(release):
    for name in json.loads((DATA[release] / "names.json").read_text()):
        assert name in sim.__all__
        assert callable(getattr(sim, name))
