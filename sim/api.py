"""Playing games from Python."""

import sys
from collections.abc import Mapping, Sequence
from os import PathLike

import pandas as pd

from sim.bots.builtin import Bot
from sim.bots.players import Player, find_player, seat_names
from sim.bots.plugins import Chooser, Files, Plugin, load_plugins
from sim.config import Config, as_config, whole_number
from sim.config.limits import DEFAULT_GAME, DEFAULT_GAMES, MAX_GAMES, MAX_JOBS, MAX_SEED
from sim.runner.frames import games_frame, plain_frame
from sim.runner.match import Chunk, Match
from sim.runner.training.coach import Coach
from sim.runner.warmup import warm_up_lone_bots
from sim.runner.workers.pool import Pool

File = str | PathLike[str]


def simulate(
    config: Config | File = DEFAULT_GAME,
    games: int | None = None,
    seed: int | None = None,
    bots: str | Chooser | Sequence[str | Chooser] | None = None,
    jobs: int | None = None,
    *,
    plugins: Files = (),
) -> pd.DataFrame:
    """Play games, and return the table of games.csv. What is not given comes from the config's `run` section.

    A bot is a name, or an object with `choose(game)`, which is copied afresh for each game, with new seeds for the
    random generators in it. `jobs` defaults to all cores. Nothing is written to disk but a learned bot's training,
    which is cached.
    """
    found = load_plugins(plugins)
    config = as_config(config, found)
    count = whole_number((config.run.games or DEFAULT_GAMES) if games is None else games, "games", 1, MAX_GAMES)
    seed = whole_number(config.run.seed if seed is None else seed, "seed", 0, MAX_SEED)
    players = [_player(each, config, found) for each in seat_names(config.run.bots if bots is None else bots)]
    pool = Pool(None if jobs in (None, -1) else whole_number(str(jobs), "jobs", 1, MAX_JOBS), _note)
    coach = Coach(_note, pool=pool)
    first, second = (coach.ready(player, [config]) for player in players)
    played = pool.play([Chunk(Match(config, (first, second), seed), range(count))])
    chunks = sorted(played, key=lambda chunk: chunk.start)
    return plain_frame(games_frame(config.name, config, (first.name, second.name), chunks))


def bot(name: str, config: Config | File = DEFAULT_GAME, seed: int = 1, *, plugins: Files = ()) -> Chooser:
    """A built-in bot, one of the config's or one of a plugin's. Its `choose(game)` gives one legal action."""
    found = load_plugins(plugins)
    config = as_config(config, found)
    player = find_player(name, config, found)
    warm_up_lone_bots(_note)
    player = Coach(_note).ready(player, [config])
    return player.for_one_game(config, whole_number(seed, "seed", 0, MAX_SEED))


def _player(given: str | Chooser, config: Config, plugins: Mapping[str, Plugin]) -> Player:
    if isinstance(given, str):
        return find_player(given, config, plugins)
    if not hasattr(given, "choose"):
        raise TypeError(f"A bot is a name or an object with choose(game), not {given!r}.")
    return Player(given.name if isinstance(given, Bot) else getattr(given, "__name__", type(given).__name__), given)


def _note(text: str) -> None:
    print(text, file=sys.stderr)
