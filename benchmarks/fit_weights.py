"""Fit a bot's weights by self-play, or check the built-in ones on variants that the fit never saw.

    python -m benchmarks.fit_weights fit
    python -m benchmarks.fit_weights check --games 250

The fit is SPSA: each round, two bots that differ by a random nudge to every weight play each other from both
seats, and the weights move towards the winner's. It is seeded, so the same command gives the same weights.
"""

import argparse
from dataclasses import asdict

import numpy as np

import sim
from sim.analysis.ratings import cross_table
from sim.config import BUILTIN_BOTS, change

FITTING = {
    "base": ("base", {}),
    "retail": ("retail", {}),
    "short race": ("retail", {"win.captures": 3}),
    "long race": ("base", {"win.captures": 7, "rules.empty_pile": "reshuffle"}),
    "few figures": ("retail", {"fish.supply.small": 4, "rules.wrecks": "straight"}),
}
HELD_OUT = {
    "more-fishermen": ("more-fishermen", {}),
    "shark": ("shark", {}),
    "big-board": ("big-board", {}),
    "handicap": ("retail", {"win.captures.second": 4, "rules.birth": "anywhere"}),
    "no backtracking": ("base", {"turn.backtrack": False, "rules.fisherman_scores": True}),
}

# A plausible guess, where the fit starts and which the check plays against. `small` fixes the scale.
GUESS = {"capture": 15, "closing": 0, "small": 10, "medium": 17, "big": 23, "survival": 0, "threat": 75, "exposure": 0}
NUDGES = {"capture": 4, "closing": 10, "medium": 3.5, "big": 5, "survival": 10, "threat": 20, "exposure": 15}
PERCENTAGES = ("threat", "exposure")
FITTING_NODES = 8_000
LEARNING_RATE = 1.5  # in nudges, for a clean sweep


def duel(variant: tuple[str, dict], bot: dict, ours: dict, theirs: dict, games: int, seed: int, jobs: int) -> dict:
    """The row of a ladder for our weights against theirs."""
    bots = {"ours": bot | {"weights": ours}, "theirs": bot | {"weights": theirs}}
    config = change(sim.load(*variant), {"bots": bots})
    seatings = ("ours", "theirs"), ("theirs", "ours")
    table = cross_table({seats: sim.simulate(config, games, seed, seats, jobs) for seats in seatings})
    return table.set_index("bot").loc["ours"].to_dict()


def fit(kind: str, start: dict, rounds: int, games: int, jobs: int) -> dict:
    rng = np.random.default_rng(1)
    variants = list(FITTING.values())
    nudges = np.array(list(NUDGES.values()))
    weights = np.array([start[name] for name in NUDGES], float)

    def named(values: np.ndarray) -> dict:
        return start | {
            name: max(round(value, 0 if name in PERCENTAGES else 1), 0)
            for name, value in zip(NUDGES, values.tolist(), strict=True)
        }

    bot, path = {"kind": kind, "nodes": FITTING_NODES}, []
    for number in range(rounds):
        nudge = nudges * rng.choice([-1, 1], len(nudges))
        variant = variants[number % len(variants)]
        result = duel(variant, bot, named(weights + nudge), named(weights - nudge), games, number, jobs)
        weights = np.maximum(weights + LEARNING_RATE * (result["score"] - 0.5) * nudge, 0)
        path.append(weights)
        if (number + 1) % 50 == 0:
            print(f"round {number + 1}: {named(weights)}", flush=True)
    return named(np.mean(path[rounds // 2 :], axis=0))  # the average of the walk is steadier than its end


def check(kind: str, games: int, jobs: int) -> None:
    fitted = asdict(BUILTIN_BOTS[kind].weights)
    for name, variant in HELD_OUT.items():
        result = duel(variant, {"kind": kind}, fitted, GUESS | {"surprise": 0}, games, 1_000_000, jobs)
        print(f"{name:16} {result['score']:.1%} ({result['low']:.1%} to {result['high']:.1%}), {result['n']} games")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=["fit", "check"])
    parser.add_argument("--bot", choices=["tactician", "expert"], default="expert")
    parser.add_argument("--rounds", type=int, default=1_000)
    parser.add_argument("--games", type=int, default=10, help="from each seat, a round or a variant")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    if args.job == "check":
        check(args.bot, args.games, args.jobs)
    else:
        print("fitted:", fit(args.bot, GUESS, args.rounds, args.games, args.jobs))


if __name__ == "__main__":
    main()
