"""The command that lets people play."""

import random
import sys
import time
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sim.bots.players import seat_names
from sim.bots.plugins import load_plugins
from sim.cli.flags import Plugins, Sets, optional_whole
from sim.cli.screen import TerminalProgress, console, tell
from sim.config import ConfigError, from_dict, load
from sim.config.limits import DEFAULT_GAME, MAX_SEED
from sim.disk import typed_path


def play(
    config: Annotated[
        str | None,
        Argument(metavar="CONFIG", help=f"A YAML file, a built-in config or a run folder. Default: {DEFAULT_GAME}."),
    ] = None,
    bots: Annotated[
        str | None,
        Option(
            metavar="FIRST,SECOND",
            help="Who plays; `human` is a person. One bot's name: you against it. "
            "Default: the config's second bot, or club.",
        ),
    ] = None,
    seed: Annotated[str | None, Option(metavar="N", help="Fixes the deal and the draws. Default: a new one.")] = None,
    layout: Annotated[str | None, Option(metavar="DEAL", help="Play this deal, written as in games.csv.")] = None,
    sets: Sets = None,
    plugins: Plugins = None,
    resume: Annotated[Path | None, Option(metavar="FILE", help="Go on with a game that you saved.")] = None,
    record: Annotated[
        Path | None, Option(metavar="FILE", help="Add the finished game to this sheet. Default: played-games.csv.")
    ] = None,
    no_record: Annotated[bool, Option("--no-record", help="Do not record the game.")] = False,
    no_review: Annotated[bool, Option("--no-review", help="Do not ask master for your costliest moves.")] = False,
) -> None:
    """What does the variant feel like?

    Play it against a bot or a friend. A finished game is recorded, and master names your costliest moves.

    \b
    Example: lbf play retail --bots human,expert
    """
    from sim.play.seats import PERSON, seated

    found = load_plugins(plugins or [], for_stored_games=bool(resume))
    if resume and (config or bots or seed or layout or sets):
        raise ConfigError("A saved game has its own rules, players and deal. Give --resume without them.")
    game = load(DEFAULT_GAME if config is None else config, sets=sets or [], plugin_bots=found)
    bots = game.run.bots[1] if bots is None else bots
    players = seated(seat_names(bots if "," in bots else f"{PERSON},{bots}"), game, found)
    chosen_seed = optional_whole(seed, "--seed", 0, MAX_SEED)
    from sim.cli.play.ending import keep_record, prepare_record, show_costliest_moves, warn_of_repeat
    from sim.cli.play.screen import PlayScreen
    from sim.play.record import RECORD_FILE
    from sim.play.saving import SaveFiles, resumed
    from sim.play.session import Session
    from sim.report.formatting import introduction
    from sim.runner.training.trainer import Trainer
    from sim.runner.warmup import warm_up_single_moves

    record_in, saves = typed_path(record or RECORD_FILE), SaveFiles()
    data = resume and saves.read(typed_path(resume))
    if not no_record:
        prepare_record(from_dict(data["config"]) if data else game, record_in, is_chosen=bool(record))
    if not data:
        tell(introduction(game))
    warm_up_single_moves(tell)
    trainer = Trainer(tell, TerminalProgress(quiet=False).train)
    if data:
        session = resumed(data, found, trainer)
        tell(introduction(session.config))
    else:
        chosen_seed = random.randrange(1_000_000) if chosen_seed is None else chosen_seed
        session = Session(game, players, chosen_seed, layout, trainer=trainer)
    repeat = warn_of_repeat(session, record_in) if data and not no_record else ""
    started = time.monotonic()
    PlayScreen(session, console(), saves).run()
    if session.game.outcome and not no_record:
        is_timed = sys.stdin.isatty() and not resume
        keep_record(session, record_in, (time.monotonic() - started) / 60 if is_timed else None)
        if repeat:
            tell(repeat)
    if session.game.outcome and None in session.players.values() and not no_review:
        show_costliest_moves(session)
