"""From a bot's name to its definition."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from sim.bots.plugins import Chooser, Plugin, fresh_bot
from sim.config import Config, ConfigError, normalise, suggest
from sim.config.bots import BUILTIN_BOTS, BotSpec


@dataclass(frozen=True)
class Player:
    """A named bot: a compiled one, one from a plugin file, or a Python object."""

    name: str
    source: BotSpec | Plugin | Chooser

    def definition(self) -> dict[str, Any]:
        """All that decides how it plays, as JSON."""
        if isinstance(self.source, BotSpec):
            weights = {name: float(weight) for name, weight in asdict(self.source.weights).items()}
            spec = self.source
            return {"kind": spec.kind, "weights": weights, "mistakes": float(spec.mistakes), "nodes": spec.nodes}
        return {"plugin": self.source.digest if isinstance(self.source, Plugin) else None, "bot": self.name}

    def for_one_game(self, config: Config, seed: int) -> Chooser:
        if isinstance(self.source, BotSpec):
            from sim.bots.builtin import Bot  # loads Numba

            return Bot(self.source, seed)
        return fresh_bot(
            self.source.bots()[self.name] if isinstance(self.source, Plugin) else self.source, config, seed
        )


def find_player(name: str, config: Config, plugins: Mapping[str, Plugin]) -> Player:
    if clash := sorted(config.bots.keys() & plugins.keys()):
        raise ConfigError(f"Both {config.name} and a plugin define the bot {clash[0]!r}. Rename one of them.")
    known: dict[str, BotSpec | Plugin] = {**BUILTIN_BOTS, **config.bots, **plugins}
    matches = [name] if name in known else [other for other in known if normalise(other) == normalise(name)]
    if len(matches) != 1:
        raise ConfigError(f"There is no bot called {name!r}. {suggest(name, list(known))}")
    return Player(matches[0], known[matches[0]])


def seat_names(bots: Any) -> tuple[Any, Any]:
    """The first and the second seat's bot, from `a,b` or a list. A single bot takes both seats."""
    if isinstance(bots, str):
        bots = [name.strip() for name in bots.split(",")]
    seats = list(bots) if isinstance(bots, list | tuple) else [bots]
    if len(seats) not in (1, 2):
        raise ConfigError(f"There are two seats, but {len(seats)} bots were named. Name one, or two as FIRST,SECOND.")
    return seats[0], seats[-1]
