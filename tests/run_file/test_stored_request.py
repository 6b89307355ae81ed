"""What a run keeps of its request."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import sim
from sim.report.remarks import caution_sentence
from sim.studies.registry import STUDIES
from tests.support import manifest

pytestmark = pytest.mark.usefixtures("short_replays")

FEW = "--games 6 --jobs 1 --quiet"


@pytest.mark.parametrize(
    ("study", "given", "bots"),
    [
        ("run", {}, ["club"]),
        ("run", {"sets": ["run.bots=[greedy, random]"]}, ["greedy", "random"]),
        ("run", {"panel": True}, ["club"]),
        ("review", {}, ["club"]),
        ("train", {"sets": ["run.bots=[greedy, master]"]}, ["master"]),
        ("ladder", {}, ["random", "greedy", "tactician", "expert", "club", "master"]),
    ],
)
def test_it_states_what_defaults_chose(study, given, bots):
    request = STUDIES[study](**given)
    used = json.loads(json.dumps(request.as_used()))
    assert (used["bots"], used["seed"], used["tolerance"]) == (bots, 1, request.tolerance)
    assert (used.get("config") or used["variants"][0]) == "retail"
    assert bool(used.get("panel_bots")) == ("panel" in given)
    assert STUDIES[study].from_values(used).players == request.players


@pytest.mark.slow
def test_the_stored_request_makes_the_same_run_and_holds_no_folder(lbf, monkeypatch):
    stored = []
    for folder, out in (("one", "out"), ("another/deeper", "reports/other")):
        Path(folder).mkdir(parents=True)
        Path(folder, "mine.yaml").write_text("run: {bots: [greedy, random], seed: 5}\n")
        with monkeypatch.context() as inside:
            inside.chdir(folder)
            lbf(f"compare mine shark --set turn.steps=3 --precision 0.001 --out {out} {FEW}")
            stored.append(Path(out, "run.json").read_bytes())
    assert stored[0] == stored[1]

    monkeypatch.chdir("one")
    first = manifest("out")
    assert first["configs"] == [{"name": "mine", "path": "mine.yaml"}, {"name": "shark", "path": "shark"}]
    assert first["cautions"] == [{"code": "games_before_precision", "games": 6, "precision": 0.001}]
    assert first["answer"][-1] == "--games 6 was reached before the precision of 0.001."
    request = dict(first["request"])
    again = sim.compare_configs(request.pop("baseline"), *request.pop("variants"), **request, out="again", jobs=1)
    assert manifest("again")["id"] == first["id"]
    assert (again.report.question, again.answer.splitlines()) == (first["question"], first["answer"])

    code = "import sys; from sim.cli import main\ntry: main()\nfinally: print({'numba', 'pandas'} & set(sys.modules))"
    listed = subprocess.run([sys.executable, "-c", code, "list"], capture_output=True, encoding="utf-8", check=True)
    assert "unchanged" in listed.stdout
    assert listed.stdout.endswith("set()\n")


def test_a_name_in_a_caution_stays_text():
    caution = {"code": "members_limit_precision", "precision": 0.01, "variant": "{floor}", "floor": 0.0234}
    assert caution_sentence(caution).endswith(
        "in {floor}, the club's members differ so much that 0.023 or more is left."
    )
