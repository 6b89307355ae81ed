"""The run.json of releases 1.0 and 1.1 in today's format."""

import json
import shlex
import shutil
import zipfile
from pathlib import Path

import pytest
from typer.main import get_command

from sim.cli.app import app
from sim.config import load, rules_dict
from sim.history.folder_index import FolderIndex
from sim.history.past_runs import past_runs
from sim.run_file import read_run_file
from sim.run_file.seal import sealed
from sim.studies.registry import STUDIES
from tests.release.cases import DATA, RUNS
from tests.support import manifest


def unpack(release, name):
    shutil.copytree(DATA[release] / "inputs", ".", dirs_exist_ok=True)
    with zipfile.ZipFile(DATA[release] / f"{name}.zip") as archive:
        archive.extractall()


def as_if_asked(command_line, **changes):
    """A run of 1.1, sealed as that release would have."""
    unpack("1.1", "club")
    data = manifest("run") | {"command_line": command_line, **changes}
    del data["seal"]
    Path("run/run.json").write_text(json.dumps(sealed(data)), "utf-8")
    return read_run_file(Path("run"))


def parsed(line):
    command, *words = shlex.split(line)
    return STUDIES[command].picked_from(get_command(app).commands[command].make_context("lbf", words).params)


def what_is_played(request):
    rules = list(map(rules_dict, request.configs))
    names = [player.name for player in request.players]
    others = {name: value for name, value in request.as_used().items() if name not in ("bots", "tolerance")}
    return rules, names, others


@pytest.mark.parametrize(("release", "name"), [(release, name) for release in RUNS for name in RUNS[release]])
def test_the_request_and_the_command_still_ask_for_the_same_run(lbf, release, name):
    unpack(release, name)
    case, data = RUNS[release][name], read_run_file(Path("run"))
    expected = parsed(f"{case.command} {case.size}")
    for found in (STUDIES[data["command"]].from_values(data["request"]), parsed(data["command_line"][4:])):
        assert what_is_played(found) == what_is_played(expected)
        assert found.tolerance == manifest("run")["tolerance"]
    assert [each["name"] for each in data["configs"]] == [config.name for config in expected.configs]
    (run,) = past_runs(FolderIndex(Path()))
    assert [each.state for each in run.asked] == ["same"] * len(expected.configs)
    assert run.headline and run.question.endswith("?")


def test_the_answer_is_taken_from_the_page_and_a_report_stores_it(lbf):
    unpack("1.0", "own-config")
    data = read_run_file(Path("run"))
    assert (data["question"], data["answer"][0]) == ("Is mine balanced?", "In mine, wary beats greedy.")
    assert (len(data["answer"]), data["cautions"]) == (6, [])
    assert data["configs"] == [{"name": "mine", "path": "mine.yaml"}]
    assert lbf("report run").out.count("In mine (with win.turn_limit=60)") == 1
    stored = manifest("run")
    assert (stored["format_version"], stored["request"]) == (2, data["request"])
    assert "wary beats greedy" in stored["answer"][0]


def test_an_old_caution_is_still_told(lbf):
    unpack("1.1", "no-extends")
    for _ in ("migrated", "stored again"):
        assert "--games 10 was reached before the precision of 0.01." in lbf("report run").out


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("", {"config": "base"}),
        ("--games=1_000 --xlsx -- retail", {"config": "retail", "games": "1_000"}),
        (r'"\\server\my games\a.yaml" --spread', {"config": r"\\server\my games\a.yaml", "spread": True}),
        (
            r"""'it'\''s $1 #2.yaml' --require a=1.. --require b=..2""",
            {"config": "it's $1 #2.yaml", "require": ["a=1..", "b=..2"]},
        ),
        (
            "retail --panel",
            {
                "config": "retail",
                "panel": True,
                "panel_bots": ["greedy", "tactician", "expert", "aggressive", "cautious"],
            },
        ),
    ],
)
def test_a_command_is_read_as_it_was_typed(lbf, typed, expected):
    data = as_if_asked(f"lbf run {typed}")
    assert data["request"] == {"bots": ["club"], "seed": 1, "tolerance": 0.02, "sets": [], **expected}
    again = parsed(data["command_line"][4:])
    assert (again.bots, again.tolerance) == (("club",), 0.02)


@pytest.mark.parametrize("name", ["retail", "before --set name=retail"])
def test_a_python_call_gets_its_config_from_the_variants(lbf, name):
    data = as_if_asked(f"sim.run(config=<the config {name}>, games=28, xlsx=True)")
    request = STUDIES["run"].from_values(data["request"])
    assert (rules_dict(request.present), request.games) == (rules_dict(load("retail")), 28)
    assert data["configs"] == [{"name": "retail", "path": None}]
    assert data["command_line"].endswith("xlsx=True, bots=['club'], tolerance=0.02)")


def test_a_run_that_was_stopped_before_its_first_game_opens(lbf):
    assert as_if_asked("lbf run retail", variants=[], finished=False)["configs"] == []
    assert "not finished" in past_runs(FolderIndex(Path()))[0].trouble
    assert "lbf run retail --bots club" in lbf("report run", status=2).err
