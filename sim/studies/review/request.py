"""lbf review"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Annotated

from sim.bots.players import Player, find_player
from sim.config import BotSpec, Config, ConfigError, suggest
from sim.config.bots import CLUB
from sim.config.limits import DEFAULT_GAME, MAX_GAMES
from sim.studies.request.base import Pair, Request, Texts, games_flag
from sim.studies.request.form import Flag
from sim.studies.review.players import players_by_role
from sim.studies.review.thresholds import QUESTIONS

REVIEW_BUDGET = 120_000
_LEAST_BUDGET = 1_000
_MOST_SIDE_BY_SIDE = 4


@dataclass(frozen=True)
class ReviewRequest(Request):
    """Asks what a publisher would, and tells first what needs attention. Several configs are shown side by side."""

    command = "review"
    question = "What is wrong with this game?"
    examples = ("retail", "retail pearl --ask worth,luck")

    variants: Annotated[
        tuple[str | Config, ...], Flag("CONFIG", "config", "YAML files, built-in configs or run folders.", many=True)
    ] = ()
    _: KW_ONLY
    ask: Annotated[
        Texts | None,
        Flag("--ask", "names", f"Spend all the games on some of: {', '.join(QUESTIONS)}.", "QUESTION,..."),
    ] = None
    budget: Annotated[
        int,
        Flag(
            "--budget",
            "whole",
            f"The most games to play for each config. Default: {REVIEW_BUDGET}.",
            "N",
            limits=(_LEAST_BUDGET, MAX_GAMES),
        ),
    ] = REVIEW_BUDGET
    games: Annotated[int | None, games_flag("The most games for any one match.")] = None
    bots: Annotated[
        Texts | None,
        Flag(
            "--bots", "names", "A bot of the kind club, for another training. Default: the config's, or club.", "NAME"
        ),
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "variants", self.variants or (DEFAULT_GAME,))

    def check(self) -> list[str]:
        if len(self.variants) > _MOST_SIDE_BY_SIDE:
            raise ConfigError(f"Name one config to review, or up to {_MOST_SIDE_BY_SIDE}, as in: lbf review retail")
        for name in self.ask or ():
            if name.lower() not in QUESTIONS:
                raise ConfigError(f"A review has no question {name!r}. {suggest(name, QUESTIONS)}")
        if not self.questions:
            raise ConfigError(f"--ask names no question. Choose from {', '.join(QUESTIONS)}.")
        names = [config.name for config in self.configs]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ConfigError(f"Two variants are called {twice[0]!r}. Give each its own `name:` in its file.")
        if self.screens_spread:
            raise ConfigError("A review takes no --require on deal_spread. Give that to lbf run.")
        return super().check()

    @property
    def questions(self) -> list[str]:
        return [name for name in QUESTIONS if self.ask is None or name in map(str.lower, self.ask)]

    @property
    def club_name(self) -> str:
        return next(iter(self.chosen_bots([CLUB])), CLUB)

    @cached_property
    def players_by_role(self) -> dict[str, Player]:
        found = [find_player(self.club_name, config, self.plugin_bots) for config in self.configs]
        club = found[0].source
        if len(set(self.bots or ())) > 1 or not isinstance(club, BotSpec) or club.kind != "club":
            raise ConfigError(
                "A review is played by one bot of the kind club. Leave out --bots, or name one that the config "
                "defines, as in: bots: {second_opinion: {kind: club, training_seed: 2}}"
            )
        if any(other.source != club for other in found):
            raise ConfigError(f"The configs define the bot {self.club_name!r} in different ways. Make them alike.")
        roles = players_by_role(club, self.configs)
        if found[0].name in roles.keys() - {"club"}:
            raise ConfigError(f"A review has its own player called {found[0].name!r}. Give your club another name.")
        return roles | {"club": found[0]}

    @property
    def players(self) -> Sequence[Player]:
        return list(self.players_by_role.values())

    @cached_property
    def pair(self) -> Pair:
        return self.players_by_role["club"], self.players_by_role["club"]
