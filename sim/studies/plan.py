"""What a study is asked, and what it means to play."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from sim.analysis.metrics import DEFAULT_TOLERANCE
from sim.bots.players import Player, find_player, seat_names
from sim.bots.plugins import Plugin
from sim.config import Config
from sim.config.limits import DEFAULT_GAMES

if TYPE_CHECKING:
    from sim.studies.session import Session


@dataclass(frozen=True)
class Options:
    """The flags that bear on which games are played. None leaves a choice to the config."""

    games: int | None = None
    seed: int | None = None
    bots: str | None = None
    plugins: Mapping[str, Plugin] = field(default_factory=dict)
    tolerance: float = DEFAULT_TOLERANCE
    precision: float | None = None
    panel: Sequence[str] = ()
    sets: Sequence[str] = ()  # as typed; the configs have them already

    def games_for(self, config: Config, default: int = DEFAULT_GAMES) -> int:
        return self.games or config.run.games or default

    def seed_for(self, config: Config) -> int:
        return config.run.seed if self.seed is None else self.seed

    def player(self, name: str, config: Config) -> Player:
        return find_player(name, config, self.plugins)

    def players_for(self, config: Config) -> tuple[Player, Player]:
        first, second = seat_names(config.run.bots if self.bots is None else self.bots)
        return self.player(first, config), self.player(second, config)


@dataclass(frozen=True)
class Plan:
    command: str
    name: str
    configs: Sequence[Config]  # those that the user gave, the baseline first
    players: Sequence[Player]
    play: Callable[["Session"], None]
    identity: Any = None  # whatever else sets this run apart from another, as JSON
    files: Sequence[str] = ()  # the reports that it may write besides the usual ones
    notes: Sequence[str] = ()
