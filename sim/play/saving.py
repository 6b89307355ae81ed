"""A game, finished or not, as plain JSON values."""

import json
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from sim.bots.players import find_player
from sim.bots.plugins import Plugin
from sim.config import ConfigError, builtin_names, from_dict, to_dict
from sim.disk import holds, write_beside, write_bytes
from sim.engine.game import IllegalAction
from sim.play.seats import PERSON, seated
from sim.play.session import Session
from sim.runner.store.claim import file_stem
from sim.runner.training.trainer import Trainer

_FORMAT = 1
_MOST_BYTES = 5_000_000
_FIELDS = {"format": int, "config": dict, "players": list, "adviser": str, "seed": int, "layout": str, "actions": list}


def saved(session: Session) -> dict[str, Any]:
    """It holds the whole config, so it outlives the config's file. Bots are held by name."""
    return {
        "format": _FORMAT,
        "config": to_dict(session.config),
        "builtin": session.config.builtin,
        "players": [player.name if player else PERSON for player in session.players.values()],
        "adviser": session.adviser.name,
        "seed": session.seed,
        "layout": session.game.layout,
        "actions": [told.action for told in session.log],
    }


def resumed(data: Any, plugins: Mapping[str, Plugin] | None = None, trainer: Trainer | None = None) -> Session:
    """The inverse of `saved`, with the same log, undo and tokens to come. Raises ConfigError."""
    _check_shape(data)
    config, plugins = from_dict(data["config"]), plugins or {}
    if data.get("builtin") in builtin_names():
        config = replace(config, builtin=data["builtin"])
    players, adviser = seated(tuple(data["players"]), config, plugins), find_player(data["adviser"], config, plugins)
    try:
        return Session(config, players, data["seed"], data["layout"], data["actions"], adviser, trainer)
    except IllegalAction as error:
        raise ConfigError(f"The saved game does not follow its own rules: {error}") from None


class SaveFiles:
    """The files of one game. It replaces only what it read or wrote itself, and only if that is unchanged."""

    def __init__(self) -> None:
        self._own: dict[str, bytes] = {}
        self.latest: Path | None = None

    def read(self, path: Path) -> Any:
        """What `resumed` takes."""
        data = read_saved(path)
        self._own[os.path.realpath(path)], self.latest = path.read_bytes(), path
        return data

    def write(self, session: Session, path: Path | None = None) -> tuple[Path, Path]:
        """The name that was meant, and the one that it got: another if that was taken. Raises RunError."""
        path = path or self.latest or Path(f"saved-{file_stem(session.config.name)}-{session.seed}.json")
        data, own = f"{json.dumps(saved(session), indent=1)}\n".encode(), self._own.get(os.path.realpath(path))
        if own and holds(path, own):
            write_bytes(written := path, data)
        else:
            written = write_beside(path, data)
        self._own[os.path.realpath(written)], self.latest = data, written
        return path, written


def read_saved(path: Path) -> Any:
    """What `resumed` takes."""
    try:
        with path.open("rb") as file:
            data = json.loads(file.read(_MOST_BYTES))
    except OSError as error:
        raise ConfigError(f"{path} cannot be read: {error.strerror}.") from None
    except (ValueError, RecursionError):
        raise ConfigError(f"{path} is not a saved game.") from None
    _check_shape(data)
    return data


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
