"""A game, finished or not, as plain JSON values."""

from collections.abc import Mapping
from typing import Any

from sim.bots.players import find_player
from sim.bots.plugins import Plugin
from sim.config import ConfigError, from_dict, to_dict
from sim.engine.game import IllegalAction
from sim.play.seating import PERSON, seated
from sim.play.session import Session

_FORMAT = 1
_FIELDS = {"format": int, "config": dict, "players": list, "adviser": str, "seed": int, "layout": str, "actions": list}


def saved(session: Session) -> dict[str, Any]:
    """It holds the whole config, so it outlives the config's file. Bots are held by name."""
    return {
        "format": _FORMAT,
        "config": to_dict(session.config),
        "players": [player.name if player else PERSON for player in session.players.values()],
        "adviser": session.adviser.name,
        "seed": session.seed,
        "layout": session.game.layout,
        "actions": [told.action for told in session.log],
    }


def resumed(data: Any, plugins: Mapping[str, Plugin] | None = None) -> Session:
    """The inverse of `saved`, with the same log, undo and tokens to come. Raises ConfigError."""
    _check_shape(data)
    config, plugins = from_dict(data["config"]), plugins or {}
    players, adviser = seated(tuple(data["players"]), config, plugins), find_player(data["adviser"], config, plugins)
    try:
        return Session(config, players, data["seed"], data["layout"], data["actions"], adviser)
    except IllegalAction as error:
        raise ConfigError(f"The saved game does not follow its own rules: {error}") from None


def _check_shape(data: Any) -> None:
    if not isinstance(data, dict) or type(data.get("format")) is not int:
        raise ConfigError("This is not a saved game.")
    if data["format"] != _FORMAT:
        raise ConfigError(f"The saved game has format {data['format']}, and this version reads only {_FORMAT}.")
    for field, kind in _FIELDS.items():
        if type(data.get(field)) is not kind:
            raise ConfigError(f"The saved game is damaged: `{field}` is missing or of the wrong kind.")
    if [type(name) for name in data["players"]] != [str, str]:
        raise ConfigError("The saved game is damaged: `players` must be two names.")
