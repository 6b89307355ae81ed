"""What was recorded with each release: run folders of every command, and with 1.0 the moves of every bot."""

from pathlib import Path
from typing import NamedTuple

DATA = {release: Path(__file__).parents[1] / f"data/release-{release}" for release in ("1.0", "1.1")}


class Case(NamedTuple):
    command: str
    size: str  # the flags of the stored run
    larger: str  # those that extend it


# The commands name their game and bots, as the upgrade steps say to.
RUNS = {
    "1.0": {
        "run": Case("run retail --bots tactician", "--games 20", "--games 30"),
        "own-config": Case("run mine.yaml --set win.turn_limit=60 --xlsx", "--games 12", "--games 20"),
        "plugin": Case("run base --plugin plugin.py --bots dice,greedy", "--games 4", "--games 6"),
        "panel": Case("run shark --bots tactician --panel-bots random,greedy", "--games 10", "--games 14"),
        "compare": Case(
            "compare retail short-race mine.yaml --bots tactician --decimal-comma", "--games 12", "--games 20"
        ),
        "sweep": Case(
            "sweep retail --bots greedy --vary win.captures=3,4 --vary turn.opening_steps=null,1",
            "--games 10",
            "--games 16",
        ),
        "mixes": Case("sweep base --bots random --token-mixes 1", "--games 8", "--games 12"),
        "tune": Case(
            "tune retail --bots greedy --vary win.captures=2..5 --goal turns=..25", "--budget 500", "--budget 800"
        ),
        "layouts": Case("layouts retail --bots greedy", "--budget 600", "--budget 900"),
        "ladder": Case("ladder retail --bots random,greedy,tactician", "--games 6", "--games 10"),
    },
    "1.1": {
        "club": Case("run retail --bots club", "--games 28", "--games 56"),
        "master": Case("run base --bots master,club", "--games 2", "--games 4"),
        "invented": Case("run reef.yaml --bots club --spread", "--games 8", "--games 16"),
        "compare": Case("compare currents pocket-tokens --bots club", "--games 8", "--games 16"),
        "no-extends": Case("run plain.yaml --bots tactician --precision 0.01", "--games 10", "--games 14"),
        "sweep": Case("sweep retail --bots club --token-mixes 1", "--games 6", "--games 10"),
        "tune": Case(
            "tune retail --bots club --vary win.captures=2..5 --goal turns=..16", "--budget 400", "--budget 600"
        ),
        "layouts": Case("layouts retail --bots club", "--budget 300", "--budget 400"),
        "ladder": Case("ladder retail --bots greedy,club", "--games 6", "--games 10"),
        "train": Case("train retail", "--games 6", "--games 10"),
        "review": Case("review retail --tolerance 0.05", "--games 4", "--games 6"),
        "design": Case("design retail --bots greedy --edits 2", "--budget 10000", "--budget 11000"),
        "playtests": Case("playtests sheet.csv retail --bots greedy", "--games 20", "--games 30"),
    },
}

BOTS = ("random", "greedy", "tactician", "expert", "aggressive", "cautious", "grower", "gambler", "child")
_UNUSUAL = ("turn.steps=3", "turn.backtrack=false", "rules.wrecks=straight", "rules.fisherman_takes=choice")
_RARE = (
    *("rules.birth=anywhere", "rules.empty_pile=reshuffle", "rules.fisherman_scores=true", "rules.spin=own_tile"),
    *("token_effects.gift=[score,birth,extra_step]", "tokens.gift=2", "win.turn_limit=24", "fish.placing=alternate"),
    *("token_effects.trap=[shrink,spin,end_turn]", "tokens.trap=1", "win.at_limit=most_captures"),
)
# A built-in config, and what is set in it.
GAMES = {
    "base": ("base", ()),
    "shark": ("shark", ()),
    "big-board": ("big-board", ()),
    "unusual": ("retail", _UNUSUAL),
    "rare": ("retail", _RARE),
}


def games_of(bot):
    return 2 if bot == "expert" else 10
