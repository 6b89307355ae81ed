"""Bots written in Python, loaded from a file that the user names."""

import hashlib
import inspect
import sys
import traceback
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, Protocol

from sim.config import Config, ConfigError
from sim.config.bots import BUILTIN_BOTS
from sim.disk import typed_path

if TYPE_CHECKING:
    from sim.engine.game import Game

Files = str | PathLike[str] | Iterable[str | PathLike[str]]


class Chooser(Protocol):
    def choose(self, game: "Game") -> str: ...


class BotError(RuntimeError):
    """A Python bot raised an exception or chose an illegal action."""


@dataclass(frozen=True)
class Plugin:
    """A plugin file. Its bytes travel with the work, so that workers need no copy."""

    filename: str
    source: bytes
    folder: str = ""  # where it was read; it becomes part of `__file__`

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.source).hexdigest()

    def bots(self) -> Mapping[str, Any]:
        return _run(self)


def load_plugins(paths: Files, for_stored_games: bool = False) -> dict[str, Plugin]:
    """Each bot's name, with the plugin that defines it. `paths` is one path or several.

    Stored games may have been played before a built-in bot took the name, so for them any name will do.
    """
    found: dict[str, Plugin] = {}
    for path in map(typed_path, [paths] if isinstance(paths, str | PathLike) else paths):
        try:
            plugin = Plugin(path.name, path.read_bytes(), str(path.absolute().parent))
        except OSError as error:
            raise ConfigError(f"The plugin {path} cannot be read: {error.strerror}.") from None
        for name in plugin.bots():
            is_taken = name in BUILTIN_BOTS and not for_stored_games
            if is_taken or found.setdefault(name, plugin).digest != plugin.digest:
                raise ConfigError(f"{path}: there is already a bot called {name!r}. Give yours another name.")
    return found


def is_bot_object(template: Any) -> bool:
    """Otherwise it is a class or a function that makes one."""
    return hasattr(template, "choose") and not inspect.isclass(template)


def call_for_bot(template: Any, config: Config, seed: int) -> Chooser:
    wanted = inspect.signature(template).parameters
    return template(**{name: value for name, value in (("config", config), ("seed", seed)) if name in wanted})


def describe_failure(error: BaseException) -> str:
    """An exception, and the deepest line outside this package that led to it."""
    package, frames = Path(__file__).parents[1], traceback.extract_tb(error.__traceback__)
    outside = [frame for frame in frames if not Path(frame.filename).is_relative_to(package)]
    place = f" ({Path(outside[-1].filename).name}, line {outside[-1].lineno})" if outside else ""
    return f"{type(error).__name__}: {error}{place}"


@cache
def _run(plugin: Plugin) -> Mapping[str, Any]:
    module = ModuleType(f"lbf_plugin_{plugin.digest[:12]}")
    module.__file__ = str(Path(plugin.folder, plugin.filename))
    sys.modules[module.__name__] = module  # dataclasses look their module up
    try:
        exec(compile(plugin.source, module.__file__, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise ConfigError(f"The plugin {plugin.filename} failed to load: {describe_failure(error)}") from None
    bots = getattr(module, "BOTS", None)
    if not isinstance(bots, Mapping) or not bots:
        raise ConfigError(
            f'The plugin {plugin.filename} names no bots. End it with a line like BOTS = {{"mine": MyBot}}.'
        )
    for name, template in bots.items():
        if not isinstance(name, str) or not name.replace("-", "_").isidentifier():
            raise ConfigError(f"{plugin.filename}: the bot name {name!r} must be one word of letters, digits, - or _.")
        if not hasattr(template, "choose") and (inspect.isclass(template) or not callable(template)):
            raise ConfigError(f"{plugin.filename}: the bot {name!r} has no method choose(game).")
    return bots
