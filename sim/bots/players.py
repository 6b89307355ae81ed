"""From a bot's name to its definition."""

import copy
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from sim.bots.plugins import Chooser, Plugin, call_for_bot, is_bot_object
from sim.bots.reseeding import has_generators, reseeded_copy
from sim.config import Config, ConfigError, normalise, suggest
from sim.config.bots import BUILTIN_BOTS, BotSpec, Weights, later_fields

if TYPE_CHECKING:
    from sim.bots.network.weights import Ensemble

_RESEEDED = "new_dice"


@dataclass(frozen=True)
class Player:
    """A named bot: a compiled one, one from a plugin file, or a Python object."""

    name: str
    source: BotSpec | Plugin | Chooser
    keeps_seeds: bool = False  # to replay a run of release 1.0, where an object rolled the same numbers in every game
    ensemble: "Ensemble | None" = None  # a learned bot's, once it is trained
    schedule: str = ""  # the id of that training

    @property
    def is_learned(self) -> bool:
        """Whether it estimates who will win, so that its games have the metrics that need this."""
        return isinstance(self.source, BotSpec) and self.source.is_learned

    def definition(self) -> dict[str, Any]:
        """All that decides how it plays, as JSON, but for what a learned bot has learned."""
        if isinstance(self.source, BotSpec):
            spec = self.source
            weights = {} if spec.is_learned else {name: float(each) for name, each in asdict(spec.weights).items()}
            usual = {"kind": spec.kind, "weights": weights, "mistakes": float(spec.mistakes), "nodes": spec.nodes}
            return usual | later_fields(spec)
        if not isinstance(self.source, Plugin):
            return {"plugin": None, "bot": self.name}
        template = self.source.bots()[self.name]
        is_reseeded = not self.keeps_seeds and is_bot_object(template) and has_generators(template)
        return {"plugin": self.source.digest, "bot": self.name} | ({_RESEEDED: True} if is_reseeded else {})

    def for_one_game(self, config: Config, seed: int) -> Chooser:
        """A new bot, so that none remembers another game: a class or a function is called, and an object copied."""
        if isinstance(self.source, BotSpec):
            from sim.bots.builtin import Bot  # loads Numba

            return Bot(self.source, seed, self.name, self.ensemble)
        template = self.source.bots()[self.name] if isinstance(self.source, Plugin) else self.source
        if not is_bot_object(template):
            return call_for_bot(template, config, seed)
        return copy.deepcopy(template) if self.keeps_seeds else reseeded_copy(template, seed)


def defined_player(name: str, definition: Mapping[str, Any], plugins: Mapping[str, Plugin]) -> Player | None:
    """The inverse of `Player.definition`. None if its plugin is not among these, or has changed."""
    if "plugin" not in definition:
        read = {"weights": Weights(**definition["weights"]), "avoids": tuple(definition.get("avoids", ()))}
        return Player(name, BotSpec(**{**definition, **read}))
    if name not in plugins or plugins[name].digest != definition["plugin"]:
        return None
    return Player(name, plugins[name], keeps_seeds=_RESEEDED not in definition)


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
