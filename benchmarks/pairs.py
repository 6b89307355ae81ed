"""Does `lbf compare --pairs` name a planted pair, and leave alone those that only add up?

python -m benchmarks.pairs [BOT] [GAMES] [SEEDS]
"""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import sim

MODULES = {
    # The box has no blank token, and blanks do nothing, so only the two together let a token score.
    "blanks": "tokens.blank: 4",
    "prizes": "token_effects.blank: [score]",
    # It changes the first turn, which has no bearing on what tokens do.
    "short-start": "turn.opening_steps: 1",
}
PLANTED = "blanks+prizes"


def main(bot: str = "club", games: str = "4000", seeds: str = "1") -> int:
    named: Counter[str] = Counter()
    with TemporaryDirectory() as folder:
        files = [Path(folder, f"{name}.yaml") for name in MODULES]
        for file, text in zip(files, MODULES.values(), strict=True):
            file.write_text(f"extends: retail\n{text}\n", "utf-8")
        for seed in range(1, int(seeds) + 1):
            options = {"bots": bot, "games": games, "seed": seed, "out": Path(folder, str(seed)), "quiet": True}
            table = sim.compare_configs("retail", *files, pairs=True, **options).tables["interactions"]
            named.update(set(table["variant"][table["together"].isin(["more", "less"])]))
    print(table[["variant", "metric", "interaction", "low", "high", "together"]].round(3).to_string(index=False))
    for pair in table["variant"].unique():
        print(f"{pair}: named in {named[pair]} of {seeds}")
    return int(named != {PLANTED: int(seeds)})


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
