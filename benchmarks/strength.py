"""How strong are the bots? Each pair plays the same deals from both seats.

python -m benchmarks.strength --games 1000
"""

import argparse

import sim
from benchmarks.exhaustive import Exhaustive
from sim.analysis.ratings import cross_table

PAIRS = (("greedy", "random"), ("tactician", "greedy"), ("expert", "tactician"), ("tactician", Exhaustive))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=1_000, help="from each seat")
    games = parser.parse_args().games
    for config in ("base", "retail"):
        for bot, opponent in PAIRS:
            played = [sim.simulate(config, games, bots=seats) for seats in ((bot, opponent), (opponent, bot))]
            table = cross_table({(each["first_bot"][0], each["second_bot"][0]): each for each in played})
            (row,) = table[table["bot"] == bot].to_records()
            print(
                f"{config:7} {bot:10} against {row.opponent:11} {row.score:.1%} ({row.low:.1%} to {row.high:.1%})",
                flush=True,
            )


if __name__ == "__main__":
    main()
