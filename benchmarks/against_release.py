"""This checkout against an installed release, in turns, so that each ratio compares moments apart.

python -m benchmarks.against_release PATH/TO/ITS/python play compile sweep
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_PLAY = """
import sys, time, sim
sim.simulate("base", 10, jobs=1)
for line in sys.stdin:
    config, bot, games = line.split()
    started = time.process_time()
    actions = sim.simulate(config, int(games), bots=bot, jobs=1)["actions"].sum()
    print(actions / (time.process_time() - started), flush=True)
"""
_GAMES = {"random": 25_000, "tactician": 600}
_BUILT_INS = ("currents", "hiding-places", "whale", "pearl", "catch-up", "pie-rule", "pocket-tokens", "second-edition")


def _options(python: str, folder: str, **more: str) -> dict[str, object]:
    """The release must not find this checkout."""
    root = str(Path(__file__).parents[1]) if python == sys.executable else ""
    return {"cwd": folder, "env": os.environ | {"PYTHONPATH": root} | more, "text": True}


def _told(title: str, ratios: list[float]) -> None:
    print(f"{title}: {statistics.median(ratios):.2f} x ({min(ratios):.2f} to {max(ratios):.2f})", flush=True)


def play(release: str, folder: str) -> None:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    ours, theirs = (
        subprocess.Popen([it, "-c", _PLAY], **pipes, **_options(it, folder)) for it in (sys.executable, release)
    )

    def rate(process: subprocess.Popen[str], config: str, bot: str) -> float:
        print(config, bot, _GAMES[bot] // (5 if config == "big-board" else 1), file=process.stdin, flush=True)
        return float(process.stdout.readline())

    with ours, theirs:
        for bot in _GAMES:
            for config in ("base", "retail", "big-board"):
                ratios = [rate(ours, config, bot) / rate(theirs, config, bot) for _ in range(5)]
                _told(f"{config}, {bot}: speed against the release", ratios)
            for config in _BUILT_INS:
                _told(
                    f"{config}, {bot}: actions a second against retail",
                    [rate(ours, config, bot) / rate(ours, "retail", bot) for _ in range(3)],
                )


def _seconds(python: str, folder: str, *words: str, **environment: str) -> tuple[float, bytes]:
    out, started = tempfile.mkdtemp(dir=folder), time.perf_counter()
    command = [python, "-m", "sim", *words, "--quiet", "--out", out]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **_options(python, folder, **environment))
    seconds, rows = time.perf_counter() - started, Path(out, "games.csv").read_bytes().splitlines()
    return seconds, b"\n".join(b",".join(row.split(b",")[:11]) for row in rows)


def first_compile(release: str, folder: str) -> None:
    ours, theirs = (
        _seconds(python, folder, "run", "--games", "10", LBF_CACHE_DIR=tempfile.mkdtemp(dir=folder))[0]
        for python in (sys.executable, release)
    )
    print(f"The first run: {ours:.0f} s against {theirs:.0f} s, {ours / theirs:.2f} x")


def sweep(release: str, folder: str) -> None:
    for python in (sys.executable, release):
        _seconds(python, folder, "run", "--games", "10")  # so that neither is timed while it compiles
    (ours, our_games), (theirs, their_games) = (
        _seconds(python, folder, "sweep", "retail", "--token-mixes", "8") for python in (sys.executable, release)
    )
    print(
        f"165 mixes: {ours:.0f} s against {theirs:.0f} s, {ours / theirs:.2f} x; same games: {our_games == their_games}"
    )


PARTS = {"play": play, "compile": first_compile, "sweep": sweep}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("release", help="the Python of an environment in which the release is installed")
    parser.add_argument("parts", nargs="+", choices=PARTS)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in given.parts:
            PARTS[name](str(Path(given.release).absolute()), scratch)
