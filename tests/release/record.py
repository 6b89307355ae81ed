"""Records what a release stores. Only that release may run it: PATH/TO/ITS/python -m tests.release.record 1.1

Start it in a folder that holds a copy of tests/ and no sim/. Each release records with its own version of this file.
"""

import io
import json
import os
import shlex
import shutil
import sys
import tempfile
import zipfile
from contextlib import redirect_stdout
from pathlib import Path

import sim
from sim.cli import main
from sim.config import limits
from tests.release.cases import DATA, RUNS
from tests.studio.conftest import Running
from tests.support import wait_until

# Short, and not the tests' own amount: a club that was trained again would play other games than the stored one.
limits.TRAINING_POSITIONS = 60_000


def lbf(line, typed=""):
    sys.argv, sys.stdin = ["lbf", *shlex.split(line)], io.TextIOWrapper(io.BytesIO(typed.encode()))
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as out:
        try:
            main()
        except SystemExit as exited:
            assert exited.code in (None, 0, 1), line
    out.seek(0)
    return out.read()


def add_folder(archive, folder, name):
    for file in sorted(folder.rglob("*")):
        if file.is_file() and file.name != "log.txt":
            archive.write(file, Path(name, file.relative_to(folder)))


def record_run(name, case, target):
    """The archive holds `run`, as it was stored; `larger`, its tables once extended; and a replay of each series."""
    lbf(f"{case.command} {case.size} --jobs 1 --out {name}")
    run, replays = Path(name), {}
    for series in json.loads((run / "run.json").read_text("utf-8"))["variants"][::2][:3]:
        if series["stage"] in ("main", "confirm"):
            which = f"1 --variant {shlex.quote(series['name'])} --stage {series['stage']} --format json"
            replays[which] = json.loads(lbf(f"replay {name} {which}"))
    with zipfile.ZipFile(target / f"{name}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("replays.json", json.dumps(replays))
        add_folder(archive, run, "run")
        lbf(f"{case.command} {case.larger} --jobs 1 --out {name}")
        for file in sorted(run.glob("*games.csv")):
            archive.write(file, f"larger/{file.name}")


def record_play(target):
    """A game that is saved after six decisions, and a record of two finished ones."""
    lbf("play retail --bots human,club --seed 7", "1\n" * 6 + "save saved-game.json\nquit\n")
    for config in ("retail", "reef.yaml"):
        lbf(f"play {config} --bots human,tactician --seed 3 --no-review", "1\n" * 400)
    replays = [json.loads(lbf(f"replay played-games.csv {number} --format json")) for number in (1, 2)]
    (target / "played-replays.json").write_text(json.dumps(replays) + "\n")
    for name in ("saved-game.json", "played-games.csv"):
        shutil.copy(name, target)


def record_studio(target):
    """A finished job and a cancelled one, both on that release's defaults; a game in progress; a deleted variant."""
    (folder := Path("games")).mkdir()
    studio = Running(folder)
    studio.post("variants/create", name="kept", parent="retail")
    gone = studio.post("variants/create", name="gone", parent="retail")["ref"]
    ticket = studio.post("variants/delete", ref=gone)["ticket"]
    studio.post("studies/start", study="run", values={"config": "retail", "games": 12})
    stopped = studio.post("studies/start", study="run", values={"games": 14})["id"]
    studio.post("queue/cancel", id=stopped)
    wait_until(lambda: studio.states() == ["done", "cancelled"], "the jobs")
    game = studio.post("games/begin", ref="retail", first="human", second="club")["id"]
    for _ in range(6):
        shown = studio.get("game", id=game)
        action = shown["moves"][0]["action"] if shown["seat"] else ""
        studio.post("game/play", id=game, played=shown["played"], action=action)
    shown = studio.get("game", id=game)
    facts = {"ticket": ticket, "game": game, "played": shown["played"], "moves": shown["moves"]}
    facts["answer"] = next(run["answer"] for run in studio.get("history")["runs"] if run["games"] == 12)
    studio.stop()
    with zipfile.ZipFile(target / "studio.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("facts.json", json.dumps(facts))
        add_folder(archive, folder, "games")


if __name__ == "__main__":
    release, *only = sys.argv[1:]
    target = DATA[release].resolve()
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(target / "inputs", scratch, dirs_exist_ok=True)
        os.chdir(scratch)
        for name, case in RUNS[release].items():
            if name in only or not only:
                record_run(name, case, target)
        for name, record in (("play", record_play), ("studio", record_studio)):
            if name in only or not only:
                record(target)
    (target / "names.json").write_text(json.dumps(sorted(sim.__all__)) + "\n")
