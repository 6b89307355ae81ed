"""What is to be played."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from sim.bots.players import Player
from sim.config import Config, rules_dict
from sim.engine import ENGINE_VERSION
from sim.engine.compiled.records import Array
from sim.engine.compiled.streams import MAIN_STAGE

TRACED_GAMES = 2_000  # the games of a traced match whose every action is kept, for the report's pictures
# Here each variant has deals and luck of its own, so that their errors average out in a model that pools them.
POOLED_STAGE = "pooled"
SPREAD_STAGE = "spread"
# In a spread stage. A club seats each pair of members once, and a spread near 0.07 is measured about as well as can be.
GAMES_A_DEAL = 56


def spread_stage(stage: str) -> str:
    """The stage whose games measure `deal_spread` for the variants of this one."""
    return SPREAD_STAGE if stage == MAIN_STAGE else f"{stage}_{SPREAD_STAGE}"


def digest(facts: Any) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()


def gaps(wanted: range, done: Iterable[range]) -> list[range]:
    """The stretches of `wanted` that none of `done` covers."""
    found, reached = [], wanted.start
    for games in [*sorted(done, key=lambda games: games.start), range(wanted.stop, wanted.stop)]:
        if gap := range(reached, min(games.start, wanted.stop)):
            found.append(gap)
        reached = max(reached, games.stop)
    return found


class Held(NamedTuple):
    """How many games in a row share their deal, and their luck at the pile. With 0, each game has its own."""

    deal: int = 0
    draws: int = 0


NOTHING_HELD = Held()


@dataclass(frozen=True)
class Match:
    """An endless series of games. Game number i depends on these fields and on i alone."""

    config: Config
    players: tuple[Player, Player]
    seed: int
    stage: str = MAIN_STAGE  # another stage gives fresh games from the same seed
    layouts: tuple[str, ...] = ()  # deals to take in turn, in place of random ones
    traced: bool = False
    held: Held = NOTHING_HELD

    @cached_property
    def key(self) -> str:
        """Names the match's games in a store."""
        bots = [player.definition() for player in self.players]
        facts = [ENGINE_VERSION, rules_dict(self.config), bots, self.seed, self.stage, self.layouts, self.traced]
        facts += [self.held] * any(self.held)
        return digest([*facts, self.ensemble] if any(self.ensemble) else facts)[:16]

    @cached_property
    def stream(self) -> str:
        """Matches with the same seed and stream meet the same deals and the same luck."""
        return f"{self.stage} {digest(rules_dict(self.config))}" if self.stage == POOLED_STAGE else self.stage

    @property
    def repeats_deals(self) -> bool:
        """Whether each random deal serves for GAMES_A_DEAL games in a row."""
        return self.stage.endswith(SPREAD_STAGE)

    @property
    def ensemble(self) -> tuple[str, str]:
        """The digest of each seat's, or nothing."""
        first, second = (player.ensemble.digest if player.ensemble else "" for player in self.players)
        return first, second


class Chunk(NamedTuple):
    match: Match
    games: range


class Played(NamedTuple):
    """Consecutive games of one match."""

    key: str
    start: int
    tallies: Array
    deals: Array
    events: Array
    uses: Array | None = None  # a row for each game, a column for each of `usage_names`; older stores lack it

    @property
    def games(self) -> range:
        return range(self.start, self.start + len(self.tallies))

    def part(self, games: range) -> "Played":
        rows = slice(games.start - self.start, games.stop - self.start)
        events = self.events[(self.events["game"] >= games.start) & (self.events["game"] < games.stop)]
        uses = None if self.uses is None else self.uses[rows]
        return Played(self.key, games.start, self.tallies[rows], self.deals[rows], events, uses)
