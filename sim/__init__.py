"""A balance lab for the board game Little Big Fish.

The names in __all__ are the public interface; the modules behind them may change. They load on first use, so that
commands which play nothing do not wait for Numba.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sim.studies.registry import STUDIES

if TYPE_CHECKING:
    from sim.analysis.comparison import compare
    from sim.analysis.summary import summarize
    from sim.api import bot, simulate
    from sim.bots.plugins import BotError
    from sim.config import Config, ConfigError, load
    from sim.engine.game import Game, IllegalAction
    from sim.studies.session.observer import Cancelled

__all__ = [
    "BotError",
    "Cancelled",
    "Config",
    "ConfigError",
    "Game",
    "IllegalAction",
    "bot",
    "compare",
    "load",
    "simulate",
    "summarize",
]

_HOMES = {
    "BotError": "sim.bots.plugins",
    "Cancelled": "sim.studies.session.observer",
    "Config": "sim.config",
    "ConfigError": "sim.config",
    "Game": "sim.engine.game",
    "IllegalAction": "sim.engine.game",
    "bot": "sim.api",
    "compare": "sim.analysis.comparison",
    "load": "sim.config",
    "simulate": "sim.api",
    "summarize": "sim.analysis.summary",
}

# Each study is a function too: sim.run, sim.sweep and so on.
_STUDIES = {study.python_name(): study for study in STUDIES.values()}
__all__ += list(_STUDIES)


def __getattr__(name: str) -> Any:
    if name in _STUDIES:
        return import_module("sim.api").study_function(_STUDIES[name])
    if name not in _HOMES:
        raise AttributeError(f"module 'sim' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
