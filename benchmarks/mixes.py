"""`lbf mixes` with `greedy`: its figures against a long run of every pile, its cost on large maps, a planted token.

python -m benchmarks.mixes accuracy scale planted [--reference FILE.csv]

For the club's figures: python -m benchmarks.agreement --only mixes
"""

import argparse
import os
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import sim
from benchmarks.commands import lbf
from sim.analysis.summary import estimates
from sim.studies.sweep.request import token_mixes

CHECKED = ("first_score", "turns", "wipeout_rate")
REFERENCE_GAMES, SWEEP_GAMES, BUDGET = 10_000, 2_000, 70_000
REFERENCE_SEED, SEEDS = 1_000, (1, 2, 3)

MORE_KINDS = """
extends: retail
token_effects: {turbo: [extra_step], net: [slow_enemy], prize: [score], leap: [jump]}
tokens: {fisherman: 1, plankton: 1, birth: 1, spin: 1, turbo: 1, net: 1, prize: 1, leap: 1}
"""
# Whoever draws it wins, and the first player is the sooner at a surprise.
PLANTED = "extends: retail\ntoken_effects: {crown: [win]}\n"


def reference_row(pile: dict[str, int], games: pd.DataFrame) -> dict[str, float]:
    """The figures of all its games, and the widths of the intervals that a sweep's number of games gives."""
    long, short = estimates(games, CHECKED), estimates(games.head(SWEEP_GAMES), CHECKED)
    return (
        pile | {name: long[name].value for name in CHECKED} | {f"{n}_width": 2 * short[n].half_width for n in CHECKED}
    )


def reference(path: Path) -> pd.DataFrame:
    """Each pile has a seed of its own, so that the errors are unrelated."""
    if not path.exists():
        rows = []
        for number, pile in enumerate(token_mixes(sim.load("retail"), 8, [])):
            config = sim.load("retail", sets=[f"{key}={count}" for key, count in pile.items()])
            rows.append(reference_row(pile, sim.simulate(config, REFERENCE_GAMES, REFERENCE_SEED + number, "greedy")))
        pd.DataFrame(rows).to_csv(path, index=False)
    return pd.read_csv(path)


def accuracy(scratch: Path, reference_file: Path) -> None:
    truth = reference(reference_file)
    keys = [key for key in truth if key.startswith("tokens.")]
    print("seed, metric: root mean square error, piles covered, mean width against a sweep's (and the widest pile's)")
    for seed in SEEDS:
        cost = lbf(scratch, "mixes", "retail", "--bots", "greedy", "--budget", str(BUDGET), "--seed", str(seed))
        both = truth.merge(pd.read_csv(cost.folder / "mixes.csv"), on=keys, suffixes=("_true", ""), validate="1:1")
        for name in CHECKED:
            true, low, high, usual = (both[name + end] for end in ("_true", "_low", "_high", "_width"))
            error, covered = np.sqrt(((both[name] - true) ** 2).mean()), true.between(low, high).mean()
            widths = f"{(high - low).mean() / usual.mean():.2f} ({((high - low) / usual).max():.2f})"
            print(f"{seed}, {name}: {error:.4f}, {covered:.0%}, {widths}")


def scale(scratch: Path, _: Path) -> None:
    (scratch / "kinds.yaml").write_text(MORE_KINDS, "utf-8")
    maps = [("retail",), ("retail", "--size", "20"), (str(scratch / "kinds.yaml"),)]
    first = None
    for words in maps:
        before = os.times()
        cost = lbf(scratch, "mixes", *words, "--bots", "greedy", "--jobs", "1")
        seconds = sum(os.times()[2:4]) - sum(before[2:4]) or cost.seconds  # Windows does not count children's time
        first = first or (seconds, cost.megabytes)
        print(
            f"{len(pd.read_csv(cost.folder / 'mixes.csv')):,} piles: {seconds:.1f} CPU s ({seconds / first[0]:.2f}), "
            f"{cost.megabytes:.0f} MB ({cost.megabytes / first[1]:.2f})"
        )


def planted(scratch: Path, _: Path) -> None:
    (scratch / "planted.yaml").write_text(PLANTED, "utf-8")
    result = sim.mixes(scratch / "planted.yaml", one_of="crown", bots="greedy", out=scratch / "planted", quiet=True)
    print(result.answer)


def main() -> None:
    parts = {part.__name__: part for part in (accuracy, scale, planted)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument(
        "--reference", type=Path, help="Keep the long run's figures in this file, or read them from it."
    )
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in asked.parts:
            parts[name](Path(scratch), asked.reference or Path(scratch, "reference.csv"))


if __name__ == "__main__":
    main()
