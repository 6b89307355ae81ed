"""A request is the same question as Python values, as JSON and as a command line."""

import json
import shlex
import threading
from pathlib import Path

import pandas as pd
import pytest
from typer.main import get_command

import sim
from sim.cli.app import app
from sim.config import rules_dict
from sim.studies.registry import STUDIES
from sim.studies.run.request import RunRequest
from sim.studies.session.session import StudySession
from sim.studies.sweep.request import SweepRequest
from tests.support import chunks, manifest, table

pytestmark = pytest.mark.usefixtures("without_page")

QUICK = {"bots": "random", "jobs": 1, "quiet": True, "out": "here"}
COMMON = {"games": 7, "seed": 0, "sets": ["board.layout=blue red"], "tolerance": 0.005, "require": ["turns=..40"]}
OWN = {
    "run": {"config": "my game.yaml", "precision": 0.01, "panel": True, "bots": ["greedy", "random"]},
    "compare": {"baseline": "retail", "variants": ["shark", "it's.yaml"], "panel_bots": ["a", "b"]},
    "sweep": {"vary": ["turn.steps=1..3", "win.captures=3,4"], "token_mixes": 2, "token_bounds": ["spin=..1"]},
    "mixes": {"size": "4..6", "one_of": ["spin", "blank"], "token_bounds": ["spin=..1"], "budget": 5000},
    "tune": {"vary": ["turn.steps=1..3"], "goals": ["first_score=45%..55%"], "budget": 500},
    "layouts": {"budget": 100, "plugins": ["bots $1.py"]},
    "design": {"edits": 3, "add": ["plankton", "?"], "freeze": ["red"], "twins": True, "goals": ["turns=20.."]},
    "playtests": {"file": "our games.xlsx", "variants": ["retail", "mine.yaml"], "worksheets": ["May"]},
    "ladder": {"bots": ["random", "greedy", "child"]},
    "review": {"variants": ["retail", "my game.yaml"], "ask": ["worth", "luck"], "budget": 2000},
}


def parsed(study, words):
    command = get_command(app).commands[study.command]
    return study.picked_from(command.make_context("lbf", list(words)).params)


def through_json(request):
    return type(request).from_values(json.loads(json.dumps(request.values())))


@pytest.mark.parametrize("name", OWN)
def test_a_request_survives_json_and_its_command_line(name):
    request = STUDIES[name](**COMMON, **OWN[name])
    assert through_json(request) == request
    program, command, *words = shlex.split(request.command_line())
    assert (program, command, parsed(STUDIES[name], words)) == ("lbf", name, request)


@pytest.mark.parametrize("study", STUDIES.values())
def test_each_study_is_a_command_and_a_function_that_tell_its_question(study, lbf):
    assert study.question in " ".join(lbf(f"{study.command} --help").out.split())
    assert study.python_name() in sim.__all__
    assert getattr(sim, study.python_name()).__doc__.startswith(study.question)
    Path("games.csv").write_text("winner\nfirst\n")
    for example in study.examples:
        assert parsed(study, shlex.split(example)).check() == []


def test_python_values_are_read_as_they_would_be_typed():
    request = SweepRequest(
        Path("mine.yaml"),
        vary={
            "turn.opening_steps": [None, 1],
            "win.turn_limit": range(1, 201, 199),
            "token_effects.spin": [["spin"], []],
        },
        sets={"turn.backtrack": False, "win.captures": {"first": 3, "second": 4}},
        goals="turns=..9",
        games="2_000",
    )
    assert request.vary == ("turn.opening_steps=null, 1", "win.turn_limit=1, 200", "token_effects.spin=[spin], []")
    assert request.sets == ("turn.backtrack=false", "win.captures={first: 3, second: 4}")
    assert (request.config, request.goals, request.games) == ("mine.yaml", ("turns=..9",), 2000)


@pytest.mark.parametrize(
    ("key", "value"), [("token_effects.spin", ["score", "spin"]), ("token_effects.spin", []), ("board.spare", ["red"])]
)
def test_sets_from_python_mean_what_overrides_mean(key, value):
    assert rules_dict(RunRequest("base", sets={key: value}).present) == rules_dict(sim.load("base", {key: value}))


def test_a_changed_config_does_not_pass_for_the_one_described():
    usual = sim.load("retail").description
    assert RunRequest("retail", sets="turn.steps=3").present.description == f"{usual} Here it is changed by --set."
    assert RunRequest("retail", sets="run.seed=3").present.description == usual


def test_a_bot_that_is_defined_by_set_does_not_rename_the_game():
    result = sim.run("retail", sets="bots.mine.kind=greedy", bots="mine", games=10, jobs=1)
    assert "(with" not in result.answer and "All of this is with --set bots.mine.kind=greedy." in result.report.notes
    assert result.report.featured.config.description == sim.load("retail").description


def test_a_config_object_travels_in_json_and_claims_no_command_line():
    request = RunRequest(sim.load("shark", {"name": "mine", "win.captures": 2}), games=5, sets=["turn.steps=3"])
    again = through_json(request).present
    assert (again.name, again.builtin, again.win.captures, again.turn.steps) == ("mine", "shark", (2, 2), (3, 3))
    assert request.command_line() == "sim.run(config=<the config mine>, games=5, sets=['turn.steps=3'])"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('{"study": "run", "game": 5}', "Did you mean 'games'?"),
        ('{"study": "run", "games": 0}', "--games"),
        ('{"study": "run", "games": true}', "--games"),
        ('{"study": "run", "panel": "no"}', "true or false"),
        ('{"study": "run", "config": 3}', "CONFIG takes text"),
        ('{"study": "run", "config": {"builtin": "base", "config": 3}}', "CONFIG takes text"),
        ('{"study": "compare", "variants": ["shark"]}', "BASELINE is missing"),
        ('{"study": "compare", "baseline": "base", "variants": []}', "at least one variant"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(text, told):
    values = json.loads(text)
    with pytest.raises(sim.ConfigError) as refused:
        STUDIES[values.pop("study")].from_values(values).check()
    assert told in str(refused.value)


def test_python_gets_the_run_of_the_command_with_its_tables(lbf):
    out = lbf("sweep retail --vary win.captures=2,3 --games 20 --bots random --jobs 1 --out typed").out
    result = sim.sweep("retail", vary={"win.captures": [2, 3]}, games=20, **QUICK)
    assert manifest("here")["id"] == manifest("typed")["id"]
    assert out.startswith(result.answer.partition("lbf sweep")[0])  # each spells its own command
    assert {f"{name}.csv" for name in result.tables} == {path.name for path in Path("here").glob("*.csv")}
    for name in ("games", "summary", "ranking"):
        pd.testing.assert_frame_equal(result.tables[name], table("here", name), check_dtype=False)
    assert result.findings.ranking[0].name == table("here", "ranking")["variant"][0]


def test_a_requirement_decides_whether_a_call_succeeded():
    assert sim.run("base", games=30, require={"turns": "5.."}, **QUICK).succeeded
    result = sim.run("base", games=30, require={"turns": "..5"}, **QUICK)
    assert (result.succeeded, "is not met" in result.answer) == (False, True)


def test_a_cancelled_study_keeps_its_games_and_goes_on():
    stop, heard = threading.Event(), []

    def watch(task, done, total):
        heard.append((task, done, total))
        if done == total:
            stop.set()

    asked = {"vary": "win.captures=2", "games": 10, "progress": watch, **QUICK}
    with pytest.raises(sim.Cancelled):
        sim.sweep(cancel=stop, **asked)
    assert (heard[0], heard[-1], manifest("here")["finished"]) == (("Playing", 0, 20), ("Playing", 20, 20), False)
    heard.clear()
    sim.sweep(**asked)
    assert ({task for task, *_ in heard}, heard[-1][1] - heard[-1][2]) == ({"Confirming"}, 0)


def test_bots_are_prepared_in_the_claimed_folder_before_any_game(monkeypatch):
    calls = []

    def announce(session, learners):
        calls.append(list(dict.fromkeys(config.name for _, (config,) in learners)))
        assert (session.run.path.is_dir(), chunks(session.run.path)) == (True, [])
        raise sim.Cancelled

    monkeypatch.setattr(StudySession, "announce_training", announce)
    for number, call in enumerate(
        [
            lambda **rest: sim.compare_configs("base", "retail", "shark", **rest),
            lambda **rest: sim.sweep("base", vary="turn.steps=1..3", **rest),
        ]
    ):
        with pytest.raises(sim.Cancelled):
            call(**QUICK | {"out": str(number)})
    assert calls == [["base", "retail", "shark"], ["base", "turn.steps=1", "turn.steps=3"]]
