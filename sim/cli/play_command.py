"""The command that lets people play."""

import random
from typing import Annotated

from typer import Option

from sim.bots.players import find_player, seat_names
from sim.bots.plugins import load_plugins
from sim.cli.flags import ConfigName, Plugins, Sets, optional_whole
from sim.cli.screen import console, tell
from sim.config import load, normalise
from sim.config.limits import MAX_SEED

_PERSON = "human"


def play(
    config: ConfigName = "base",
    bots: Annotated[
        str, Option(metavar="FIRST,SECOND", help="Who plays; `human` is a person. One bot's name: you against it.")
    ] = "human,tactician",
    seed: Annotated[str | None, Option(metavar="N", help="Fixes the deal and the draws. Default: a new one.")] = None,
    layout: Annotated[str | None, Option(metavar="DEAL", help="Play this deal, written as in games.csv.")] = None,
    sets: Sets = None,
    plugins: Plugins = None,
) -> None:
    """What does the variant feel like?

    Play it against a bot or a friend.

    \b
    Example: lbf play retail --bots human,expert
    """
    found = load_plugins(plugins or [])
    game = load(config, sets=sets or [], plugin_bots=found)
    names = seat_names(bots if "," in bots else f"{_PERSON},{bots}")
    first, second = (None if normalise(name) == _PERSON else find_player(name, game, found) for name in names)
    chosen_seed = optional_whole(seed, "--seed", 0, MAX_SEED)
    from sim.cli.play_session import play_session
    from sim.report.words import introduction
    from sim.runner.warmup import warm_up

    tell(introduction(game))
    warm_up(tell)
    play_session(
        game, (first, second), random.randrange(1_000_000) if chosen_seed is None else chosen_seed, console(), layout
    )
