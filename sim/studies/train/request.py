"""lbf train"""

from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Annotated

from sim.bots.players import Player
from sim.config import BUILTIN_BOTS, BotSpec, ConfigError
from sim.config.bots import CLUB, LEARNED_KINDS, USUAL_BOT
from sim.config.limits import DEFAULT_GAME
from sim.studies.request.base import GivenConfig, Pair, Request, Texts, games_flag
from sim.studies.request.form import Flag

DEFAULT_TRIAL_GAMES = 1_000


@dataclass(frozen=True)
class TrainRequest(Request):
    """Trains the club now, so that later commands need not, and tries it against tactician from both seats."""

    command = "train"
    question = "Has the club learned this game?"
    examples = ("pearl",)

    config: GivenConfig = DEFAULT_GAME
    _: KW_ONLY
    games: Annotated[
        int | None, games_flag(f"Games against tactician from each seat. Default: {DEFAULT_TRIAL_GAMES}.")
    ] = None
    bots: Annotated[
        Texts | None,
        Flag("--bots", "names", "The learned bot to train. Default: the one that the config seats, or club.", "BOT"),
    ] = None

    def check(self) -> list[str]:
        if self.require:
            raise ConfigError("--require is about a game's figures, and training gives none. Use it with `lbf run`.")
        return super().check()

    @property
    def implied_bots(self) -> Texts:
        return self.chosen_bots(LEARNED_KINDS)

    @cached_property
    def pair(self) -> Pair:
        return self._learner(), self.player(USUAL_BOT)

    def _learner(self) -> Player:
        """What it has learned is tried by a plain club of its name, without its mistakes or its deeper search."""
        names = list(dict.fromkeys(self.chosen_bots(LEARNED_KINDS) or [CLUB]))
        if len(names) > 1:
            raise ConfigError(f"Name one bot to train, not {len(names)}. Its opponent is always {USUAL_BOT}.")
        player = self.player(names[0])
        if not (isinstance(spec := player.source, BotSpec) and spec.is_learned):
            raise ConfigError(f"{player.name} does not learn. Name club, master, or a bot of one of those kinds.")
        plain = replace(BUILTIN_BOTS[CLUB], training_seed=spec.training_seed, training=spec.training)
        return Player(CLUB if plain == BUILTIN_BOTS[CLUB] else player.name, plain)
