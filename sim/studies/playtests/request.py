"""lbf playtests"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated

from sim.bots.players import Player, find_player
from sim.config import BotSpec, Config, ConfigError
from sim.config.bots import CLUB, MISTAKE_LEVELS, USUAL_BOT
from sim.config.limits import DEFAULT_GAMES
from sim.disk import typed_path
from sim.playtest_sheets import Sheet, read_sheet
from sim.studies.playtests.groups import DEFAULT_VARIANT, Group, Grouping
from sim.studies.request.base import Pair, Request, Texts, games_flag
from sim.studies.request.form import Flag

SHEET = "playtests.xlsx"
_USUAL_GAMES, _GAMES_A_ROW = 1_000, 4


@dataclass(frozen=True)
class PlaytestsRequest(Request):
    """Reads your record of games, a row a game, from CSV or a workbook. Only the column winner is needed. Says what the
    games show, where the bots disagree, which bot plays most like the group, and how long a turn takes."""

    command = "playtests"
    purpose = "playtest"
    question = "What do our own games show?"
    examples = ("games.csv retail",)

    file: Annotated[str, Flag("FILE", "path", f"The sheet of games. Default: {SHEET}.")] = SHEET
    variants: Annotated[
        tuple[str | Config, ...],
        Flag(
            "CONFIG",
            "config",
            f"The variants that were played, unless the sheet names built-in ones. Default: {DEFAULT_VARIANT}.",
            many=True,
        ),
    ] = ()
    _: KW_ONLY
    worksheets: Annotated[
        Texts, Flag("--worksheet", "text", "The worksheet to read, where several hold games.", "NAME", many=True)
    ] = ()
    columns: Annotated[
        Texts,
        Flag(
            "--column",
            "assignment",
            'Your own heading for a column, as in winner="Who won?".',
            "COLUMN=HEADING",
            many=True,
        ),
    ] = ()
    games: Annotated[
        int | None,
        games_flag(
            f"The bots' games for each variant, and half as many at each share of mistakes. "
            f"Default: {_USUAL_GAMES}, or more for a large sheet."
        ),
    ] = None
    bots: Annotated[
        Texts | None,
        Flag(
            "--bots",
            "names",
            f"The bots to fit; people are compared with the first. Default: the config's club, and {USUAL_BOT}.",
            "A,B,...",
        ),
    ] = None

    def check(self) -> list[str]:
        if self.require:
            raise ConfigError("--require checks the games of bots. Use it with lbf run, on the fitted config.")
        return super().check()

    @property
    def path(self) -> Path:
        return self.folder / typed_path(self.file)

    @cached_property
    def sheet(self) -> Sheet:
        return read_sheet(self.path, self.worksheets, self.columns)

    @cached_property
    def grouping(self) -> Grouping:
        given = [("" if isinstance(each, Config) else each, self.loaded(each)) for each in self.variants]
        names = [config.name for _, config in given]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise ConfigError(f"Two of the configs are called {twice}. Give each its own name.")
        return Grouping(self.sheet.entries, given, self.loaded, self._knows_bot)

    def _knows_bot(self, name: str, config: Config) -> bool:
        try:
            find_player(name, config, self.plugin_bots)
        except ConfigError:
            return False
        return True

    @cached_property
    def configs(self) -> list[Config]:
        found = [group.config for group in self.grouping.groups]
        return [config for place, config in enumerate(found) if config not in found[:place]]

    @property
    def candidate_names(self) -> Texts:
        return self.chosen_bots([CLUB]) + (USUAL_BOT,) * (self.bots is None)

    @cached_property
    def candidates(self) -> dict[str, list[Player]]:
        """Each bot that is fitted, at each share of mistakes."""
        found = {}
        for player in map(self.player, self.candidate_names):
            if not isinstance(spec := player.source, BotSpec) or spec.kind == "random":
                raise ConfigError(f"{player.name} has no share of mistakes to fit. Name a bot such as tactician.")
            shares = ((f"{player.name} {100 * share:g}%", share) for share in MISTAKE_LEVELS)
            found[player.name] = [Player(name, replace(spec, mistakes=share)) for name, share in shares]
        if not found:
            raise ConfigError("Name at least one bot to fit.")
        return found

    @cached_property
    def pair(self) -> Pair:
        return (player := self.player(self.candidate_names[0])), player

    @property
    def players(self) -> Sequence[Player]:
        levels = [player for players in self.candidates.values() for player in players]
        seated = [player for group in self.grouping.groups for player in self.seated(group, self.pair[0])]
        return list({player.name: player for player in [*levels, *seated]}.values())

    def games_for(self, group: Group) -> int:
        """The bots' luck must stay small beside the sheet's."""
        return self.games or max(_USUAL_GAMES, min(_GAMES_A_ROW * len(group.entries), DEFAULT_GAMES))

    def seated(self, group: Group, stand_in: Player) -> Pair:
        """With a bot in the place of each person."""
        try:
            first, second = (
                find_player(bot, group.config, self.plugin_bots) if bot else stand_in for bot in group.opponents
            )
        except ConfigError as error:
            column = "first_bot" if group.opponents[0] else "second_bot"
            raise ConfigError.of(group.entries[0].place.problem(column, str(error), "")) from None
        return first, second
