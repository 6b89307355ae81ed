"""Who sits where, by name."""

from collections.abc import Mapping

from sim.bots.players import Player, find_player
from sim.bots.plugins import Plugin
from sim.config import Config, normalise
from sim.playtest_sheets.columns import PERSON as PERSON

Players = tuple[Player | None, Player | None]  # a seat without a player is a person's


def seated(names: tuple[str, str], config: Config, plugins: Mapping[str, Plugin]) -> Players:
    first, second = (None if normalise(name) == PERSON else find_player(name, config, plugins) for name in names)
    return first, second
