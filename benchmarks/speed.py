"""Games a second through sim.simulate, statistics included, and the ratios that the project watches.

    python -m benchmarks.speed

Every case runs once in each round, so that a ratio compares measurements made seconds apart. Medians are shown.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import NamedTuple

import sim

LARGEST = {
    "board.tiles": {"a": ".W/P.", "b": ".?/B.", "c": "../W."},
    "board.layout": "/".join(" ".join("abc"[(row + column) % 3] for column in range(13)) for row in range(13)),
    "fish.start": 6,
    "fish.supply.small": 12,
}


class Rate(NamedTuple):
    games: float
    actions: float


def measure(config: sim.Config, bot: str, games: int, jobs: int = 1) -> Rate:
    started = time.perf_counter()
    played = sim.simulate(config, games, bots=bot, jobs=jobs)
    seconds = time.perf_counter() - started
    return Rate(games / seconds, played["actions"].sum() / seconds)


def cases() -> dict[str, Callable[[], Rate]]:
    base = sim.load("base")
    nine = sim.load("base", {"board.layout": "blue red yellow/green blue red/yellow green blue"})
    found = {
        "random": partial(measure, base, "random", 150_000),
        "greedy": partial(measure, base, "greedy", 20_000),
        "tactician": partial(measure, base, "tactician", 5_000),
        "tactician, two cores": partial(measure, base, "tactician", 10_000, jobs=2),
        "expert": partial(measure, base, "expert", 100),
        "tactician, 9 x 9": partial(measure, nine, "tactician", 500),
        "tactician, 26 x 26": partial(measure, sim.load("base", LARGEST), "tactician", 10),
    }
    if find_spec("pyspiel"):
        from benchmarks.breakthrough import actions_per_second

        found["OpenSpiel breakthrough"] = lambda: Rate(float("nan"), actions_per_second(2))
    return found


RATIOS = (
    ("tactician, two cores", "tactician"),
    ("tactician, 9 x 9", "tactician"),
    ("random", "OpenSpiel breakthrough"),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=5)
    todo = cases()
    sim.simulate("base", 4_000, bots="tactician", jobs=2)  # compile, and start the workers
    rounds = [{name: case() for name, case in todo.items()} for _ in range(parser.parse_args().rounds)]
    for name in todo:
        games, actions = (statistics.median(rates) for rates in zip(*(each[name] for each in rounds), strict=True))
        print(f"{name:24} {games:10,.1f} games/s {actions:12,.0f} actions/s")
    for name, other in RATIOS:
        if other in todo:
            ratio = statistics.median(each[name].actions / each[other].actions for each in rounds)
            print(f"{name} / {other}: {ratio:.2f} x, in actions a second")


if __name__ == "__main__":
    main()
