"""lbf design"""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Annotated

from sim.analysis.goals import Goal
from sim.analysis.metrics import STANDOFF_RATE
from sim.bots.players import Player
from sim.config import BUILTIN_BOTS, BotSpec, Config, ConfigError, normalise, suggest
from sim.config.limits import DEFAULT_GAME, MAX_GAMES
from sim.studies.design.redrawing import SEA, Redrawing, with_faces
from sim.studies.request.base import GivenConfig, Pair, Request, Texts, check_goals_agree
from sim.studies.request.form import Flag

DESIGN_BUDGET = 250_000
_LEAST_BUDGET, _LEAST_BUDGET_AN_EDIT = 10_000, 1_200
_MOST_EDITS = 40


@dataclass(frozen=True)
class DesignRequest(Request):
    """Searches for better tile faces, and ranks the remedies that need no new components.

    Writes the tiles as designed.yaml. Exits with 1 if neither tiles nor a remedy could be shown to help.
    """

    command = "design"
    purpose = "improve"
    question = "Which tiles, or which set-up rule, would make the deal matter less?"
    examples = ("retail --edits 4", "retail --edits 2 --add plankton --remove wreck --freeze red,blue")

    config: GivenConfig = DEFAULT_GAME
    _: KW_ONLY
    edits: Annotated[
        int,
        Flag(
            "--edits",
            "whole",
            "The most spaces that may change; a swap is 2. Default: 4.",
            "N",
            limits=(1, _MOST_EDITS),
        ),
    ] = 4
    add: Annotated[Texts, Flag("--add", "names", "Kinds of space that a tile may get more of.", "SPACE,...")] = ()
    remove: Annotated[Texts, Flag("--remove", "names", "Kinds of space that a tile may lose.", "SPACE,...")] = ()
    freeze: Annotated[Texts, Flag("--freeze", "names", "Tiles whose faces stay as they are.", "TILE,...")] = ()
    twins: Annotated[bool, Flag("--twins", "switch", "Let a new face be the same as another tile's.")] = False
    goals: Annotated[
        Texts,
        Flag(
            "--goal",
            "assignment",
            "What you want: a range, or =more or =less. Default: a small deal_spread and a fair seat.",
            "METRIC=LOW..HIGH",
            many=True,
        ),
    ] = ()
    budget: Annotated[
        int,
        Flag(
            "--budget",
            "whole",
            f"The most games to play in all. Default: {DESIGN_BUDGET}.",
            "N",
            limits=(_LEAST_BUDGET, MAX_GAMES),
        ),
    ] = DESIGN_BUDGET

    def check(self) -> list[str]:
        notes = super().check()
        check_goals_agree(self.given_goals)
        if self.budget < (least := self.edits * _LEAST_BUDGET_AN_EDIT):
            raise ConfigError(f"--edits {self.edits} needs a --budget of at least {least}.")
        if not self.redrawing.tiles:
            return [*notes, "Every tile is frozen, so only the remedies are tried."]
        if self.edits == 1 and not self.add and not self.remove:
            raise ConfigError("Moving a space changes two. Give --edits 2 or more, or allow --add or --remove.")
        return notes

    @cached_property
    def given_goals(self) -> list[Goal]:
        return [goal for goal in self.read_goals(self.goals) if goal.metric != STANDOFF_RATE] if self.goals else []

    @property
    def standoff_goals(self) -> list[Goal]:
        """No search is for these, but what is recommended must not fail them."""
        return [goal for goal in self.read_goals(self.goals) if goal.metric == STANDOFF_RATE]

    @cached_property
    def redrawing(self) -> Redrawing:
        board = self.present.board
        dealt = list(dict.fromkeys(placed.tile for placed in board.pool))
        frozen = _named(self.freeze, dealt, "--freeze", "no tile on this board is called")
        loose = tuple(tile for tile in dealt if tile not in frozen)
        return Redrawing(
            board, loose, self._symbols(self.add, "--add"), self._symbols(self.remove, "--remove"), self.twins
        )

    @property
    def most_each(self) -> int:
        return self.games or MAX_GAMES

    @property
    def screens_spread(self) -> bool:
        return False  # it orders those games itself

    @property
    def players(self) -> Sequence[Player]:
        return [*self.pair, *self.judges]

    @cached_property
    def family(self) -> list[Config]:
        """What the searching club learns: the present game, and a board for each new kind that may be added."""
        present, redrawing = self.present, self.redrawing
        found, on_tiles = (
            [present],
            "".join(row for placed in present.board.pool for row in present.board.tiles[placed.tile]),
        )
        for symbol in redrawing.addable:
            if symbol not in on_tiles:
                having = (
                    faces for faces in redrawing.moves({}) if any(symbol in "".join(face) for face in faces.values())
                )
                found += itertools.islice(filter(None, (with_faces(present, faces) for faces in having)), 1)
        return found

    @cached_property
    def surrogate_bot(self) -> Player:
        """The learned bot whose opinion of the openings sifts the candidates, whoever plays the games."""
        known = (player for player in (*self.pair, self.player("club")) if player.is_learned)
        return next(known, Player("club", BUILTIN_BOTS["club"]))

    @cached_property
    def judges(self) -> Pair:
        """The pair, with each learned bot replaced by one of another training, which had no part in the search."""
        specs = (player.source for player in (*self.pair, self.surrogate_bot))
        used = {spec.training_seed for spec in specs if isinstance(spec, BotSpec) and spec.is_learned}
        seed = next(number for number in itertools.count(1) if number not in used)

        def judge(player: Player) -> Player:
            if not isinstance(player.source, BotSpec) or not player.is_learned:
                return player
            name = f"{player.name}_seed_{seed}"  # a config may define it, to give it more training
            return Player(name, replace(self.present.bots.get(name, player.source), training_seed=seed))

        return judge(self.pair[0]), judge(self.pair[1])

    def _symbols(self, names: Texts, flag: str) -> str:
        kinds = self.present.space_kinds
        wanted = _named(
            [kinds.get(name, name) for name in names], kinds.values(), flag, "there is no kind of space called"
        )
        if kinds[SEA] in wanted:
            raise ConfigError(f"{flag}: sea is what a space is without anything on it. Name the other kind.")
        return "".join(symbol for symbol, kind in kinds.items() if kind in wanted)


def _named(names: Iterable[str], known: Iterable[str], flag: str, complaint: str) -> set[str]:
    spelled = {normalise(name): name for name in known}
    for name in names:
        if normalise(name) not in spelled:
            raise ConfigError(f"{flag}: {complaint} {name!r}. {suggest(name, spelled.values())}")
    return {spelled[normalise(name)] for name in names}
