"""Whole commands, as a user runs them: start-up, a sweep against one long run, scale, and tune against a sweep.

python -m benchmarks.commands start sweep scale tune
"""

import argparse
import json
import os
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import psutil

import sim
from sim.analysis.goals import parse_goal
from sim.config import parse_vary
from sim.studies.tune.search import Changes


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the main process's peak, sampled
    games: int
    folder: Path


def lbf(scratch: Path, *words: str, **environment: str) -> Cost:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    command = [sys.executable, "-m", "sim", *words, "--quiet", "--out", str(folder)]
    started, peak = time.perf_counter(), 0
    with (scratch / "output.txt").open("w") as output:
        process = psutil.Popen(command, stdout=output, env=os.environ | environment)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
    seconds = time.perf_counter() - started
    if process.returncode and (words[0], process.returncode) != ("design", 1):  # 1: nothing helped
        raise SystemExit(f"lbf {' '.join(words)} exited with {process.returncode}")
    return Cost(seconds, peak / 1e6, json.loads((folder / "run.json").read_text("utf-8"))["games_done"], folder)


def start(scratch: Path) -> None:
    cold, warm = (
        lbf(scratch, "run", "--bots", "tactician", "--games", "10", LBF_CACHE_DIR=str(scratch / "cache"))
        for _ in range(2)
    )
    print(f"10 games, reports included: {cold.seconds:.1f} s at first, then {warm.seconds:.1f} s")


def sweep(scratch: Path) -> None:
    """With the quickest bot, so that the work besides the games shows."""
    swept = lbf(scratch, "sweep", "base", "--token-mixes", "8", "--bots", "random")
    long = lbf(scratch, "run", "base", "--games", str(swept.games), "--bots", "random")
    print(f"{swept.games:,} random games: 165 mixes {swept.seconds:.1f} s, one run {long.seconds:.1f} s")


SCALED = {
    "run base --bots random --games": 500_000,
    "review retail --budget": 12_000,
    "design retail --edits 4 --goal deal_spread=..0.01 --budget": 25_000,
}


def scale(scratch: Path) -> None:
    """Run it twice if the clubs are not trained yet."""
    for line, games in SCALED.items():
        small, large = (lbf(scratch, *line.split(), str(count)) for count in (games, 10 * games))
        told = "; ".join(f"{it.games:,} games, {it.seconds:.0f} s, {it.megabytes:,.0f} MB" for it in (small, large))
        print(f"{line}: {told}; {large.seconds / small.seconds:.1f} times as long", flush=True)


GRID = ("win.captures=2..8", "fish.supply.small=3..8", "tokens.fisherman=0..3", "turn.steps=1..3")
GOAL_SETS = (
    ("turns=22..26",),
    ("turns=8..12", "first_score=0.46..0.54"),
    ("comeback_rate=0.22..", "wipeout_rate=..0.3"),
)


def tune(scratch: Path) -> None:
    """The sweep's answer is its smallest change whose intervals meet the goals."""
    config = sim.load("retail")
    changes = Changes(config, parse_vary(GRID, config))
    common = ["retail", "--bots", "greedy", *(word for axis in GRID for word in ("--vary", axis))]
    swept = lbf(scratch, "sweep", *common)
    points = json.loads((swept.folder / "run.json").read_text("utf-8"))["details"]["points"]
    summary = pd.read_csv(swept.folder / "summary.csv")
    print(f"The sweep: {len(points)} variants, {swept.games:,} games")
    for texts in GOAL_SETS:
        meeting = set(points)
        for goal in map(parse_goal, texts):
            rows, (low, high) = summary[summary["metric"] == goal.metric], goal.bounds
            meeting &= set(rows["variant"][(rows["low"] >= low) & (rows["high"] <= high)])
        size, name = min((changes.candidate(points[name]).size, name) for name in meeting)
        tuned = lbf(scratch, "tune", *common, *(word for text in texts for word in ("--goal", text)))
        details = json.loads((tuned.folder / "run.json").read_text("utf-8"))["details"]
        print(f"{' '.join(texts)}\n  sweep: {name}, size {size}")
        print(f"  tune:  {details['winner']}, size {tuple(details['sizes'][details['winner']])},", end=" ")
        print(f"{tuned.games:,} games ({tuned.games / swept.games:.1%})")


def main() -> None:
    jobs = {job.__name__: job for job in (start, sweep, scale, tune)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("jobs", nargs="+", choices=list(jobs))
    for name in parser.parse_args().jobs:
        with tempfile.TemporaryDirectory() as scratch:
            jobs[name](Path(scratch))


if __name__ == "__main__":
    main()
