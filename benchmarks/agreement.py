"""Do a study's figures bear a second opinion?

python -m benchmarks.agreement [--out DIR] [--sweep DIR] [--only mixes [--mixes DIR]]

Twelve piles of the default sweep of token mixes, and six variants of a comparison, are set against a judge: a club
that shares no training with theirs, and has learned each variant alone for 12 million positions a member. Everything
is kept in --out, so the same command goes on after a stop. `--only mixes` checks those piles in `lbf mixes retail`.
"""

import argparse
import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pandas as pd

import sim
from sim.analysis.stats.estimate import Estimate
from sim.analysis.summary import estimates
from sim.config import change, limits
from sim.runner.store.folder import open_run
from sim.runner.store.manifest import CONFIRM_STAGE
from sim.studies.request.grid import point_name

METRICS = ("first_score", "turns", "wipeout_rate")
TOKENS = ("fisherman", "plankton", "birth", "spin")
# Fixed before any was played: the corners, points on the edges, and some inside.
PILES = (
    *((8, 0, 0, 0), (0, 8, 0, 0), (0, 0, 8, 0), (0, 0, 0, 8)),
    *((6, 2, 0, 0), (4, 0, 4, 0), (0, 4, 0, 4), (0, 0, 3, 5)),
    *((1, 3, 3, 1), (3, 1, 1, 3), (1, 5, 1, 1), (2, 0, 5, 1)),
)
VARIANTS = ("short-race", "currents", "pie-rule", "pocket-tokens", "catch-up", "hiding-places")
JUDGE_POSITIONS = 12_000_000
YARDSTICK_GAMES = 2_000  # a sweep of release 1.1 played so many of each pile


def quoted(folder: Path, names: list[str]) -> Iterator[tuple[str, str, sim.Config, dict]]:
    """The figures that the study gives: a finalist's are those of its fresh games."""
    run = open_run(folder)
    played = {series.name: series for stage in ("main", CONFIRM_STAGE) for series in run.manifest.stage(stage)}
    for name in names:
        series = played[name]
        yield name, "shared" if series.is_screened else "own", series.config, estimates(run.games(series), METRICS)


def mapped(folder: Path) -> Iterator[tuple[str, str, sim.Config, dict]]:
    """As `quoted`, from mixes.csv."""
    table = pd.read_csv(folder / "mixes.csv").set_index([f"tokens.{kind}" for kind in TOKENS])
    for pile in PILES:
        row, point = table.loc[pile], dict(zip(table.index.names, pile, strict=True))
        found = {name: Estimate(row[name], row[f"{name}_low"], row[f"{name}_high"], row.games) for name in METRICS}
        config = replace(change(sim.load("retail"), point), name=point_name(point))
        yield config.name, "own" if row.source == "confirmed" else "model", config, found


def judged(config: sim.Config, folder: Path, options: argparse.Namespace) -> pd.DataFrame:
    judge = {"kind": "club", "training_seed": 2, "training": options.judge_positions / limits.TRAINING_POSITIONS}
    asked = {"bots": "judge", "games": options.judge_games, "seed": 2, "jobs": options.jobs, "quiet": True}
    return sim.run(change(config, {"bots.judge": judge}), out=str(folder), **asked).tables["games"]


def rows(study: str, figures: Iterator[tuple], options: argparse.Namespace) -> Iterator[dict]:
    judges = "sweep" if study == "mixes" else study  # the piles are the same
    for number, (name, club, config, found) in enumerate(figures):
        games = judged(config, options.out / f"judge-{judges}-{number}", options)
        theirs, yardstick = (estimates(each, METRICS) for each in (games, games.head(YARDSTICK_GAMES)))
        for metric, ours in found.items():
            judge = theirs[metric]
            is_apart = bool(abs(ours.value - judge.value) > math.hypot(ours.half_width, judge.half_width))
            width = ours.half_width / yardstick[metric].half_width
            both = "  ".join(f"{each.value:7.3f} ({each.low:7.3f} to {each.high:7.3f})" for each in (ours, judge))
            print(f"{name:42}{club:7}{metric:13}{both}  {width:4.1f}x{'  APART' * is_apart}", flush=True)
            yield {"study": study, "club": club, "metric": metric, "apart": is_apart, "width": width}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("reports/agreement"))
    parser.add_argument("--sweep", type=Path, help="a finished `lbf sweep retail --token-mixes 8`")
    parser.add_argument("--mixes", type=Path, help="a finished `lbf mixes retail`")
    parser.add_argument("--only", choices=("sweep", "compare", "mixes"))
    parser.add_argument("--games", type=int, help="for the studies, in place of their defaults")
    parser.add_argument("--judge-games", type=int, default=5_600)
    parser.add_argument("--judge-positions", type=int, default=JUDGE_POSITIONS)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    asked, found = {"games": options.games, "jobs": options.jobs, "quiet": True}, []
    print(f"{'variant':42}{'club':7}{'metric':13}{'the study':30}{'the judge':30}width")
    if options.only == "mixes" or options.mixes:
        folder = options.mixes or sim.mixes("retail", out=str(options.out / "mixes"), **asked).folder
        found += rows("mixes", mapped(folder), options)
    if options.only in (None, "sweep"):
        folder = options.sweep or sim.sweep("retail", token_mixes=8, out=str(options.out / "sweep"), **asked).folder
        names = [point_name(dict(zip(TOKENS, pile, strict=True))) for pile in PILES]
        found += rows("sweep", quoted(folder, names), options)
    if options.only in (None, "compare"):
        folder = sim.compare_configs("retail", *VARIANTS, out=str(options.out / "compare"), **asked).folder
        found += rows("compare", quoted(folder, list(VARIANTS)), options)
    table = pd.DataFrame(found)
    print(f"\nWidths are against the judge's on its first {YARDSTICK_GAMES:,} games.")
    print(
        table.groupby(["study", "club", "metric"]).agg({"apart": ["sum", "count"], "width": ["median", "max"]}).round(2)
    )
    print(
        f"\n{table['apart'].sum()} of {len(table)} figures lie apart: {table['apart'].mean():.1%}. The target is 12.5%."
    )


if __name__ == "__main__":
    main()
