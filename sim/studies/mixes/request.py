"""lbf mixes"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Annotated

from sim.config import Config, ConfigError, change
from sim.config.limits import DEFAULT_GAME, MAX_GAMES, MAX_PILES
from sim.studies.request.base import GivenConfig, Goals, Request, Texts, check_goals_agree, games_flag, names_spread
from sim.studies.request.form import Flag
from sim.studies.request.grid import TOKENS
from sim.studies.request.piles import MAX_PILE_SIZE, Pile, PileRules, TokenBounds, read_range
from sim.studies.request.same_games import check_matters

DEFAULT_BUDGET = 70_000
_LEAST_BUDGET = 2_000
_PILES_CHECKED = 10


@dataclass(frozen=True)
class MixesRequest(Request):
    """Maps every pile of tokens, says what each token does, and names the pile to print. Some piles are played, a
    model fills in the rest, and the best are confirmed on fresh games.
    """

    command = "mixes"
    purpose = "main"
    question = "Which tokens should go in the box?"
    examples = (
        "retail",
        "retail --size 6..10 --token-bounds fisherman=1..",
        "shark --size 10 --one-of shark,blank --goal turns=25..35 --goal comeback_rate=more",
    )

    config: GivenConfig = DEFAULT_GAME
    _: KW_ONLY
    size: Annotated[
        str | None, Flag("--size", "range", "Tokens in the pile, such as 10 or 6..10. Default: as now.", "N|LOW..HIGH")
    ] = None
    token_bounds: TokenBounds = ()
    one_of: Annotated[
        Texts, Flag("--one-of", "names", "A pile may add one of these kinds, from the token_effects.", "KIND,KIND")
    ] = ()
    goals: Goals = ()
    budget: Annotated[
        int,
        Flag(
            "--budget",
            "whole",
            f"The most games to play in all. Default: {DEFAULT_BUDGET}.",
            "N",
            limits=(_LEAST_BUDGET, MAX_GAMES),
        ),
    ] = DEFAULT_BUDGET
    games: Annotated[int | None, games_flag("The most games for any one pile.")] = None

    def check(self) -> list[str]:
        notes, piles = super().check(), self.piles
        check_goals_agree(self.read_goals(self.goals))
        some = piles[:: max(len(piles) // _PILES_CHECKED, 1)]
        check_matters(self.present, "The pile", list(map(self.rules.settings, some)), [{}])
        return notes

    def advice(self, config: Config) -> Sequence[str]:
        """A kind that the pile lacks is no mistake if it is to be mixed in."""
        lacking = {TOKENS + kind: 1 for kind in self.rules.counts if not config.tokens[kind]}
        return super().advice(change(config, lacking))

    @property
    def screens_spread(self) -> bool:
        """Only the finalists measure it."""
        return super().screens_spread or names_spread(self.read_goals(self.goals))

    @cached_property
    def rules(self) -> PileRules:
        return PileRules.read(self.present, self.token_bounds, self.one_of)

    @cached_property
    def sizes(self) -> range:
        if self.size is None:
            if not (size := sum(self.present.tokens.values())):
                raise ConfigError(
                    f"{self.present.name} has no tokens. Say how many a pile should have, as in --size 8."
                )
            return range(size, size + 1)
        if not self.size.strip() or self.size.strip().endswith(".."):
            raise ConfigError(f"--size {self.size}: say how large a pile may be, as in --size 10 or --size 6..10.")
        return read_range(self.size, f"--size {self.size}", range(1, MAX_PILE_SIZE + 1))

    @cached_property
    def piles(self) -> list[Pile]:
        sizes, possible = self.sizes, self.rules.sizes
        piles, asked = self.rules.piles(sizes, MAX_PILES), _span(sizes)
        if not piles:
            raise ConfigError(
                f"No pile of {asked} tokens fits the bounds, which allow piles of {_span(possible)}. "
                "Change --size or --token-bounds."
            )
        if len(piles) == 1:
            raise ConfigError(
                f"Only one pile of {asked} tokens fits, so there is nothing to choose. "
                "Give --size a range, widen --token-bounds, or add a kind with --one-of."
            )
        if len(piles) > MAX_PILES:
            raise ConfigError(
                f"The piles of {asked} tokens are past the limit of {MAX_PILES:,}. "
                "Choose a smaller --size, or limit some kinds with --token-bounds."
            )
        return piles


def _span(sizes: range) -> str:
    return f"{sizes[0]}" if len(sizes) == 1 else f"{sizes[0]} to {sizes[-1]}"
