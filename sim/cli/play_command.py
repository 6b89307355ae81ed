"""The command that lets people play."""

import random
from typing import Annotated

from typer import Option

from sim.bots.players import seat_names
from sim.bots.plugins import load_plugins
from sim.cli.flags import ConfigName, Plugins, Sets, optional_whole
from sim.cli.screen import Commentary, console, tell
from sim.config import load
from sim.config.limits import MAX_SEED
from sim.play.seating import PERSON, seated, usual_opponent


def play(
    config: ConfigName = "base",
    bots: Annotated[
        str | None,
        Option(
            metavar="FIRST,SECOND",
            help="Who plays; `human` is a person. One bot's name: you against it. "
            "Default: tactician, or in an invented game club.",
        ),
    ] = None,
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
    bots = usual_opponent(game) if bots is None else bots
    players = seated(seat_names(bots if "," in bots else f"{PERSON},{bots}"), game, found)
    chosen_seed = optional_whole(seed, "--seed", 0, MAX_SEED)
    from sim.cli.play_screen import PlayScreen
    from sim.play.session import Session
    from sim.report.words import introduction
    from sim.runner.training.coach import Coach
    from sim.runner.warmup import warm_up_lone_bots

    tell(introduction(game))
    warm_up_lone_bots(tell)
    coach = Coach(tell, Commentary(quiet=False).train)
    session = Session(
        game, players, random.randrange(1_000_000) if chosen_seed is None else chosen_seed, layout, coach=coach
    )
    PlayScreen(session, console()).run()
