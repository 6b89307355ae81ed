"""lbf ladder"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from sim.bots.players import Player
from sim.config import ConfigError
from sim.config.bots import LEARNED_KINDS
from sim.config.limits import DEFAULT_GAME
from sim.studies.request.base import GivenConfig, Pair, Request, Texts, games_flag
from sim.studies.request.form import Flag

DEFAULT_LADDER = ("random", "greedy", "tactician", "expert", *LEARNED_KINDS)
DEFAULT_LADDER_GAMES = 1_000


@dataclass(frozen=True)
class LadderRequest(Request):
    """Each bot plays each other and itself from both seats."""

    command = "ladder"
    question = "How much does skill matter?"
    examples = ("retail --bots greedy,child,tactician",)

    config: GivenConfig = DEFAULT_GAME
    _: KW_ONLY
    games: Annotated[
        int | None, games_flag(f"Games for each pairing and seat. Default: the config's, or {DEFAULT_LADDER_GAMES}.")
    ] = None
    bots: Annotated[
        Texts | None,
        Flag(
            "--bots",
            "names",
            f"The bots of the ladder. Default: {','.join(DEFAULT_LADDER)}.",
            "A,B,...",
        ),
    ] = None

    def check(self) -> list[str]:
        notes = super().check()
        if len({player.name for player in self.players}) < max(len(self.players), 2):
            raise ConfigError("A ladder needs two or more bots, each named once, as in --bots greedy,tactician.")
        return notes

    @property
    def implied_bots(self) -> Texts:
        return DEFAULT_LADDER

    @property
    def players(self) -> Sequence[Player]:
        return [self.player(name) for name in (DEFAULT_LADDER if self.bots is None else self.bots)]

    @property
    def bot_pairs(self) -> list[Pair]:
        return [(player, player) for player in self.players]
