"""Records tests/data/release-1.0. Only that release may run it: PATH/TO/ITS/python -m tests.release.record

Start it in a folder that holds a copy of tests/ and no sim/.
"""

import json
import shlex
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from sim.runner.folder import open_run

import sim
from sim.runner.replay import replay
from tests.release.cases import BOTS, DATA, GAMES, RUNS, games_of


def lbf(line, folder):
    done = subprocess.run([sys.executable, "-m", "sim", *shlex.split(line)], cwd=folder, capture_output=True)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def record_run(name, case, folder):
    """The archive holds `run`, as it was stored; `larger`, its tables once extended; and a replay of each series."""
    lbf(f"{case.command} {case.size} --jobs 1 --out {name}", folder)
    run, replays = folder / name, {}
    plugin = "--plugin plugin.py" * ("--plugin" in case.command)
    for series in json.loads((run / "run.json").read_text("utf-8"))["variants"][::2][:3]:
        which = f"1 --variant {shlex.quote(series['name'])} --stage {series['stage']} {plugin} --format json"
        replays[which] = json.loads(lbf(f"replay {name} {which}", folder))
    with zipfile.ZipFile(DATA / f"{name}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("replays.json", json.dumps(replays))
        for file in sorted(run.rglob("*")):
            if file.is_file():
                archive.write(file, Path("run", file.relative_to(run)))
        lbf(f"{case.command} {case.larger} --jobs 1 --out {name}", folder)
        for file in sorted(run.glob("*games.csv")):
            archive.write(file, f"larger/{file.name}")


def record_moves(bot, folder):
    """A line for each game: the config, its number, the deal, the result and the actions."""
    lines = []
    for name, (config, sets) in GAMES.items():
        flags = " ".join(f"--set {each}" for each in sets)
        lbf(f"run {config} {flags} --bots {bot} --games {games_of(bot)} --jobs 1 --out {bot}-{name}", folder)
        run = open_run(folder / f"{bot}-{name}")
        for number in range(games_of(bot)):
            game = replay(run, run.manifest.series[0], number, {})
            result = f"{game.winner} {game.reason} {game.turns}"
            lines.append(f"{name} | {number} | {game.layout} | {result} | {' '.join(game.actions)}\n")
    (DATA / "playthroughs").mkdir(exist_ok=True)
    (DATA / f"playthroughs/{bot}.txt").write_text("".join(lines), "utf-8", newline="\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(DATA / "inputs", scratch, dirs_exist_ok=True)
        for name, case in RUNS.items():
            record_run(name, case, Path(scratch))
        for bot in BOTS:
            record_moves(bot, Path(scratch))
    (DATA / "names.json").write_text(json.dumps(sorted(sim.__all__)) + "\n")
